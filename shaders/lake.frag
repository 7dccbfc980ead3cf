#version 330
// A layer of water. Its colour is premultiplied, as the bed shows through but reflections do not dim.
#pragma include "lighting.glsl"
#pragma include "clouds.glsl"
#pragma include "water.glsl"
#pragma include "rings.glsl"

uniform vec3 lake;  // metres across, along, and down to the greatest depth
uniform sampler2D depths;
uniform sampler2D banks;  // the land round about from above: its light, and its height over the origin
uniform float banks_margin;  // metres that this reaches beyond the water
uniform sampler2D variation;

in vec3 v_from_eye;
in vec3 v_place;

out vec4 o_color;

const vec3 MURK = vec3(0.012, 0.036, 0.038);
#ifdef DETAIL
const int STEPS = 20;
#else
const int STEPS = 9;
#endif

// What a ray from the water meets: the land, in steps that lengthen, and behind that the sky.
// `land_share` is how much of the land to show.
vec3 seen_along(vec3 way, vec3 sky, float land_share) {
    vec3 sum = vec3(0.0);
    float open = 1.0;
    float growth = pow(banks_margin / 2.0, 1.0 / float(STEPS));
    float distance = 2.0;
    int steps = land_share > 0.0 ? STEPS : 1;
    do {
        distance *= growth;
        vec3 place = v_place + way * distance;
        vec4 land = textureLod(banks, (place.xy + banks_margin) / (lake.xy + 2.0 * banks_margin), 0.0);
        float met = open * smoothstep(-0.02, 0.03, (land.a - place.z) / distance);
        sum += met * mix(land.rgb, fog_color, fog_share(distance));
        open -= met;
    } while (--steps > 0);
    return mix(sky, sum + open * sky, land_share);
}

void main() {
    vec3 view = normalize(v_from_eye);
    vec3 normal = rippled(v_place.xy, 0.4);
#ifdef RAIN
    normal = normalize(normal + vec3(rain_rings(v_place.xy) * rained_on(v_from_eye, normal, 0.0), 0.0));
#endif
    vec3 mirrored = reflect(view, normal);
    // Too far off to be seen one by one, ripples show mostly their near sides, which mirror higher sky.
    float breeze = smoothstep(0.45, 0.85, texture(variation, (v_place.xy + eye.w * 0.4) / 47.0).r);
    breeze *= smoothstep(8.0, 40.0, length(v_from_eye));
    mirrored.z = abs(mirrored.z) + 0.12 * breeze;
    mirrored = normalize(mirrored);

    vec3 daylight = mix(zenith, horizon, 0.6) * 0.85;
    vec3 sky = clouded(clear_sky(mirrored), mirrored, max(dot(mirrored, towards_sun), 0.0));
    sky = mix(sky, fog_color, fog_share(45.0 / max(mirrored.z, 1e-3)));
    vec4 world = mirrored_world(v_from_eye, normal, 0.02 + 0.08 * breeze) * (1.0 - 0.12 * breeze);
    vec3 seen = world.rgb + (1.0 - world.a) * seen_along(mirrored, sky, 1.0 - mirror_share(v_from_eye));
    float grazing = 1.0 - abs(dot(view, normal));
    float mirroring = water_reflectance(grazing);

    Light light = light_on(Surface(v_from_eye, vec3(0.0, 0.0, 1.0), normal, MURK, 0.16, 0.0, vec4(daylight, 1.0)));
    float depth = texture(depths, v_place.xy / lake.xy).r * lake.z;
    float murky = view.z > 0.0 ? 0.4 : 1.0 - 0.85 * exp(-depth * (0.5 + 0.8 * grazing));
    mirroring *= mix(0.5, 1.0, smoothstep(0.0, 0.25, depth));

    float cover = mix(murky, 1.0, mirroring);
    vec3 own = mix(light.diffuse * murky, seen, mirroring) + max(light.specular - daylight, 0.0);
    o_color = vec4(mix(own, fog_color * cover, fog_share(length(v_from_eye))), cover);
}
