// The level's lamps and its flashes, per pixel. Lists say which lamps reach each place, and each has a map
// of how far it sees, so none shines through a wall. mozu/client/render/lights.py gives them all.
#pragma include "reflection.glsl"

const int BY_PLACE = -1;  // for a surface that has no list of its own

const float BULB = 3.0, REFLECTOR = 45.0;  // square metres; a beam is far less bright close by than a bulb would be

float falloff(float distance, float reach, float softness) {
    float near = distance / reach;
    float window = max(1.0 - (near * near) * (near * near), 0.0);
    return window * window * 10.0 / (distance * distance + softness);
}

uniform vec4 beam_place;  // of the first beam, from the eye; and the tangent of half its cone
uniform vec3 beam_way;
uniform samplerBuffer beam_map;  // the metres that it gets in each texel, and in three beside it

const float BEAM_MAP_SIZE = 72.0;

float beam_sees(Surface surface) {
    vec3 way = surface.from_eye - beam_place.xyz;
    way += surface.flat_normal * (dot(way, beam_way) * beam_place.w * (3.5 / BEAM_MAP_SIZE));
    vec3 right = normalize(vec3(beam_way.y + 1e-5, -beam_way.x, 0.0));
    vec2 across = vec2(dot(way, right), dot(way, cross(right, beam_way))) / max(dot(way, beam_way) * beam_place.w, 1e-4);
    vec2 texel = clamp((across * 0.5 + 0.5) * BEAM_MAP_SIZE - 0.5, 0.0, BEAM_MAP_SIZE - 1.001);
    vec4 seen = step(length(way) - 0.03, texelFetch(beam_map, int(texel.y) * int(BEAM_MAP_SIZE) + int(texel.x)));
    vec2 within = fract(texel), rows = mix(seen.xz, seen.yw, within.x);
    return mix(rows.x, rows.y, within.y);
}

#ifdef BAKED
uniform vec4 flash_place;  // from the eye, and the reach
uniform vec3 flash_color;
uniform vec4 beam_color;  // and its reach

// The lamps are in the lightmap. This leaves the strongest flash and the first beam, with no shine.
void add_lamps(inout Light light, Surface surface, int list) {
    vec3 way = flash_place.xyz - surface.from_eye;
    float distance = max(length(way), 1e-3);
#ifdef SPECK
    surface.normal = way / distance;
#endif
    light.diffuse += flash_color * (falloff(distance, flash_place.w, BULB) * max(dot(way, surface.normal), 0.0) / distance);
    way = beam_place.xyz - surface.from_eye;
    distance = max(length(way), 1e-3);
#ifdef SPECK
    surface.normal = way / distance;
#endif
    vec2 edges = inversesqrt(1.0 + beam_place.w * beam_place.w * vec2(1.0, 0.0625));  // its cone and its core
    float strength = smoothstep(edges.x, edges.y, -dot(way, beam_way) / distance);
    strength *= strength * beam_sees(surface);
    strength *= falloff(distance, beam_color.w, REFLECTOR) * max(dot(way, surface.normal), 0.0) / distance;
    light.diffuse += beam_color.rgb * strength;
}
#else
// Three rows each: place, reach; colour, cos(outer); direction, cos(inner). Beams, then flashes, count down from lamp 0.
// The direction and the cosines are multiplied by the size of the lamp's bulb.
uniform samplerBuffer lamps;
uniform int flash_count;

const int MOST_FLASHES = 7;

#ifdef LAMPS
uniform isamplerBuffer lamp_lists;    // where each list begins, and then the lists
uniform vec4 lamp_grid;               // its least corner, and the size of a cell
uniform vec3 lamp_cells;
uniform isamplerBuffer lamp_shadows;  // each texel has ten bits of its own, and of its neighbours across
uniform float lamp_map_size;

const ivec3 PLACES = ivec3(1, 1 << 10, 1 << 20);

