#version 330
// For mozu.panda.Shadows: Panda3D's texture, colours, material, lights and fog, with the sun's shadows.
#pragma include "cascades.glsl"

uniform sampler2D p3d_TextureModulate;
uniform vec4 p3d_ColorScale;

in vec3 v_place;
in vec3 v_normal;
in vec4 v_color;
in vec2 v_uv;

out vec4 color;

#ifndef CASTER
const int LIGHTS = 8;

struct Light {
    vec4 color;
    vec4 position;  // or, with a w of 0, the way to it
    vec3 spotDirection;
    float spotExponent;
    float spotCosCutoff;
    vec3 attenuation;
};
struct LightModel { vec4 ambient; };
struct Material { vec4 ambient; vec4 diffuse; vec4 emission; vec3 specular; float shininess; };
struct Fog { vec4 color; float density; float end; float scale; };

uniform Light p3d_LightSource[LIGHTS];
uniform LightModel p3d_LightModel;
uniform Material p3d_Material;
uniform Fog p3d_Fog;
uniform mat4 p3d_ViewMatrixInverse;
uniform vec4 sun_and_fog;  // the way to the sun in the world; and the mode of the scene's fog, or -1

// On the side that is seen. A model without normals is shaded by its facets.
vec3 surface_normal() {
    vec3 facet = cross(normalize(dFdx(v_place)), normalize(dFdy(v_place)));
    vec3 normal = dot(v_normal, v_normal) > 0.0 ? v_normal : facet;
    return dot(normal, normal) > 0.0 ? normalize(dot(normal, facet) < 0.0 ? -normal : normal) : vec3(0, 0, 1);
}

float lamp_share(Light lamp, vec3 towards, float distance) {
    float within = -dot(towards, normalize(lamp.spotDirection));
    float beam = within < lamp.spotCosCutoff ? 0.0 : pow(max(within, 1e-6), lamp.spotExponent);
    return (lamp.spotCosCutoff > -1.0 ? beam : 1.0) / dot(lamp.attenuation, vec3(1.0, distance, distance * distance));
}

float clearness(float distance) {
    float thickness = p3d_Fog.density * distance;
    // Panda3D does not tell a shader the mode, but a linear fog keeps the density that it was made with.
    bool is_linear = p3d_Fog.density == 0.5 && sun_and_fog.w <= 0.0;
    if (is_linear) return clamp((p3d_Fog.end - distance) * p3d_Fog.scale, 0.0, 1.0);
    return exp(sun_and_fog.w == 2.0 ? -thickness * thickness : -thickness);
}

void main() {
    mat3 to_world = mat3(p3d_ViewMatrixInverse);
    vec3 normal = surface_normal(), world_normal = normalize(to_world * normal);
    float sun = sun_seen(to_world * v_place, world_normal, dot(world_normal, sun_and_fog.xyz), 1.0);

    vec3 diffuse = vec3(0.0), specular = vec3(0.0);
    bool is_lit = p3d_LightModel.ambient.rgb != vec3(1.0);  // which it is under set_light_off
    for (int i = 0; i < LIGHTS; i++) {
        Light light = p3d_LightSource[i];
        if (light.color.rgb == vec3(0.0)) continue;
        vec3 way = light.position.xyz - v_place * light.position.w, towards = normalize(way);
        bool is_sun = light.position.w == 0.0 && dot(normalize(to_world * towards), sun_and_fog.xyz) > 0.99999;
        float share = is_sun ? sun : light.position.w == 0.0 ? 1.0 : lamp_share(light, towards, length(way));
        float facing = max(dot(normal, towards), 0.0);
        float mirroring = max(dot(normal, normalize(towards - normalize(v_place))), 1e-6);
        diffuse += light.color.rgb * share * facing;
        specular += light.color.rgb * share * min(facing * 12.0, 1.0) * pow(mirroring, p3d_Material.shininess);
        is_lit = is_lit || is_sun;
    }

    vec4 paint = v_color * p3d_ColorScale;
    vec3 light = p3d_LightModel.ambient.rgb * p3d_Material.ambient.rgb + diffuse * p3d_Material.diffuse.rgb;
    vec4 lit = vec4(min(paint.rgb * light + p3d_Material.emission.rgb, 1.0), paint.a * p3d_Material.diffuse.a);
    color = texture(p3d_TextureModulate, v_uv) * (is_lit ? lit : paint);
    color.rgb += is_lit ? specular * p3d_Material.specular : vec3(0.0);
    color.rgb = mix(p3d_Fog.color.rgb, color.rgb, clearness(abs(v_place.z)));
}
#else
void main() {
    color = texture(p3d_TextureModulate, v_uv) * v_color * p3d_ColorScale;
    if (color.a < 0.5) discard;
}
#endif
