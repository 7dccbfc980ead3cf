// Where rain reaches. RAIN is its strength, from 0 to 1.
#pragma include "frame.glsl"

#ifdef RAIN
uniform samplerBuffer rain_map;  // from mozu/client/render/rain_map.py

const int RAIN_MAP_SIZE = 256;
const float RAIN_CELL = 0.3, RAIN_MAP_REACH = 35.0;  // metres

// The heights at which rain lands at the four corners of this place's cell, and how near it is to each.
vec4 landing_heights(vec2 place, out vec4 weights) {
    vec2 cell = floor(place / RAIN_CELL), within = place / RAIN_CELL - cell;
    ivec2 texel = ivec2(cell) & (RAIN_MAP_SIZE - 1);
    weights = vec2(1.0 - within.x, within.x).xyxy * vec2(1.0 - within.y, within.y).xxyy;
    return texelFetch(rain_map, texel.y * RAIN_MAP_SIZE + texel.x);
}

// From 0 to 1. A wall is wet if rain falls just before it. `far` holds beyond the map.
float rained_on(vec3 from_eye, vec3 normal, float far) {
    vec3 place = eye.xyz + from_eye;
    vec4 weights, heights = landing_heights(place.xy + normal.xy * 0.45, weights);
    float open = smoothstep(0.3, 0.9, dot(weights, step(heights, vec4(place.z + 0.45))));
    return mix(open, far, smoothstep(RAIN_MAP_REACH - 6.0, RAIN_MAP_REACH, max(abs(from_eye.x), abs(from_eye.y))));
}

vec3 lots_of(vec3 seed) {
    seed = fract(seed * vec3(0.1031, 0.1030, 0.0973));
    seed += dot(seed, seed.yxz + 33.33);
    return fract((seed.xxy + seed.yxx) * seed.zyx);
}
#endif
