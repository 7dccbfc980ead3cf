// All the light on a surface: from round about, from the sun, from lamps and from flashes.
#pragma include "frame.glsl"
#pragma include "fog.glsl"
#pragma include "reflection.glsl"
#pragma include "cascades.glsl"
#pragma include "lamps.glsl"

uniform int flash_count;
uniform vec4 flash_places[4];  // from the eye, and the reach
uniform vec4 flash_colors[4];

Light light_on(Surface surface) {
    Light light = ambient_light(surface);

    float facing = dot(surface.flat_normal, towards_sun);
#if defined(CUTOUT) && defined(TWO_SIDED)
    float through_leaf = 0.3 * max(0.4 - facing, 0.0);
#else
    float through_leaf = 0.0;
#endif
    if (sunlight.g > 0.0 && facing + 4.0 * through_leaf > 0.0) {
#if defined(GROUND) || defined(BAKED) && !defined(VERTEX_LIGHT)
        float guess = surface.ambient.a;
#else
        // Where there is no shadow map, at least no sun shines on what sees no sky.
        float guess = smoothstep(0.02, 0.12, surface.ambient.a);
#endif
        vec3 arriving = sunlight * sun_seen(surface.from_eye, surface.flat_normal, facing, guess);
        add_light(light, surface, towards_sun, arriving * clamp(facing * 12.0, 0.0, 1.0));
        light.diffuse += surface.color * arriving * through_leaf;
    }

    add_lamps(light, surface);
#ifdef BAKED
    // Only the strongest, and with no shine: a software renderer pays for a loop even when it is empty.
    vec3 way = flash_places[0].xyz - surface.from_eye;
    float distance = length(way);
    float strength = falloff(distance, flash_places[0].w) * max(dot(way, surface.normal), 0.0) / distance;
    light.diffuse += flash_count > 0 ? surface.color * flash_colors[0].rgb * strength : vec3(0.0);
#else
    for (int flash = 0; flash < flash_count; flash++) {
        vec3 way = flash_places[flash].xyz - surface.from_eye;
        float distance = length(way);
        add_light(light, surface, way / distance, flash_colors[flash].rgb * falloff(distance, flash_places[flash].w));
    }
#endif
#ifdef SHOW_CASCADES
    light.diffuse = (light.diffuse + 0.04) * cascade_tint(length(surface.from_eye));
#endif
    return light;
}
