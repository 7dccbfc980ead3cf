#version 330

uniform mat4 p3d_ModelViewMatrix;
uniform mat4 p3d_ViewMatrixInverse;
uniform mat4 p3d_ProjectionMatrix;

in vec4 p3d_Vertex;

out vec3 v_from_eye;

void main() {
#ifdef DOME
    vec3 in_view = mat3(p3d_ModelViewMatrix) * p3d_Vertex.xyz;
    gl_Position = (p3d_ProjectionMatrix * vec4(in_view, 0.0)).xyww;  // as far away as can be
    gl_Position.z *= 0.999999;
#else
    vec3 in_view = (p3d_ModelViewMatrix * p3d_Vertex).xyz;
    gl_Position = p3d_ProjectionMatrix * vec4(in_view, 1.0);
#endif
    v_from_eye = mat3(p3d_ViewMatrixInverse) * in_view;
}
