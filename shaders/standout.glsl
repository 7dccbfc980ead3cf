// The fill and rim light that a camera crew would give people in shade. mozu/client/standout.py says who gets it.
#pragma include "reflection.glsl"

uniform vec4 standout[1];  // the rim's colour, and the strength of both; an array, so as to take no input

#ifdef NIGHT
const float LEAST_FILL = 0.2;
#else
const float LEAST_FILL = 0.34;
#endif
const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);

// `around` is the mean light where he stands, and the share of the sky that is seen from there.
vec3 standing_out(Surface surface, vec4 around) {
    float distance = length(surface.from_eye);
    vec3 view = surface.from_eye / distance;
#ifdef NIGHT
    float shade = 1.0;
#else
    float shade = 1.0 - 0.75 * smoothstep(0.3, 0.5, around.a);  // in the open he is dark on bright ground
#endif
    // The fewer pixels he has, the more they must differ.
    float far = smoothstep(0.0, 24.0, distance);
    float strength = standout[0].a * shade * mix(0.25, 1.0, far);
    float light = strength * (LEAST_FILL + 3.0 * min(dot(around.rgb, LUMINANCE), 0.4));
    vec3 key = normalize(vec3(0.45 * view.y - 0.6 * view.x, -0.45 * view.x - 0.6 * view.y, 0.65));
    vec3 cloth = surface.color / (1.0 + 4.0 * dot(surface.color, LUMINANCE));  // a white shirt needs no help
    vec3 fill = cloth * mix(vec3(1.0), standout[0].rgb, 0.3) * (0.35 + 1.3 * max(dot(surface.normal, key), 0.0));
    float edge = 1.0 - clamp(-dot(view, surface.normal), 0.0, 1.0);
    vec3 rim = standout[0].rgb * (0.02 * far + 0.24 * edge * edge * (0.55 + 0.45 * surface.normal.z));
    return light * (fill + rim);
}
