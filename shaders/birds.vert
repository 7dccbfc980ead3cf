#version 330
// One instance for each bird, which shows one moment of the wing beat. It is lit by surface.frag.
#pragma include "centroid.glsl"

uniform mat4 p3d_ModelViewProjectionMatrix;
uniform samplerBuffer beat;   // moment after moment: each vertex's place and normal
uniform samplerBuffer birds;  // for each: its place from the eye with its moment's first texel, and its three axes

in vec2 p3d_MultiTexCoord0;

out vec3 v_from_eye;
CENTROID out vec3 v_normal;
out vec2 v_uv;

void main() {
    int bird = 4 * gl_InstanceID;
    vec4 place = texelFetch(birds, bird);
    mat3 turn = mat3(texelFetch(birds, bird + 1).xyz, texelFetch(birds, bird + 2).xyz, texelFetch(birds, bird + 3).xyz);
    int vertex = int(place.w) + 2 * gl_VertexID;

    v_from_eye = place.xyz + turn * texelFetch(beat, vertex).xyz;
    v_normal = turn * texelFetch(beat, vertex + 1).xyz;
    v_uv = p3d_MultiTexCoord0;
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(v_from_eye, 1.0);
}
