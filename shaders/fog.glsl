uniform vec3 fog_color;
uniform vec3 fog_range;  // start, 1 / (end - start), density

// The share of the light from this far away that fog replaces.
float fog_share(float distance) {
#if defined(FOG_LINEAR)
    return clamp((distance - fog_range.x) * fog_range.y, 0.0, 1.0);
#elif defined(FOG_EXP)
    return 1.0 - exp(-distance * fog_range.z);
#elif defined(FOG_EXP2)
    float depth = distance * fog_range.z;
    return 1.0 - exp(-depth * depth);
#else
    return 0.0;
#endif
}
