#version 330
// A layer of water. Its colour is premultiplied, as the bed shows through but reflections do not dim.
#pragma include "lighting.glsl"
#pragma include "clouds.glsl"

uniform vec3 lake;  // metres across, along, and down to the greatest depth
uniform sampler2D depths;
uniform sampler2D skyline;
uniform sampler2D ripples;
uniform sampler2D variation;

in vec3 v_from_eye;
in vec3 v_place;

out vec4 o_color;

const vec3 MURK = vec3(0.012, 0.036, 0.038);
const vec3 BANKS = vec3(0.06, 0.075, 0.045);  // the colour of mirrored hills

vec2 ripple(float size, vec2 drift) {
    return texture(ripples, (v_place.xy + drift * eye.w) / size).xy * 2.0 - 1.0;
}

void main() {
    vec3 view = normalize(v_from_eye);
    vec2 slope = ripple(3.1, vec2(0.11, 0.05)) + ripple(7.3, vec2(-0.13, 0.17)) + ripple(23.0, vec2(0.2, -0.1));
    vec3 normal = normalize(vec3(slope * 0.7, 1.0));
    vec3 mirrored = reflect(view, normal);
    // Too far off to be seen one by one, ripples show mostly their near sides, which mirror higher sky.
    float breeze = texture(variation, (v_place.xy + eye.w * 0.4) / 47.0).r;
    mirrored.z = abs(mirrored.z) + smoothstep(0.25, 0.8, breeze) * 0.2 * smoothstep(8.0, 40.0, length(v_from_eye));
    mirrored = normalize(mirrored);

    float hills = textureLod(skyline, vec2(atan(mirrored.y, mirrored.x) / 6.2832, 0.5), 0.0).r;
    vec3 daylight = mix(zenith, horizon, 0.6) * (1.0 - 0.8 * hills);
    vec3 sky = clouded(clear_sky(mirrored), mirrored, max(dot(mirrored, towards_sun), 0.0));
    vec3 banks = mix(BANKS * (daylight + sunlight * 0.5 * (1.0 - hills)), fog_color, fog_share(90.0));
    vec3 seen = mix(banks, sky, smoothstep(-0.09, 0.09, mirrored.z - hills * 0.7));
    float grazing = 1.0 - abs(dot(view, normal));
    float mirror = 0.05 + 0.85 * grazing * grazing * grazing * grazing;

    float open = smoothstep(-0.05, 0.05, towards_sun.z - hills);
    Light light = light_on(Surface(v_from_eye, vec3(0.0, 0.0, 1.0), normal, MURK, 0.16, 0.0, vec4(daylight, open)));
    float depth = texture(depths, v_place.xy / lake.xy).r * lake.z;
    float murky = view.z > 0.0 ? 0.4 : 1.0 - 0.85 * exp(-depth * (0.5 + 0.8 * grazing));
    mirror *= mix(0.5, 1.0, smoothstep(0.0, 0.25, depth));

    float cover = mix(murky, 1.0, mirror);
    vec3 own = mix(light.diffuse * murky, seen, mirror) + max(light.specular - daylight, 0.0);
    o_color = vec4(mix(own, fog_color * cover, fog_share(length(v_from_eye))), cover);
}
