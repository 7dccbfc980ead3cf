#version 330
// A corner of a height field, for ground.frag and lake.frag.

uniform mat4 p3d_ModelViewMatrix;
uniform mat4 p3d_ViewMatrixInverse;
uniform mat4 p3d_ProjectionMatrix;

in vec4 p3d_Vertex;

out vec3 v_from_eye;
out vec3 v_place;  // metres from the field's origin

void main() {
    vec4 in_view = p3d_ModelViewMatrix * p3d_Vertex;
    gl_Position = p3d_ProjectionMatrix * in_view;
    v_from_eye = mat3(p3d_ViewMatrixInverse) * in_view.xyz;
    v_place = p3d_Vertex.xyz;
}
