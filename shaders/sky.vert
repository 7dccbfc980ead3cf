#version 330

uniform mat4 p3d_ModelViewMatrix;
uniform mat4 p3d_ViewMatrixInverse;
uniform mat4 p3d_ProjectionMatrix;
uniform mat4 p3d_ProjectionMatrixInverse;

in vec4 p3d_Vertex;

out vec3 v_from_eye;

void main() {
#ifdef BACKDROP
    // A place in the view, as far away as can be.
    vec3 in_view = (p3d_ProjectionMatrixInverse * vec4(p3d_Vertex.xy, -1.0, 1.0)).xyz;
    gl_Position = vec4(p3d_Vertex.xy, 0.999999, 1.0);
#else
    vec3 in_view = (p3d_ModelViewMatrix * p3d_Vertex).xyz;
    gl_Position = p3d_ProjectionMatrix * vec4(in_view, 1.0);
#endif
    v_from_eye = mat3(p3d_ViewMatrixInverse) * in_view;
}
