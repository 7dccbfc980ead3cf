// What every shader may know about the frame and the level. Light is linear.
// Places are given from the eye, along the world's axes, so that they stay exact far from the origin.

uniform vec4 eye;          // its place in the world; w is the time in seconds
uniform vec3 towards_sun;  // or the moon
uniform vec3 sunlight;
uniform vec3 zenith;
uniform vec3 horizon;

// Textures hold sRGB, so that fixed function can share them. This is within 0.002 of the true curve.
vec3 linear(vec3 srgb) {
    return srgb * (srgb * (srgb * 0.305306 + 0.682171) + 0.012523);
}

// The clear sky, without sun or clouds.
vec3 clear_sky(vec3 way) {
    float low = 1.0 - max(way.z, 0.0);
    return mix(zenith, horizon, low * low * low);
}
