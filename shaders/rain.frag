#version 330
// Its colour is premultiplied.

in vec3 v_corner;
in vec4 v_color;

out vec4 o_color;

void main() {
    float across = abs(v_corner.x), up = v_corner.y, age = v_corner.z;
#ifdef SPLASH
    // A low crown that opens, and beads that are thrown from it.
    float spread = 0.25 + 0.6 * age, height = 2.6 * age * (1.0 - 0.8 * age);
    float crown = (1.0 - smoothstep(0.0, 0.3, abs(across - spread * (0.4 + 1.2 * up)))) * (1.0 - smoothstep(0.0, 0.5 * height + 0.05, up));
    float bead = min(length(vec2(across - spread, up - 0.7 * height)), length(vec2(v_corner.x - 0.3 * spread, up - height)));
    o_color = v_color * ((0.6 * crown + 1.0 - smoothstep(0.04, 0.16, bead)) * (1.0 - age));
#else
    o_color = v_color * ((1.0 - across * across) * 5.0 * up * (1.0 - up));
#endif
}