// The share of three by three texels that the lamp sees beyond. They hold the root of a share of its reach.
float lamp_sees(int lamp, vec3 way, float reach) {
    vec2 folded = way.xy / (abs(way.x) + abs(way.y) + abs(way.z));
    folded = way.z > 0.0 ? (1.0 - abs(folded.yx)) * (step(0.0, folded) * 2.0 - 1.0) : folded;
    vec2 texel = clamp((folded * 0.5 + 0.5) * lamp_map_size, 1.0, lamp_map_size - 1.001);
    vec2 within = fract(texel);
    int size = int(lamp_map_size);
    int middle = (lamp * size + int(texel.y)) * size + int(texel.x);
    ivec3 depth = int(sqrt(clamp((length(way) - 0.02) / reach, 0.0, 1.0)) * 1023.0) * PLACES;
    vec3 weights = vec3(1.0 - within.y, 1.0, within.y);
    vec3 seen = vec3(0.0);
    for (int row = 0; row < 3; row++) {
        ivec3 depths = texelFetch(lamp_shadows, middle + (row - 1) * size).r & (1023 * PLACES);
        seen += weights[row] * vec3(greaterThan(depths, depth));
    }
    return 0.25 * dot(seen, vec3(1.0 - within.x, 1.0, within.x));
}

float lamp_shade(int lamp, vec3 way, float reach, vec3 normal) {
    float distance = max(length(way), 1e-3);
    float facing = dot(normal, way * (-1.0 / distance));
    float lift = distance * (7.5 / lamp_map_size) * sqrt(max(1.0 - facing * facing, 0.05));
    return clamp(facing * 12.0, 0.0, 1.0) * lamp_sees(lamp, way + normal * lift, reach);
}

// The first entry of a list, and the one after its last.
ivec2 lamp_span(vec3 place, int list) {
    vec3 cell = floor((place - lamp_grid.xyz) / lamp_grid.w);
    if (cell != clamp(cell, vec3(0.0), lamp_cells - 1.0)) return ivec2(0);
    list = list == BY_PLACE ? int((cell.z * lamp_cells.y + cell.y) * lamp_cells.x + cell.x) : list;
    return ivec2(texelFetch(lamp_lists, list).r, texelFetch(lamp_lists, list + 1).r);
}

int lamp_at(int entry) {
    return texelFetch(lamp_lists, entry).r;
}
#else
float lamp_shade(int lamp, vec3 way, float reach, vec3 normal) {
    return 1.0;
}

ivec2 lamp_span(vec3 place, int list) {
    return ivec2(0);
}

int lamp_at(int entry) {
    return 0;
}
#endif

void add_lamp(inout Light light, Surface surface, vec3 place, int lamp, float beam_seen) {
    int row = 3 * (lamp + MOST_FLASHES);
    vec4 source = texelFetch(lamps, row), color = texelFetch(lamps, row + 1), aim = texelFetch(lamps, row + 2);
    vec3 way = place - source.xyz;
    float distance = max(length(way), 1e-3);
    vec3 towards = way * (-1.0 / distance);
#ifdef SPECK  // a drop faces every way
    surface.normal = surface.flat_normal = towards;
#endif
    bool is_beam = lamp < 0 && color.w > -1.0;
    float within = smoothstep(color.w, aim.w, -dot(towards, aim.xyz));
    float strength = falloff(distance, source.w, is_beam ? REFLECTOR : BULB * dot(aim.xyz, aim.xyz)) * within * (is_beam ? within : 1.0);
    strength *= lamp >= 0 ? lamp_shade(lamp, way, source.w, surface.flat_normal) : is_beam && lamp == -1 ? beam_seen : 1.0;
    add_light(light, surface, towards, color.rgb * strength);
}

void add_lamps(inout Light light, Surface surface, int list) {
    vec3 place = eye.xyz + surface.from_eye;
    ivec2 span = lamp_span(place, list);
    int entry = span.x - flash_count;
    if (entry == span.y) return;
    float beam_seen = beam_sees(surface);
    do {
        add_lamp(light, surface, place, entry < span.x ? entry - span.x : lamp_at(entry), beam_seen);
    } while (++entry < span.y);
}
#endif
