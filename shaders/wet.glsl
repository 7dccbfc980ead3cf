// What rain does to a surface: it darkens, a film on it shines, and where it is level puddles gather.
#pragma include "reflection.glsl"
#pragma include "rings.glsl"
#pragma include "water.glsl"

#ifdef RAIN
struct Wetness {
    float film;    // the share of it that mirrors
    float puddle;
};

float dampness(Surface surface) {
#if defined(BAKED) || defined(GROUND)  // whose alpha is of the sun
    float far = 1.0;
#else
    float far = smoothstep(0.04, 0.25, surface.ambient.a);
#endif
    return rained_on(surface.from_eye, surface.flat_normal, far) * min(0.5 + float(RAIN), 1.0);
}

// For what can hold no puddle.
Wetness dampen(inout Surface surface, float damp) {
    float upward = smoothstep(0.3, 0.9, surface.flat_normal.z);
    vec3 soaked = surface.color * (0.33 + 0.5 * sqrt(max(surface.color, 0.0)));  // darker, and deeper in hue
    surface.color = mix(surface.color, soaked, damp * surface.roughness * (1.0 - surface.metalness));
    surface.roughness = mix(surface.roughness, min(surface.roughness, 0.46 - 0.18 * upward), damp);
    return Wetness(damp * (0.08 + 0.37 * upward), 0.0);
}

Wetness soak(inout Surface surface, sampler2D noise) {
    vec3 place = eye.xyz + surface.from_eye;
    bool is_floor = surface.flat_normal.z > 0.7;
    vec2 across = is_floor ? place.xy / 13.0 : vec2(place.x + place.y, place.z * 0.06) / 5.0;
    float hollow = textureLod(noise, across, 0.0).r;
    float damp = dampness(surface) * (is_floor ? 1.0 : 0.35 + 0.65 * smoothstep(0.38, 0.6, hollow));  // it runs down walls
    vec2 greens = smoothstep(vec2(0.8, 1.3), vec2(0.95, 1.7), surface.color.gg / (surface.color.rb + 1e-4));
    float green = greens.x * greens.y;  // grass drinks it
    float depth = hollow + 0.1 * float(RAIN) - 0.25 * (1.0 - dot(surface.normal, surface.flat_normal)) - 0.6;
    float lies = damp * (1.0 - green) * smoothstep(0.993, 0.999, surface.flat_normal.z);
    float puddle = lies * smoothstep(0.0, 0.035, depth), rim = lies * smoothstep(-0.12, 0.02, depth);

    surface.color *= 1.0 - 0.25 * (rim + puddle + green * damp);
    Wetness wetness = dampen(surface, damp * (1.0 - 0.7 * green));
    surface.roughness = mix(surface.roughness, 0.17, puddle);
    vec3 rippled = surface.flat_normal + vec3(rain_rings(place.xy) * 0.5, 0.0);
    surface.normal = normalize(mix(surface.normal, rippled, max(puddle, 0.5 * rim)));
    return Wetness(mix(wetness.film + 0.2 * rim, 1.0, puddle) * (1.0 - 0.8 * green), puddle);
}

// The world, where the mirror's picture is of this floor. A film draws it out more than a puddle does.
vec4 world_in_floor(Surface surface, Wetness wetness) {
    vec3 view = normalize(surface.from_eye);
    vec2 tilt = surface.normal.xy;
    vec3 way = view + vec3(0.05 * tilt, 0.14 * dot(tilt, view.xy));
    float streak = mix(0.035, 0.004, wetness.puddle) * min(0.3 - 4.0 * view.z, 1.0);
    vec3 down = vec3(0.0, 0.0, -streak);
    vec4 seen = mirror_at(way - 0.5 * down) + mirror_at(way + 0.2 * down) + mirror_at(way + down);
    float share = mirror_share(surface.from_eye) * step(0.99, surface.flat_normal.z);
    return share > 0.0 ? seen * (share / 3.0) : vec4(0.0);
}

// Puts what the water mirrors in place of the surface's own sheen.
void gloss(inout Light light, Surface surface, Wetness wetness) {
    vec3 view = normalize(surface.from_eye), mirrored = reflect(view, surface.normal);
#if defined(BAKED) || defined(GROUND)
    float open = 0.7;
#else
    float open = min(surface.ambient.a * 1.3, 1.0);
#endif
    open *= smoothstep(0.0, 0.45, mirrored.z) * 0.88 + 0.12;  // low down there is mostly something in the way
#ifdef BAKED
    const float ROUND_ABOUT = 0.3;  // its ambient light has the lamps, which would else not shine in it at all
#else
    const float ROUND_ABOUT = 0.12;
#endif
    vec3 seen = mix(surface.ambient.rgb * ROUND_ABOUT, clear_sky(mirrored) * 1.1, open);
#if defined(LIGHTMAP) && defined(DETAIL)
    vec4 world = world_in_floor(surface, wetness);
    seen = mix(seen, clear_sky(mirrored) * 1.1, mirror_share(surface.from_eye)) * (1.0 - world.a) + world.rgb;
#endif
    float grazing = 1.0 - clamp(-dot(view, surface.flat_normal), 0.0, 1.0);
    float share = wetness.film * (0.14 + 0.8 * grazing * grazing * grazing);  // more than Fresnel's, to show on a screen
    float replaced = min(wetness.film * 12.0, 1.0) * (1.0 - surface.metalness);
    light.specular = max(light.specular - ambient_light(surface).specular * replaced, 0.0) * (1.0 + 9.0 * share * replaced) + seen * share;
    light.diffuse *= 1.0 - share;
}
#endif
