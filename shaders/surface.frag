#version 330
// Every lit surface: the level's faces, props, soldiers and weapons.
#pragma include "lighting.glsl"
#pragma include "centroid.glsl"
#pragma include "finish.glsl"
#pragma include "leaves.glsl"
#pragma include "water.glsl"
#pragma include "wet.glsl"

uniform vec4 tint;
uniform vec2 roughness_metalness;
uniform vec3 glow;
uniform sampler2D normal_map;
uniform sampler2D orm_map;
uniform sampler2D variation;

in vec3 v_from_eye;
CENTROID in vec3 v_normal;
in vec2 v_uv;
#ifdef NORMAL_MAP
CENTROID in vec4 v_tangent;
#endif
#ifdef VERTEX_COLOR
CENTROID in vec4 v_color;
#endif
#if defined(LIGHTMAP)
uniform sampler2D lightmap;
CENTROID in vec2 v_baked;
#elif defined(VERTEX_LIGHT)
CENTROID in vec4 v_baked;
#else
#pragma include "standout.glsl"
#ifdef BATCHED
flat in mat4 probe;
#else
uniform mat4 probe;
#endif
#endif
#if defined(CUTOUT) && defined(TWO_SIDED)
uniform float leaves_fade;  // 0 for hair, and for what is in hand
#else
const float leaves_fade = 0.0;
#endif
#if defined(LAMPS) && defined(LIGHTMAP)
uniform isamplerBuffer texel_lamps;
uniform vec2 lightmap_size;
#elif defined(LAMPS) && defined(MERGED)
flat in int v_lamp_list;
#endif

out vec4 o_color;

vec4 base_color() {
    vec4 color = vec4(1.0);
#ifdef COLOR_MAP
    color = texture(color_map, v_uv);
#endif
#ifdef VERTEX_COLOR
    color *= v_color;
#endif
    return vec4(linear(color.rgb), color.a);
}

vec3 bumped(vec3 normal) {
#ifdef NORMAL_MAP
    vec2 slope = texture(normal_map, v_uv).xy * 2.0 - 1.0;  // BC5 keeps no third channel
    vec3 bitangent = cross(normal, v_tangent.xyz) * v_tangent.w;  // w is -1 where the texture is mirrored
    float height = sqrt(max(1.0 - dot(slope, slope), 0.05));
    return normalize(v_tangent.xyz * slope.x + bitangent * slope.y + normal * height);
#else
    return normal;
#endif
}

// Light from all round, and in alpha the share of the sky that is seen.
vec4 surroundings(vec3 flat_normal, vec3 normal) {
#if defined(LIGHTMAP) || defined(VERTEX_LIGHT)
#ifdef LIGHTMAP
    vec4 light = texture(lightmap, v_baked);
#else
    vec4 light = v_baked;
#endif
    // The bake knows nothing of bumps. Shading them as if lit from above keeps them alive in shadow.
    light.rgb *= 1.0 + 0.55 * (normal.z - flat_normal.z) + 0.8 * (dot(normal, flat_normal) - 1.0);
    return max(light, 0.0);
#else
    return max(probe * vec4(normal, 1.0), probe[3] * 0.3);
#endif
}

int lamp_list() {
#if defined(LAMPS) && defined(LIGHTMAP)
    ivec2 texel = ivec2(clamp(v_baked * lightmap_size, vec2(0.0), lightmap_size - 1.0));
    return texelFetch(texel_lamps, texel.y * int(lightmap_size.x) + texel.x).r;
#elif defined(LAMPS) && defined(MERGED)
    return v_lamp_list;
#else
    return BY_PLACE;
#endif
}

// Broad stains that are fixed to the world, not the texture, hide its repeat.
float weathering(vec3 normal) {
#if defined(DETAIL) && defined(LIGHTMAP)
    vec3 place = eye.xyz + v_from_eye;
    vec2 across = abs(normal.z) > 0.7 ? place.xy : vec2(place.x + place.y, place.z * 0.45);
    return 0.72 + 0.56 * textureLod(variation, across / 23.0, 0.0).r;
#else
    return 1.0;
#endif
}

