// The parts of a finish that surface.frag and stand.frag share.
#pragma include "frame.glsl"

uniform sampler2D color_map;
#ifdef CUTOUT
uniform float cutoff;  // of the texture's alpha times the vertices'
#endif
#ifdef EMISSION
uniform vec3 emission;
uniform sampler2D emission_map;
#endif

// Far mipmaps average a leaf's alpha away; `regained` of it is given back for each of them.
bool is_cut_out(float alpha, vec2 uv, float regained) {
#ifdef CUTOUT
    float blur = log2(max(length(fwidth(uv * vec2(textureSize(color_map, 0)))), 1.0));
    return alpha * (1.0 + regained * blur) < cutoff;
#else
    return false;
#endif
}

vec3 emitted(vec2 uv) {
#if defined(EMISSION_MAP)
    return emission * linear(texture(emission_map, uv).rgb);
#elif defined(EMISSION)
    return emission;
#else
    return vec3(0.0);
#endif
}

// The light that the tone map shows as this linear colour: `inverse_tone_map` in level/tone_mapping.py.
vec3 unlit(vec3 color) {
    color = max(color, 1e-6);  // there is no power of less
    vec3 y = mix(12.92 * color, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
    y = min(y, 0.895);
    vec3 a = 6.2 * (1.0 - y), b = 0.5 - 1.7 * y, c = -0.06 * y;
    return (sqrt(b * b - 4.0 * a * c) - b) / (2.0 * a) + 0.004;
}
