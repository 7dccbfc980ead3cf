// The rings that rain makes on water.
#pragma include "rain.glsl"

#ifdef RAIN
// One ring at a time spreads in each cell of a grid.
vec2 ring_in(vec2 place, float time) {
    vec2 cell = mod(floor(place), 512.0);
    time += lots_of(cell.xyx).x;
    vec3 lots = lots_of(vec3(cell, mod(floor(time), 64.0)));
    vec2 off = fract(place) - 0.3 - 0.4 * lots.xy;
    float age = fract(time), distance = max(length(off), 1e-3), wave = (distance - 0.25 * age) * 16.0;
    float crest = max(1.0 - wave * wave, 0.0);
    return off * (wave * crest * crest * (1.0 - age) * step(lots.z, 0.25 + float(RAIN)) / distance);
}

// The slope that they give to water. They fade out before they are finer than pixels.
vec2 rain_rings(vec2 place) {
    float fading = 1.0 - smoothstep(0.02, 0.09, length(fwidth(place)));
    vec2 slope = ring_in(place * 2.3, eye.w * 1.5);
#ifdef DETAIL
    slope += ring_in(place * 3.1 + 0.37, eye.w * 1.9);
#endif
    return slope * (1.6 * fading);
}
#endif
