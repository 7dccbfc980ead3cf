#version 330
// Particles and marks. Their corners have been worked out already, from the eye.
#pragma include "fog.glsl"

uniform mat4 p3d_ModelViewProjectionMatrix;

in vec4 p3d_Vertex;
in vec2 p3d_MultiTexCoord0;
in vec4 p3d_Color;

out vec2 v_uv;
out vec4 v_color;
out float v_fog;

#ifdef MARK
in vec3 p3d_Normal;
in vec4 ambient;
out vec3 v_from_eye;
out vec3 v_normal;
out vec4 v_ambient;
#else
in float clearance;  // from the surface that it rose from; 1 is clear of it
out float v_clearance;
#endif

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    v_uv = p3d_MultiTexCoord0;
    v_color = p3d_Color;
    v_fog = fog_share(length(p3d_Vertex.xyz));
#ifdef MARK
    v_from_eye = p3d_Vertex.xyz;
    v_normal = p3d_Normal;
    v_ambient = ambient;
#else
    v_clearance = clearance;
#endif
}
