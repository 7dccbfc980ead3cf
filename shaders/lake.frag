#version 330
// A layer of water. Its colour is premultiplied, as the bed shows through but reflections do not dim.
#pragma include "lighting.glsl"
#pragma include "clouds.glsl"

uniform vec3 lake;  // metres across, along, and down to the greatest depth
uniform sampler2D depths;
uniform sampler2D banks;  // the land round about from above: its light, and its height over the origin
uniform float banks_margin;  // metres that this reaches beyond the water
uniform sampler2D ripples;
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

vec2 ripple(float size, vec2 drift) {
    return texture(ripples, (v_place.xy + drift * eye.w) / size).xy * 2.0 - 1.0;
}

// What a ray from the water meets: the land, in steps that lengthen, and behind that the sky.
vec3 seen_along(vec3 way, vec3 sky) {
    vec3 sum = vec3(0.0);
    float open = 1.0;
    float growth = pow(banks_margin / 2.0, 1.0 / float(STEPS));
    float distance = 2.0;
    for (int step = 0; step < STEPS; step++) {
        distance *= growth;
        vec3 place = v_place + way * distance;
        vec4 land = textureLod(banks, (place.xy + banks_margin) / (lake.xy + 2.0 * banks_margin), 0.0);
        float met = open * smoothstep(-0.02, 0.03, (land.a - place.z) / distance);
        sum += met * mix(land.rgb, fog_color, fog_share(distance));
        open -= met;
    }
    return sum + open * sky;
}

void main() {
    vec3 view = normalize(v_from_eye);
    vec2 slope = ripple(3.1, vec2(0.11, 0.05)) + ripple(7.3, vec2(-0.13, 0.17)) + ripple(23.0, vec2(0.2, -0.1));
    vec3 normal = normalize(vec3(slope * 0.4, 1.0));
    vec3 mirrored = reflect(view, normal);
    // Too far off to be seen one by one, ripples show mostly their near sides, which mirror higher sky.
    float breeze = texture(variation, (v_place.xy + eye.w * 0.4) / 47.0).r;
    mirrored.z = abs(mirrored.z) + smoothstep(0.45, 0.85, breeze) * 0.12 * smoothstep(8.0, 40.0, length(v_from_eye));
    mirrored = normalize(mirrored);

    vec3 daylight = mix(zenith, horizon, 0.6) * 0.85;
    vec3 sky = clouded(clear_sky(mirrored), mirrored, max(dot(mirrored, towards_sun), 0.0));
    vec3 seen = seen_along(mirrored, mix(sky, fog_color, fog_share(45.0 / max(mirrored.z, 1e-3))));
    float grazing = 1.0 - abs(dot(view, normal));
    float mirror = 0.08 + 0.85 * grazing * grazing * grazing * grazing;

    Light light = light_on(Surface(v_from_eye, vec3(0.0, 0.0, 1.0), normal, MURK, 0.16, 0.0, vec4(daylight, 1.0)));
    float depth = texture(depths, v_place.xy / lake.xy).r * lake.z;
    float murky = view.z > 0.0 ? 0.4 : 1.0 - 0.85 * exp(-depth * (0.5 + 0.8 * grazing));
    mirror *= mix(0.5, 1.0, smoothstep(0.0, 0.25, depth));

    float cover = mix(murky, 1.0, mirror);
    vec3 own = mix(light.diffuse * murky, seen, mirror) + max(light.specular - daylight, 0.0);
    o_color = vec4(mix(own, fog_color * cover, fog_share(length(v_from_eye))), cover);
}
