// Ripples, and the picture of what water mirrors, which mozu/client/render/mirror.py draws.
#pragma include "frame.glsl"

uniform sampler2D ripples;
uniform sampler2D mirror_map;  // premultiplied, and clear where there is sky
// From a way to the picture: across, up and depth. In w: the water's height from the eye,
// how much of the picture to show, and a scope's power.
uniform vec4 mirror[3];

vec2 ripple(vec2 place, float size, vec2 drift) {
    return texture(ripples, (place + drift * eye.w) / size).xy * 2.0 - 1.0;
}

vec3 rippled(vec2 place, float steepness) {
    vec2 slope = ripple(place, 3.1, vec2(0.11, 0.05)) + ripple(place, 7.3, vec2(-0.13, 0.17));
    return normalize(vec3((slope + ripple(place, 23.0, vec2(0.2, -0.1))) * steepness, 1.0));
}

// Fresnel's share, and rather more from above, where the true 2% would show nothing on a screen.
float water_reflectance(float grazing) {
    return 0.1 + 0.83 * grazing * grazing * grazing * grazing;
}

// How far the picture holds for this point: it is of one level of water.
float mirror_share(vec3 from_eye) {
    return mirror[1].w * (1.0 - smoothstep(0.06, 0.2, abs(from_eye.z - mirror[0].w)));
}

vec4 mirror_at(vec3 way) {
    vec2 place = vec2(dot(way, mirror[0].xyz), dot(way, mirror[1].xyz)) / max(dot(way, mirror[2].xyz), 1e-3);
    vec2 close = place * mirror[2].w * vec2(length(mirror[1].xyz) / length(mirror[0].xyz), 1.0);
    place = clamp(place, -0.995, 0.995);
    if (mirror[2].w > 1.0) {  // the view is in the left half, and its middle is magnified in the right
        bool is_close = max(abs(close.x), abs(close.y)) < 0.98;
        place = is_close ? vec2(close.x * 0.5 + 0.5, close.y) : vec2(place.x * 0.5 - 0.5, place.y);
    }
    // A texel low, for the next one up at a far shore is from under the land.
    return textureLod(mirror_map, place * 0.5 + 0.5 - vec2(0.0, 1.0 / float(textureSize(mirror_map, 0).y)), 0.0);
}

// What the water at this point mirrors. `streak` is for ripples too fine to be seen, which draw it out.
vec4 mirrored_world(vec3 from_eye, vec3 normal, float streak) {
    vec3 view = normalize(from_eye);
    // Far off it sways less, or it would come loose from the shore.
    float low = min(abs(view.z), 0.25);
    vec3 way = view + (reflect(view, normal) * vec3(1.0, 1.0, -1.0) - view) * vec3(0.3, 0.3, 0.05 + low);
    way += vec3(-view.y, view.x, 0.0) * dot(normal.xy, vec2(-view.y, view.x)) * (0.015 + 0.25 * low);
    way = normalize(way);
    way.z = view.z - 0.7 * abs(way.z - view.z);  // never up, which at a far shore is under the land
    vec4 seen = 0.5 * (mirror_at(way) + mirror_at(way - vec3(0.0, 0.0, 2.0 * streak * low)));
    float share = mirror_share(from_eye);
    return share > 0.0 ? seen * share : vec4(0.0);
}