#ifdef WATER
// The top of a brush of water ripples, and gives up the sky's reflection where it has a better one.
Light on_water(Surface surface, inout float alpha) {
    vec3 normal = rippled(eye.xy + v_from_eye.xy, 0.25);
#ifdef RAIN
    normal = normalize(normal + vec3(rain_rings(eye.xy + v_from_eye.xy) * dampness(surface), 0.0));
#endif
    bool is_top = surface.flat_normal.z > 0.99;
    surface.normal = is_top ? normal : surface.normal;
    vec4 world = mirrored_world(v_from_eye, normal, 0.03) * float(is_top);
    float share = water_reflectance(1.0 - abs(dot(normalize(v_from_eye), normal)));
    Light light = light_on(surface, lamp_list());
    light.specular += world.rgb * share - ambient_light(surface).specular * world.a;
    float left = 1.0 - share * world.a, cover = mix(1.0, alpha, left);
    light.diffuse *= left * alpha / max(cover, 1e-3);
    alpha = cover;
    return light;
}
#endif

Light shaded(vec3 color, inout float alpha) {
    vec3 orm = vec3(1.0, roughness_metalness);
#ifdef ORM_MAP
    orm *= texture(orm_map, v_uv).rgb;
#endif

    Surface surface;
    surface.from_eye = v_from_eye;
    surface.flat_normal = normalize(v_normal);
#if defined(TWO_SIDED) && !defined(CUTOUT)  // foliage has its normals bent outward, on both sides
    surface.flat_normal *= gl_FrontFacing ? 1.0 : -1.0;
#endif
    surface.normal = bumped(surface.flat_normal);
    surface.color = color * weathering(surface.flat_normal);
    surface.roughness = orm.g;
    surface.metalness = orm.b;
    surface.ambient = surroundings(surface.flat_normal, surface.normal) * orm.r;

#ifdef WATER
    return on_water(surface, alpha);
#elif defined(RAIN) && defined(LIGHTMAP) && !defined(BLEND)
    Wetness wetness = soak(surface, variation);
    Light light = light_on(surface, lamp_list());
    gloss(light, surface, wetness);
    return light;
#else
#if defined(RAIN) && (defined(BLEND) || defined(CUTOUT))
    surface.color *= 1.0 - 0.35 * dampness(surface);
#elif defined(RAIN)
    Wetness wetness = dampen(surface, 0.85 * dampness(surface));
#endif
    Light light = light_on(surface, lamp_list());
#if defined(RAIN) && !defined(BLEND) && !defined(CUTOUT)
    gloss(light, surface, wetness);
#endif
#if !defined(LIGHTMAP) && !defined(VERTEX_LIGHT)
    if (standout[0].a != 0.0) light.diffuse += standing_out(surface, light.diffuse);
#endif
    return light;
#endif
}

void main() {
    vec4 color = base_color();
    bool is_hole = is_cut_out(color.a, v_uv, 0.13) || leaves_fade > 0.0 && is_faded_leaf(v_from_eye);
    color *= tint;
#ifdef UNLIT
    Light light = Light(unlit(color.rgb), vec3(0.0));
#else
    Light light = shaded(color.rgb, color.a);
    light.diffuse += glow * color.rgb + emitted(v_uv);
#endif
    float fog = fog_share(length(v_from_eye));
#ifdef BLEND
    // Premultiplied: glass lets the background through, but its reflections are as bright as any.
    o_color = vec4(mix(light.diffuse * color.a + light.specular, fog_color * color.a, fog), color.a);
#else
    o_color = vec4(mix(light.diffuse + light.specular, fog_color, fog), 1.0);
#endif
#ifdef CUTOUT
    if (is_hole) discard;  // last, for after it the derivatives that choose mipmaps are undefined
#endif
}
