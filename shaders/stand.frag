#version 330
// Trees, rocks and grass on a landscape. They are matt, as the ground is.
#pragma include "lighting.glsl"
#pragma include "centroid.glsl"
#pragma include "finish.glsl"
#pragma include "leaves.glsl"
#pragma include "rain.glsl"

uniform vec4 tint;
uniform sampler2D normal_map;

in vec2 v_uv;
in vec3 v_from_eye;
CENTROID in vec3 v_normal;
CENTROID in vec3 v_color;
CENTROID in vec4 v_light;
#ifdef VERTEX_ALPHA
in float v_alpha;
#endif
#ifdef NORMAL_MAP
CENTROID in vec4 v_tangent;
#endif

out vec4 o_color;

void main() {
    vec4 color = vec4(v_color, 1.0);
#ifdef COLOR_MAP
    color *= texture(color_map, v_uv);
#endif
#ifdef VERTEX_ALPHA
    color.a *= v_alpha;
#endif
    bool is_hole = is_cut_out(color.a, v_uv, 0.09) || is_faded_leaf(v_from_eye);

    Surface surface;
    surface.from_eye = v_from_eye;
    surface.flat_normal = surface.normal = normalize(v_normal);
#ifdef NORMAL_MAP
    vec2 slope = texture(normal_map, v_uv).xy * 2.0 - 1.0;
    vec3 along = v_tangent.xyz * slope.x + cross(surface.normal, v_tangent.xyz) * v_tangent.w * slope.y;
    surface.normal = normalize(along + surface.normal * sqrt(max(1.0 - dot(slope, slope), 0.05)));
#endif
#ifdef PORTRAIT
    surface.flat_normal = surface.normal;
#endif
    surface.color = linear(color.rgb) * tint.rgb;
#ifdef RAIN
    surface.color *= 1.0 - 0.25 * rained_on(v_from_eye, surface.normal, 1.0);
#endif
    surface.roughness = 1.0;
    surface.metalness = 0.0;
    surface.ambient = vec4(v_light.rgb * (0.85 + 0.25 * surface.normal.z), v_light.a);

#ifdef UNLIT
    vec3 light = unlit(surface.color);
#else
    vec3 light = light_on(surface).diffuse + emitted(v_uv);
#endif
    o_color = vec4(mix(light, fog_color, fog_share(length(v_from_eye))), 1.0);
#ifdef BLEND
    o_color *= color.a * tint.a;  // premultiplied
#endif
#ifdef CUTOUT
    if (is_hole) discard;  // last, for after it the derivatives that choose mipmaps are undefined
#endif
}
