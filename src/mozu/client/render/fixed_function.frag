#version 150
// Fixed function's fragment stage, as far as the game uses it. See fixed_function.py.

uniform sampler2D p3d_Texture0;
uniform sampler2D p3d_Texture1;
uniform struct {
    vec4 color;
    float density;
    float start;
    float end;
} p3d_Fog;  // with no fog, the density is 0 and it ends where it starts
uniform float fog_power;  // 0 for linear fog
uniform float rgb_scale;
uniform float screens;    // 1 if the second texture lightens, as an emissive map does, rather than multiplies
uniform float alpha_cutoff;
uniform float leaves_begin;

in vec4 v_color;
in vec4 v_uvs;
in float v_depth;

out vec4 o_color;

float fog_share() {
    if (fog_power > 0.0) return 1.0 - exp(-pow(max(v_depth * p3d_Fog.density, 1e-9), fog_power));
    float span = p3d_Fog.end - p3d_Fog.start;
    return span > 0.0 ? clamp((v_depth - p3d_Fog.start) / span, 0.0, 1.0) : 0.0;
}

void main() {
    vec4 color = min(v_color * texture(p3d_Texture0, v_uvs.xy) * vec4(vec3(rgb_scale), 1.0), 1.0);
    vec4 second = texture(p3d_Texture1, v_uvs.zw);
    color = vec4(mix(color.rgb * second.rgb, mix(color.rgb, vec3(1.0), second.rgb), screens), color.a * second.a);
    o_color = vec4(mix(color.rgb, p3d_Fog.color.rgb, fog_share()), color.a);
    if (color.a < alpha_cutoff || v_depth < leaves_begin) discard;
}
