// How a surface answers light: Lambert, and GGX with Kelemen's cheap visibility term.
#pragma include "frame.glsl"

struct Surface {
    vec3 from_eye;
    vec3 flat_normal;  // before the normal map
    vec3 normal;
    vec3 color;
    float roughness;
    float metalness;
    vec4 ambient;      // light from all round, and the share of the sky that is seen
};

struct Light {
    vec3 diffuse;
    vec3 specular;
};

vec3 head_on_reflectance(Surface surface) {
    return mix(vec3(0.04), surface.color, surface.metalness);
}

// Light as it arrives, before the surface has coloured it.
void add_light(inout Light light, Surface surface, vec3 towards, vec3 color) {
    float facing = dot(surface.normal, towards);
    vec3 arriving = color * max(facing, 0.0);
    light.diffuse += arriving;
#ifdef SHINE
    // The halfway vector is left as long as it comes, which saves a root and two divisions.
    vec3 view = normalize(surface.from_eye);
    float halfway_squared = 2.0 - 2.0 * dot(towards, view);
    float aligned = max(facing - dot(surface.normal, view), 0.0);
    float alpha = max(surface.roughness * surface.roughness, 0.02);
    float above = alpha * halfway_squared;
    float below = aligned * aligned * (alpha * alpha - 1.0) + halfway_squared;
    light.specular += arriving * min(above * above / (below * below * max(halfway_squared, 0.36) + 1e-12), 200.0);
#endif
}

Light reflected(Surface surface, Light arriving) {
#ifdef SHINE
    vec3 matt = surface.color * (1.0 - surface.metalness);
    return Light(arriving.diffuse * matt, arriving.specular * head_on_reflectance(surface));
#else
    return Light(arriving.diffuse * surface.color, vec3(0.0));
#endif
}

Light ambient_light(Surface surface) {
#if defined(SHINE) && !defined(MERGED)  // whose own glow is in its ambient light, and must not be mirrored
    vec3 view = normalize(surface.from_eye);
    vec3 mirrored = reflect(view, surface.normal);
    float grazing = 1.0 - clamp(-dot(view, surface.normal), 0.0, 1.0);
    float gloss = 1.0 - surface.roughness;
    vec3 reflectance = head_on_reflectance(surface);
    reflectance += max(gloss * gloss - reflectance, 0.0) * (grazing * grazing) * (grazing * grazing);
    // A smooth surface mirrors the sky, greyed by its clouds, as far as it sees any;
    // a rough one, whatever is round about.
    float sky = smoothstep(-0.1, 0.3, mirrored.z) * min(surface.ambient.a * 1.6, 1.0) * gloss;
    vec3 seen = mix(surface.ambient.rgb * (1.0 + 0.5 * mirrored.z), mix(clear_sky(mirrored), horizon.ggg, 0.4) * 1.15, sky);
    return Light(surface.ambient.rgb * surface.color * (1.0 - surface.metalness), seen * reflectance);
#else
    return Light(surface.ambient.rgb * surface.color, vec3(0.0));
#endif
}
