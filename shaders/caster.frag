#version 330
// The shadow pass needs only depth, and the holes in a cut-out.

#ifdef CUTOUT
uniform sampler2D color_map;
uniform float cutoff;
in vec2 v_uv;
#endif
#ifdef VERTEX_ALPHA
in float v_alpha;
#endif

void main() {
#ifdef CUTOUT
    float alpha = texture(color_map, v_uv).a;
#ifdef VERTEX_ALPHA
    alpha *= v_alpha;
#endif
    if (alpha < cutoff) discard;
#endif
}
