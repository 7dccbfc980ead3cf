#version 330
// A particle comes with its light in its colour. A mark is lit as the wall under it is.
#pragma include "lighting.glsl"

uniform sampler2D p3d_Texture0;

in vec2 v_uv;
in vec4 v_color;
in float v_fog;
#ifdef MARK
in vec3 v_from_eye;
in vec3 v_normal;
in vec4 v_ambient;
#else
in float v_clearance;
#endif

out vec4 o_color;

void main() {
    vec4 texel = texture(p3d_Texture0, v_uv);
    vec4 color = vec4(linear(texel.rgb), texel.a) * v_color;
#ifdef MARK
    color.rgb = light_on(Surface(v_from_eye, v_normal, v_normal, color.rgb, 1.0, 0.0, v_ambient)).diffuse;
#else
    color.a *= smoothstep(0.0, 1.0, v_clearance);  // or smoke would end in a hard line where it meets a wall
#endif
#ifdef ADDED
    o_color = vec4(color.rgb * (1.0 - v_fog), color.a);
#else
    o_color = vec4(mix(color.rgb, fog_color, v_fog), color.a);
#endif
}
