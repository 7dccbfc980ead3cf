#version 330
// The shadow pass needs only depth, and the holes in a cut-out.

#ifdef CUTOUT
uniform sampler2D color_map;
in vec2 v_uv;
#endif

void main() {
#ifdef CUTOUT
    if (texture(color_map, v_uv).a < 0.45) discard;
#endif
}
