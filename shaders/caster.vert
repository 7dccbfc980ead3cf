#version 330
#ifdef BATCHED
#pragma include "batch.glsl"
#else
#pragma include "skin.glsl"
#endif

uniform mat4 p3d_ModelViewProjectionMatrix;

in vec4 p3d_Vertex;
in vec2 p3d_MultiTexCoord0;

#ifdef CUTOUT
out vec2 v_uv;
#endif
#ifdef VERTEX_ALPHA
in vec4 p3d_Color;
out float v_alpha;
#endif

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * (skinning() * p3d_Vertex);
#ifdef CUTOUT
    v_uv = p3d_MultiTexCoord0;
#endif
#ifdef VERTEX_ALPHA
    v_alpha = p3d_Color.a;
#endif
}
