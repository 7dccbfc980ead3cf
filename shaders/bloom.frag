#version 330
// Bloom's three small passes: keep what is too bright for the screen, then blur it across and up.

uniform sampler2D source;
uniform vec2 blur_way;

in vec2 v_uv;

out vec4 o_color;

const float THRESHOLD = 1.7;
const float STRENGTH = 0.3;
const float BRIGHTEST = 1e4;

void main() {
    vec2 texel = 1.0 / vec2(textureSize(source, 0));
    vec3 sum = vec3(0.0);
#ifdef BRIGHT
    for (int corner = 0; corner < 4; corner++) {
        vec3 light = texture(source, v_uv + texel * vec2(corner % 2 * 2 - 1, corner / 2 * 2 - 1)).rgb;
        // Half floats overflow, and the blur would spread one pixel that is no number into a black square.
        light = any(isnan(light)) ? vec3(0.0) : clamp(light, 0.0, BRIGHTEST);
        float peak = max(max(light.r, light.g), max(light.b, 1e-3));
        sum += 0.25 * STRENGTH * light / peak * clamp(peak - THRESHOLD, 0.0, 3.3);
    }
#else
    for (int tap = -5; tap <= 5; tap++) {
        sum += texture(source, v_uv + blur_way * texel * float(tap) * 1.6).rgb * exp(float(-tap * tap) / 12.0) / 6.0;
    }
#endif
    o_color = vec4(sum, 1.0);
}
