// Clouds, for the sky and for water that mirrors it.
#pragma include "frame.glsl"

uniform sampler2D clouds;  // cumulus, cirrus, and broad noise

const float COVER = 0.56;  // of the noise's range, where clouds begin

#ifdef RAIN
// Two layers that hide all: a low one in rags, hurrying under the other. A low sun warms their far edge.
vec3 clouded(vec3 behind, vec3 way, float sunward) {
    vec2 uv = way.xy / (max(way.z, 0.0) + 0.2) * 0.13;
    vec3 high = texture(clouds, uv + eye.w * vec2(0.0008, 0.0004), 1.5).rgb;
    float low = texture(clouds, uv * 1.9 + eye.w * vec2(0.005, 0.003), 1.0).r;
    float thickness = (0.65 * high.r + 0.35 * low + 0.6 * (high.b - 0.5)) - 0.5;
    vec3 color = clear_sky(way) * exp2(-3.4 * (thickness + 0.08) * smoothstep(0.0, 0.12, way.z));
    float lowness = smoothstep(-0.2, 0.1, towards_sun.z) * (1.0 - smoothstep(0.15, 0.4, towards_sun.z));
    float warmth = pow(sunward, 5.0) * lowness * (1.0 - smoothstep(0.05, 0.45, way.z));
    color += vec3(1.1, 0.48, 0.16) * warmth * clamp(0.4 - 1.2 * thickness, 0.05, 1.0);
    return color;
}
#else
vec3 clouded(vec3 behind, vec3 way, float sunward) {
#ifdef NIGHT
    vec3 lit = horizon * (1.0 + 3.0 * pow(sunward, 20.0));
#else
    vec3 lit = horizon * 0.45 + sunlight * (0.42 + 0.5 * pow(sunward, 16.0));
#endif
    vec2 uv = way.xy / (max(way.z, 0.0) + 0.14) * 0.17 + eye.w * vec2(0.0004, 0.00015);
    vec3 noise = texture(clouds, uv).rgb;
    float depth = noise.r + (noise.b - 0.5) * 0.35 - COVER;
    float shade = smoothstep(0.05, 0.5, depth);
#ifdef DETAIL
    // Thicker towards the sun means that this side is in the cloud's own shadow.
    float sunward_noise = texture(clouds, uv + normalize(towards_sun.xy + 1e-4) * 0.012, 1.5).r;
    shade = clamp(0.15 + shade * 0.6 + (sunward_noise - noise.r) * 1.6, 0.0, 1.0);
#endif
    float clear_air = smoothstep(0.0, 0.16, way.z);
    vec3 color = mix(behind, lit, noise.g * noise.g * 0.22 * clear_air);
    return mix(color, mix(lit, mix(zenith, horizon, 0.6) * 0.8 + sunlight * 0.05, shade), smoothstep(0.0, 0.2, depth) * clear_air);
}
#endif
