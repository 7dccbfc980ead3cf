#version 330
#pragma include "frame.glsl"
#pragma include "fog.glsl"
#pragma include "clouds.glsl"

in vec3 v_from_eye;

out vec4 o_color;

#ifdef RAIN
const float FOG_HEIGHT = 26.0;  // the clouds are low
#else
const float FOG_HEIGHT = 45.0;  // metres; so the horizon is all fog, as the furthest ground is
#endif

vec3 scrambled(vec3 cell) {
    cell = fract(cell * vec3(0.3183, 0.3679, 0.4142) + 0.17) * 19.0;
    return fract(cell.xyz * cell.yzx * (cell.x + cell.y + cell.z));
}

vec3 stars(vec3 way) {
    vec3 place = way * 90.0;
    vec3 luck = scrambled(floor(place));
    float off = length(cross(way, floor(place) + 0.25 + 0.5 * luck));
    float size = max(length(fwidth(place)) * 0.55, 0.06);  // never under a pixel, or they would twinkle
    float brightness = pow(fract(luck.x * 37.0 + luck.z * 11.0), 22.0) * 0.012 / (size * size);
    return mix(vec3(1.0, 0.85, 0.7), vec3(0.7, 0.8, 1.0), luck.y) * brightness * (1.0 - smoothstep(0.0, size, off));
}

vec3 heavens(vec3 way, float sunward) {
#ifdef NIGHT
    vec3 halo = vec3(0.5, 0.6, 0.8) * (0.03 * pow(sunward, 12.0) + 0.1 * pow(sunward, 400.0));
    float seas = 0.6 + 0.6 * texture(clouds, (way - towards_sun).xz * 9.0).b;
    return halo + stars(way) * smoothstep(0.0, 0.3, way.z) + vec3(2.2, 2.2, 2.0) * seas * smoothstep(0.99978, 0.99981, sunward);
#else
    float halo = 0.07 * pow(sunward, 5.0) + 0.22 * pow(sunward, 60.0) + 1.2 * pow(sunward, 1500.0);
    return sunlight * (halo + 30.0 * smoothstep(0.99988, 0.99993, sunward));
#endif
}

void main() {
    vec3 way = normalize(v_from_eye);
    float sunward = max(dot(way, towards_sun), 0.0);
    vec3 color = clouded(clear_sky(way) + heavens(way, sunward), way, sunward);
    color *= 1.0 - 0.6 * smoothstep(0.0, 0.7, -way.z);
    o_color = vec4(mix(color, fog_color, fog_share(FOG_HEIGHT / max(way.z, 1e-4))), 1.0);
}
