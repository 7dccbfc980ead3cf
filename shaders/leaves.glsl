// Leaves thin out as they near the eye, pixel by pixel, or one of them would fill the view.
bool is_faded_leaf(vec3 from_eye) {
#if defined(CUTOUT) && defined(TWO_SIDED)
    const float GONE = 0.9, WHOLE = 1.5;  // metres
    float noise = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    return length(from_eye) < mix(GONE, WHOLE, noise);
#else
    return false;
#endif
}
