// The sun's cascaded shadow maps, which lie side by side in one texture.
// A cascade is chosen by distance from the eye, not by depth, so turning never moves a border.

#ifdef CASCADES
uniform sampler2DShadow shadow_maps;
uniform mat4 shadow_space;         // from the eye to metres across, up and along the sun's rays
uniform mat4 cascades;             // for each, its centre across and up, a texel's size, and where it ends
uniform vec2 shadow_scale;         // texels along a map, and 1 / the depth that it spans

const float BLEND_FROM = 0.85;     // of the way to a cascade's end

vec2 uv_of(vec2 texel) {
#ifdef PADDED  // as Panda3D pads a buffer under `textures-power-2`
    return texel / vec2(textureSize(shadow_maps, 0));
#else
    return texel * (1.0 / (shadow_scale.x * vec2(CASCADES, 1.0)));
#endif
}

#ifdef DETAIL
const float FILTER_REACH = 3.0;    // texels

// A tent five texels wide, from nine of the hardware's two-by-two lookups.
// Each loop shifts its weights until none is left, since one that counts would be unrolled.
float filtered(vec2 texel, float depth) {
    vec2 corner = floor(texel + 0.5);
    vec2 within = texel + 0.5 - corner;
    vec2 low = 4.0 - 3.0 * within;
    vec2 high = 1.0 + 3.0 * within;
    vec2 first = uv_of(corner - 2.5 + (3.0 - 2.0 * within) / low);
    vec2 middle = uv_of(corner - 0.5 + (3.0 + within) / 7.0);
    vec2 last = uv_of(corner + 1.5 + within / high);
    float lit = 0.0;
    vec3 rows = vec3(first.y, middle.y, last.y), row_weights = vec3(low.y, 7.0, high.y);
    do {
        vec3 columns = vec3(first.x, middle.x, last.x), weights = vec3(low.x, 7.0, high.x) * row_weights.x;
        do {
            lit += weights.x * texture(shadow_maps, vec3(columns.x, rows.x, depth));
            columns.xy = columns.yz;
            weights = vec3(weights.yz, 0.0);
        } while (weights.x > 0.0);
        rows.xy = rows.yz;
        row_weights = vec3(row_weights.yz, 0.0);
    } while (row_weights.x > 0.0);
    return lit / 144.0;
}
#else
const float FILTER_REACH = 1.4;

float filtered(vec2 texel, float depth) {
    return texture(shadow_maps, vec3(uv_of(texel), depth));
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
    bool is_last = index == float(CASCADES - 1);
    float lit = is_last ? beyond * blend : 0.0;
    vec2 shares = vec2(1.0 - blend, is_last ? 0.0 : blend);
    do {
        lit += shares.x * lit_in(near, index++, from_eye, normal, facing);
        near = far;
        shares = vec2(shares.y, 0.0);
    } while (shares.x > 0.0);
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
