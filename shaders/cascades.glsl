// The sun's cascaded shadow maps, which lie side by side in one texture.
// A cascade is chosen by distance from the eye, not by depth, so turning never moves a border.

#ifdef CASCADES
uniform sampler2DShadow shadow_maps;
uniform mat4 shadow_space;         // from the eye to metres across, up and along the sun's rays
uniform vec4 cascades[CASCADES];   // its centre across and up, a texel's size, and where it ends
uniform vec2 shadow_scale;         // texels along a map, and 1 / the depth that it spans

const float BLEND_FROM = 0.85;     // of the way to a cascade's end

float lit_at(vec2 texel, float depth) {
    return texture(shadow_maps, vec3(texel / (shadow_scale.x * vec2(CASCADES, 1.0)), depth));
}

#ifdef DETAIL
const float FILTER_REACH = 3.0;    // texels

// A tent five texels wide, from nine of the hardware's two-by-two lookups.
float filtered(vec2 texel, float depth) {
    vec2 corner = floor(texel + 0.5);
    vec2 within = texel + 0.5 - corner;
    vec2 low = 4.0 - 3.0 * within;
    vec2 high = 1.0 + 3.0 * within;
    vec2 weight[3] = vec2[](low, vec2(7.0), high);
    vec2 place[3] = vec2[]((3.0 - 2.0 * within) / low - 2.0, (3.0 + within) / 7.0, within / high + 2.0);
    float lit = 0.0;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            lit += weight[x].x * weight[y].y * lit_at(corner - 0.5 + vec2(place[x].x, place[y].y), depth);
        }
    }
    return lit / 144.0;
}
#else
const float FILTER_REACH = 1.4;

float filtered(vec2 texel, float depth) {
    return lit_at(texel, depth);
}
#endif

float lit_in(vec4 cascade, float index, vec3 from_eye, vec3 normal, float facing) {
    // Lifted just clear of its own surface for the whole filter: no acne, and next to no gap at the foot.
    float lift = cascade.z * (FILTER_REACH * sqrt(max(1.0 - facing * facing, 0.0)) + 0.3);
    vec3 place = (shadow_space * vec4(from_eye + normal * lift, 1.0)).xyz;
    vec2 texel = (place.xy - cascade.xy) / cascade.z + 0.5 * shadow_scale.x;
    texel = clamp(texel, 3.0, shadow_scale.x - 3.0) + vec2(index * shadow_scale.x, 0.0);
    return filtered(texel, (place.z - 0.002) * shadow_scale.y);
}

// From 0 in shadow to 1 in the sun. Past the last cascade it is `beyond`.
float sun_seen(vec3 from_eye, vec3 normal, float facing, float beyond) {
    float distance = length(from_eye);
    vec4 near = cascades[0];
    vec4 far = cascades[min(1, CASCADES - 1)];
    float index = 0.0;
    for (int i = 1; i < CASCADES; i++) {
        if (distance > cascades[i - 1].w) {
            near = cascades[i];
            far = cascades[min(i + 1, CASCADES - 1)];
            index = float(i);
        }
    }
    float blend = smoothstep(BLEND_FROM * near.w, near.w, distance);
    // A loop, not a branch, because software renderers run both sides of every branch.
    int maps = blend > 0.0 && index < float(CASCADES - 1) ? 2 : 1;
    float lit = maps == 1 ? beyond * blend : 0.0;
    for (int map = 0; map < maps; map++) {
        float share = map == 0 ? 1.0 - blend : blend;
        lit += share * lit_in(map == 0 ? near : far, index + float(map), from_eye, normal, facing);
    }
    return lit;
}

vec3 cascade_tint(float distance) {
    const vec3 TINTS[5] = vec3[](vec3(1.6, 0.3, 0.3), vec3(0.3, 1.6, 0.3), vec3(0.3, 0.4, 1.8), vec3(1.4, 1.4, 0.2), vec3(1.0));
    vec3 tint = TINTS[0];
    for (int i = 0; i < CASCADES; i++) {
        tint = mix(tint, TINTS[i + 1 < CASCADES ? i + 1 : 4], smoothstep(BLEND_FROM * cascades[i].w, cascades[i].w, distance));
    }
    return tint;
}
#else
float sun_seen(vec3 from_eye, vec3 normal, float facing, float beyond) {
    return beyond;
}

vec3 cascade_tint(float distance) {
    return vec3(1.0);
}
#endif
