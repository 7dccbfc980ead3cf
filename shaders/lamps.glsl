// The level's lamps, per pixel. A grid says which of them reach each place, and each has a map of how
// far it sees, so none shines through a wall. mozu/level/scenery/lamps.py makes both.
#pragma include "reflection.glsl"

float falloff(float distance, float reach) {
    float near = distance * distance / (reach * reach);
    float window = max(1.0 - near * near, 0.0);
    return window * window * 10.0 / (distance * distance + 3.0);
}

#ifdef LAMPS
uniform samplerBuffer lamps;        // three rows each: place, reach; colour, cos(outer); direction, cos(inner)
uniform isamplerBuffer lamp_lists;  // where each cell's list begins, and then the lists
uniform vec4 lamp_grid;             // its least corner, and the size of a cell
uniform vec3 lamp_cells;
uniform sampler2DShadow lamp_shadows;
uniform vec3 lamp_maps;             // texels along one map; how many maps there are across and up

float lamp_sees(int lamp, vec3 way, float reach) {
    vec2 folded = way.xy / (abs(way.x) + abs(way.y) + abs(way.z));
    if (way.z > 0.0) {
        folded = (1.0 - abs(folded.yx)) * (step(0.0, folded) * 2.0 - 1.0);
    }
    float texel = 1.0 / lamp_maps.x;
    float row = floor((float(lamp) + 0.5) / lamp_maps.y);
    vec2 tile = vec2(float(lamp) - row * lamp_maps.y, row);
    vec2 uv = (tile + clamp(folded * 0.5 + 0.5, texel, 1.0 - texel)) / lamp_maps.yz;
    float depth = (length(way) - 0.02) / reach;
#ifdef DETAIL
    vec2 near = 0.5 * texel / lamp_maps.yz;
    return 0.25 * (texture(lamp_shadows, vec3(uv - near, depth))
                 + texture(lamp_shadows, vec3(uv + near, depth))
                 + texture(lamp_shadows, vec3(uv + vec2(near.x, -near.y), depth))
                 + texture(lamp_shadows, vec3(uv - vec2(near.x, -near.y), depth)));
#else
    return texture(lamp_shadows, vec3(uv, depth));
#endif
}

void add_lamps(inout Light light, Surface surface) {
    vec3 place = eye.xyz + surface.from_eye;
    vec3 cell = floor((place - lamp_grid.xyz) / lamp_grid.w);
    if (any(lessThan(cell, vec3(0.0))) || any(greaterThanEqual(cell, lamp_cells))) return;
    int list = int((cell.z * lamp_cells.y + cell.y) * lamp_cells.x + cell.x);
    int end = texelFetch(lamp_lists, list + 1).r;
    for (int entry = texelFetch(lamp_lists, list).r; entry < end; entry++) {
        int lamp = texelFetch(lamp_lists, entry).r;
        vec4 source = texelFetch(lamps, 3 * lamp);
        vec4 color = texelFetch(lamps, 3 * lamp + 1);
        vec4 aim = texelFetch(lamps, 3 * lamp + 2);
        vec3 way = place - source.xyz;
        float distance = max(length(way), 1e-3);
        float facing = -dot(surface.flat_normal, way) / distance;
        float strength = falloff(distance, source.w) * smoothstep(color.w, aim.w, dot(way, aim.xyz) / distance);
        float lift = distance * 7.5 / lamp_maps.x * sqrt(max(1.0 - facing * facing, 0.05));
        strength *= clamp(facing * 12.0, 0.0, 1.0) * lamp_sees(lamp, way + surface.flat_normal * lift, source.w);
        add_light(light, surface, -way / distance, color.rgb * strength);
    }
}
#else
void add_lamps(inout Light light, Surface surface) {}
#endif
