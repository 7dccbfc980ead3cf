#version 330
#pragma include "centroid.glsl"
#ifdef BATCHED
#pragma include "batch.glsl"
#else
#pragma include "skin.glsl"
#endif

uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ModelViewMatrix;
uniform mat4 p3d_ViewMatrixInverse;
uniform mat4 p3d_ProjectionMatrix;

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 p3d_Tangent;
in vec2 p3d_MultiTexCoord0;
in vec4 p3d_Color;
in vec4 baked;

out vec3 v_from_eye;
CENTROID out vec3 v_normal;
out vec2 v_uv;
#ifdef NORMAL_MAP
CENTROID out vec4 v_tangent;
#endif
#ifdef VERTEX_COLOR
CENTROID out vec4 v_color;
#endif
#if defined(LIGHTMAP)
CENTROID out vec2 v_baked;
#elif defined(VERTEX_LIGHT)
CENTROID out vec4 v_baked;
#endif
#if defined(LAMPS) && defined(MERGED)
in float lamp_list;
flat out int v_lamp_list;
#endif
#ifdef BATCHED
flat out mat4 probe;
flat out vec4 standout[1];
#endif

void main() {
    mat4 pose = skinning();
    vec4 in_view = p3d_ModelViewMatrix * (pose * p3d_Vertex);
    gl_Position = p3d_ProjectionMatrix * in_view;
    v_from_eye = mat3(p3d_ViewMatrixInverse) * in_view.xyz;
    v_normal = mat3(p3d_ModelMatrix) * (mat3(pose) * p3d_Normal);
    v_uv = p3d_MultiTexCoord0;
#ifdef NORMAL_MAP
    v_tangent = vec4(normalize(mat3(p3d_ModelMatrix) * (mat3(pose) * p3d_Tangent.xyz)), p3d_Tangent.w);
#endif
#ifdef VERTEX_COLOR
    v_color = p3d_Color;
#endif
#if defined(LIGHTMAP)
    v_baked = baked.xy;
#elif defined(VERTEX_LIGHT)
    v_baked = baked;
#endif
#if defined(LAMPS) && defined(MERGED)
    v_lamp_list = int(lamp_list);
#endif
#ifdef BATCHED
    probe = mat4(own_texel(0), own_texel(1), own_texel(2), own_texel(3));
    standout[0] = own_texel(4);
#endif
}
