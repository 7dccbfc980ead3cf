// All the light on a surface: from round about, from the sun, from lamps and from flashes.
//
// Mesa's llvmpipe runs both sides of every branch, and the body of a `for` once more than it counts.
// All that it skips is a loop's further rounds. So what is dear is in do-while loops, a little to each round.
#if defined(LLVMPIPE) && defined(GL_ARB_ES3_1_compatibility)
#extension GL_ARB_ES3_1_compatibility : enable
#define IS_HIDDEN gl_HelperInvocation  // with MSAA it shades even what has failed the depth test
#else
#define IS_HIDDEN false
#endif
#pragma include "frame.glsl"
#pragma include "fog.glsl"
#pragma include "reflection.glsl"
#pragma include "cascades.glsl"
#pragma include "lamps.glsl"

void add_sun(inout Light light, Surface surface) {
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
        light.diffuse += arriving * through_leaf;
    }
}

// `lamp_list` numbers one of `lamp_lists`, or is BY_PLACE.
Light light_on(Surface surface, int lamp_list) {
    Light light = ambient_light(surface);
    Light arriving = Light(vec3(0.0), vec3(0.0));
    if (!IS_HIDDEN) {
        add_sun(arriving, surface);
        add_lamps(arriving, surface, lamp_list);
    }
    Light direct = reflected(surface, arriving);
    light = Light(light.diffuse + direct.diffuse, light.specular + direct.specular);
#ifdef SHOW_CASCADES
    light.diffuse = (light.diffuse + 0.04) * cascade_tint(length(surface.from_eye));
#endif
    return light;
}

Light light_on(Surface surface) {
    return light_on(surface, BY_PLACE);
}
