#version 330
// One of the many objects of a kind on a landscape, for stand.frag and caster.frag.
#pragma include "centroid.glsl"
#pragma include "frame.glsl"

uniform mat4 p3d_ModelViewProjectionMatrix;
// For each object: its place and scale; its turn and the ground's slope; the light at its foot;
// its tint, and whether the sun reaches its top.
uniform samplerBuffer objects;
uniform isamplerBuffer chosen;  // the objects to draw, and then -1
uniform int copies;             // of the mesh in one instance
uniform vec4 stand;             // the model's height and radius, how far its top sways, and its reach
uniform vec3 open_light;

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 p3d_Tangent;
in vec2 p3d_MultiTexCoord0;
in vec4 p3d_Color;
in float copy;

out vec2 v_uv;
#ifdef VERTEX_ALPHA
out float v_alpha;
#endif
#ifndef CASTER
out vec3 v_from_eye;
CENTROID out vec3 v_normal;
CENTROID out vec3 v_color;
CENTROID out vec4 v_light;
#ifdef NORMAL_MAP
CENTROID out vec4 v_tangent;
#endif
#endif

const float CANOPY = 12.0;  // metres above the ground at which the forest's shade ends

vec3 turned(vec3 way, vec2 turn) {
    return vec3(way.x * turn.x - way.y * turn.y, way.x * turn.y + way.y * turn.x, way.z);
}

void main() {
    int number = texelFetch(chosen, gl_InstanceID * copies + int(copy + 0.5)).r;
    int first = 4 * max(number, 0);
    vec4 place = texelFetch(objects, first);
    vec4 lie = texelFetch(objects, first + 1);
    vec2 turn = lie.xy;
#if defined(PORTRAIT) && defined(CASTER)
    // It faces the sun, from just behind the object, so that the object does not lie in its own shadow.
    turn = normalize(vec2(-towards_sun.y, towards_sun.x) + 1e-6);
    place.xyz -= towards_sun * stand.y * place.w;
#elif defined(PORTRAIT)
    turn = normalize(vec2(place.y - eye.y, eye.x - place.x) + 1e-6);
#endif
    vec3 own = turned(p3d_Vertex.xyz, turn) * (number < 0 ? 0.0 : place.w);
    own.z *= 1.0 - smoothstep(0.7, 0.97, distance(place.xyz, eye.xyz) / stand.w);  // it sinks from sight
    float up = max(p3d_Vertex.z / stand.x, 0.0) * float(number >= 0);
    float gust = eye.w * 1.3 - dot(place.xy + own.xy, vec2(0.21, 0.13));
    vec2 wind = vec2(sin(gust) + 0.4 * sin(gust * 2.3), 0.5 * sin(gust * 1.4)) * stand.z * up * up;
    vec3 world = place.xyz + own + vec3(wind, dot(own.xy, lie.zw));

    gl_Position = p3d_ModelViewProjectionMatrix * vec4(world, 1.0);
    v_uv = p3d_MultiTexCoord0;
#ifdef VERTEX_ALPHA
    v_alpha = p3d_Color.a;
#endif
#ifndef CASTER
    vec4 crown = texelFetch(objects, first + 3);
    v_from_eye = world - eye.xyz;
    v_normal = turned(p3d_Normal, turn);
    v_light = mix(texelFetch(objects, first + 2), vec4(open_light, crown.a), clamp(own.z / CANOPY, 0.0, 1.0));
    v_color = p3d_Color.rgb;
#if defined(CUTOUT) && !defined(UNLIT)
    v_color *= crown.rgb;
#endif
#ifdef NORMAL_MAP
    v_tangent = vec4(turned(p3d_Tangent.xyz, turn), p3d_Tangent.w);
#endif
#endif
}
