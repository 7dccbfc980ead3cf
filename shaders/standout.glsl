// The fill and rim light that a camera crew would give people. mozu/client/standout.py says how much.
#pragma include "reflection.glsl"

// The rim's colour, and the light; below 0, a share of his own to take away. As an array it takes no input.
#ifdef BATCHED
flat in vec4 standout[1];
#else
uniform vec4 standout[1];
#endif

// What to add to the light that leaves him.
vec3 standing_out(Surface surface, vec3 own) {
    vec3 view = normalize(surface.from_eye);
    vec3 key = normalize(vec3(0.55 * view.y - 0.5 * view.x, -0.55 * view.x - 0.5 * view.y, 0.65));
    vec3 cloth = surface.color / (1.0 + 5.0 * surface.color.g);  // a white shirt needs no help
    cloth = mix(cloth, cloth.ggg, 0.55);                         // so that his side's hue beats his uniform's
    vec3 fill = cloth * mix(vec3(1.0), standout[0].rgb, 0.45) * (0.25 + 1.6 * max(dot(surface.normal, key), 0.0));
    float edge = 1.0 - clamp(-dot(view, surface.normal), 0.0, 1.0);
    float haze = 0.011 * smoothstep(8.0, 40.0, length(surface.from_eye));  // far off, black kit would break him up
    vec3 rim = standout[0].rgb * (haze + 0.2 * edge * edge * (0.55 + 0.45 * surface.normal.z));
    return standout[0].a * (standout[0].a > 0.0 ? fill + rim : own);
}
