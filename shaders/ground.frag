#version 330
// A height field. All is looked up by place, so coarse ground keeps the shading and the roads of fine.
#pragma include "lighting.glsl"
#pragma include "wet.glsl"

uniform vec2 field;              // metres to a cell, and cells to a texel of light
uniform sampler2D normals;       // at each corner
uniform sampler2D blends;
uniform sampler2D cells;         // its tile; 128 if it is flipped; how much of it the tile covers
#ifdef MAPPED
// Two texels of UVs to a cell, whose first u has twice the tile added. The rest of `cells` counts them from 1.
uniform samplerBuffer mapping;
#endif
uniform sampler2D ground_light;  // from all round, and the share of the sun that is seen
uniform sampler2D variation;
uniform sampler2DArray color_maps;
uniform sampler2DArray normal_maps;
uniform vec4 coats[COATS];       // the way and the rate at which each repeats, and its shade

in vec3 v_from_eye;
in vec3 v_place;

out vec4 o_color;

vec4 at_corners(sampler2D map, vec2 corner) {
    return texture(map, (corner + 0.5) / vec2(textureSize(map, 0)));
}

vec4 of_cell(vec2 corner) {
    return texelFetch(cells, clamp(ivec2(corner), ivec2(0), textureSize(cells, 0) - 1), 0);
}

// The tile that prevails among the four nearest cells, and how much of the ground there is tiled.
int tile_at(vec2 corner, out float cover) {
    vec2 within = fract(corner - 0.5);
    vec4 a = of_cell(corner - 0.5), b = of_cell(corner + vec2(0.5, -0.5));
    vec4 c = of_cell(corner + vec2(-0.5, 0.5)), d = of_cell(corner + 0.5);
    vec4 tiles = vec4(a.r, b.r, c.r, d.r);
    vec4 weights = vec4(a.b, b.b, c.b, d.b) * vec2(1.0 - within.x, within.x).xyxy * vec2(1.0 - within.y, within.y).xxyy;
    vec2 best = vec2(0.0);
    for (int cell = 0; cell < 4; cell++) {
        float votes = dot(weights, vec4(equal(tiles, vec4(tiles[cell]))));
        best = votes > best.y ? vec2(tiles[cell], votes) : best;
    }
    cover = dot(weights, vec4(1.0));
    return int(best.x * 255.0 + 0.5);
}

mat2 axes_of(int coat) {
    vec2 axis = coats[coat].xy;
    return mat2(axis.x, -axis.y, axis.y, axis.x);
}

vec3 color_of(int coat, vec2 place) {
    return texture(color_maps, vec3(axes_of(coat) * place, coat)).rgb * coats[coat].z;
}

// Where this pixel is on a coat, and how that changes with a metre along X and Y.
vec2 uv_on(int coat, out mat2 axes) {
#ifdef MAPPED
    vec2 corner = v_place.xy / field.x, within = fract(corner);
    ivec4 cell = ivec4(of_cell(corner) * 255.0 + 0.5);
    int number = (cell.g & 127) << 8 | cell.a;
    if (number > 0) {
        vec4 low = texelFetch(mapping, 2 * number - 2), high = texelFetch(mapping, 2 * number - 1).zwxy;
        low.x -= 2.0 * float(coat);
        if (abs(low.x - 0.5) < 1.0) {
            vec4 row = mix(low, high, within.y), rise = high - low;
            axes = mat2(row.zw - row.xy, mix(rise.xy, rise.zw, within.x)) / field.x;
            return mix(row.xy, row.zw, within.x);
        }
    }
#endif
    axes = axes_of(coat);
    return axes * v_place.xy;
}

// For a coat that may differ from the next pixel's.
vec3 chosen(sampler2DArray maps, int coat, out mat2 axes) {
    vec2 uv = uv_on(coat, axes);
    return textureGrad(maps, vec3(uv, coat), axes * dFdx(v_place.xy), axes * dFdy(v_place.xy)).rgb;
}

// From above and from both sides, so that a cliff is not smeared.
vec3 wrapped(int coat, vec3 normal) {
    vec3 shares = normal * normal * normal * normal;
    shares *= shares;
    vec3 sum = color_of(coat, v_place.yz) * shares.x + color_of(coat, v_place.xz) * shares.y;
    return (sum + color_of(coat, v_place.xy) * shares.z) / (shares.x + shares.y + shares.z);
}

// From afar a cliff would be one flat colour, so it is given its own cracks again, many times larger.
float crags(int coat) {
    float mean = textureLod(color_maps, vec3(0.0, 0.0, coat), 12.0).g * coats[coat].z;
    return color_of(coat, vec2(v_place.x + v_place.y, v_place.z * 1.5) * 0.14).g / max(mean, 0.01);
}

void main() {
    vec2 corner = v_place.xy / field.x;
    vec3 normal = normalize(at_corners(normals, corner).xyz * 2.0 - 1.0);
    float grain = texture(variation, v_place.xy / 6.1).r - 0.5;
    float broad = texture(variation, v_place.xy / 71.0).r - 0.5;

    // The same texture, larger and askew, hides its repeat.
    vec3 color = mix(color_of(0, v_place.xy), color_of(0, mat2(0.3, 0.2, -0.2, 0.3) * v_place.xy), 0.3);
    color *= 1.0 + broad * vec3(0.55, 0.3, 0.1);
    vec4 shares = at_corners(blends, corner);
    int top = 0;
    for (int coat = 1; coat <= BLENDS; coat++) {
        vec3 over = coat == BLENDS ? wrapped(coat, normal) * crags(coat) : color_of(coat, v_place.xy);
        float share = smoothstep(0.3, 0.7, shares[coat - 1] + clamp(grain + over.g - color.g, -0.3, 0.3));
        color = mix(color, over, share);
        top = share > 0.5 ? coat : top;
    }
    float cover;
    int tile = tile_at(corner + clamp(vec2(grain, color.g * 4.0 - 1.4), -0.5, 0.5) * 0.2, cover);
    mat2 axes;
    vec3 laid = chosen(color_maps, tile, axes) * coats[tile].z;
    cover = smoothstep(0.35, 0.65, cover + clamp(0.7 * grain + 1.5 * (laid.g - color.g) - 0.1, -0.3, 0.3));
    color = mix(color, laid, cover);

    Surface surface;
    surface.from_eye = v_from_eye;
    surface.flat_normal = surface.normal = normal * (of_cell(corner).g > 0.5 ? -1.0 : 1.0);
#ifdef NORMAL_MAP
    top = cover > 0.5 ? tile : top;
    vec2 slope = chosen(normal_maps, top, axes).xy * 2.0 - 1.0;
    slope = slope * axes / max(length(axes[0]), 1e-6);
    surface.normal = normalize(surface.normal + vec3(slope, 0.0) * smoothstep(0.3, 0.7, normal.z));
#endif
    surface.color = linear(color) * (1.0 + 0.35 * broad + 0.25 * grain);
    surface.roughness = 1.0;
    surface.metalness = 0.0;
    surface.ambient = at_corners(ground_light, corner / field.y);
    surface.ambient.rgb *= 1.0 + 0.8 * (dot(surface.normal, surface.flat_normal) - 1.0);

#ifdef RAIN
    Wetness wetness = soak(surface, variation);
    Light light = light_on(surface);
    gloss(light, surface, wetness);
    vec3 shown = light.diffuse + light.specular;
#else
    vec3 shown = light_on(surface).diffuse;
#endif
    o_color = vec4(mix(shown, fog_color, fog_share(length(v_from_eye))), 1.0);
}
