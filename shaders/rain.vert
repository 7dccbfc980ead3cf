#version 330
// A streak of rain, or with SPLASH the splash of one. Each keeps to a box round the eye, and is lit as a whole.
#pragma include "fog.glsl"
#pragma include "lamps.glsl"
#pragma include "rain.glsl"

uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ProjectionMatrix;
uniform float lines;  // of pixels
uniform vec3 lamplight;  // at the eye, which stands for the lamps that are only baked

in vec4 p3d_Vertex;  // its place in its box, from 0 to 1
in vec2 corner;      // across, from -1 to 1; and up, from 0 to 1
in vec2 box;         // the metres across it; and a lot, from 0 to 1

out vec3 v_corner;  // and a splash's age, from 0 to 1
out vec4 v_color;

const vec3 FALL = vec3(0.9, 0.5, -9.0);  // metres a second
const float SHUTTER = 0.035, WIDTH = 0.0022;  // seconds and metres, which make a streak of a drop

vec3 light_in(vec3 from_eye) {
    const vec3 UP = vec3(0.0, 0.0, 1.0);
    Light light = Light(vec3(0.0), vec3(0.0));
    add_lamps(light, Surface(from_eye, UP, UP, vec3(1.0), 1.0, 0.0, vec4(0.0)), BY_PLACE);
#ifdef BAKED
    light.diffuse += lamplight / (1.0 + 0.01 * dot(from_eye, from_eye)) + 0.06;
#endif
    return (zenith + horizon) * 1.25 + 0.012 + 0.8 * light.diffuse / (1.0 + 0.15 * light.diffuse.g);
}

void main() {
    vec3 at = vec3(0.0), along = vec3(0.0);
    float width = 0.0, opacity = 0.0, age = 0.0;
#if defined(RAIN) && defined(SPLASH)
    float time = eye.w * 4.5 + box.y;
    vec3 lots = lots_of(p3d_Vertex.xyz * 911.0 + mod(floor(time), 997.0));
    at.xy = (fract(lots.xy - eye.xy / box.x) - 0.5) * box.x;
    vec4 weights, heights = landing_heights(eye.xy + at.xy, weights);
    at.z = dot(heights, weights) - eye.z;
    float size = (0.018 + 0.04 * lots.z * lots.z) * (0.8 + 0.02 * box.x);
    bool is_even = all(lessThan(abs(heights - heights.wxyz), vec4(0.2)));  // or it would hang beside an edge
    age = fract(time), along = vec3(0.0, 0.0, 1.4 * size), width = size, opacity = 0.3 * float(is_even);
#elif defined(RAIN)
    vec3 fall = FALL * vec3(0.7 + 0.6 * p3d_Vertex.yx, 0.85 + 0.3 * box.y), size = box.x * vec3(1.0, 1.0, 0.6);
    at = (fract(p3d_Vertex.xyz + (fall * eye.w - eye.xyz) / size) - 0.5) * size;
    along = -fall * SHUTTER * (0.75 + 0.035 * length(at));
    vec4 weights, heights = landing_heights(eye.xy + at.xy, weights);
    float lowest = max(max(heights.x, heights.y), max(heights.z, heights.w));
    opacity = step(lowest, eye.z + at.z + 0.2 * along.z) * (0.08 + 0.3 * box.y * box.y * box.y);
#ifndef DETAIL
    opacity *= 1.6;  // there are fewer
#endif
    opacity *= 1.0 - smoothstep(0.4, 0.5, abs(at.z) / size.z);
    width = WIDTH * (0.6 + 0.2 * length(at));  // a far one stands for many
#endif
    float distance = length(at), pixel = 2.0 * distance / (lines * length(p3d_ProjectionMatrix[1].xy + p3d_ProjectionMatrix[2].xy));
    float drawn = max(width, 0.8 * pixel);  // never so thin that it would break up, but fainter
    opacity *= max(width / drawn, 0.4) * smoothstep(0.35, 1.0, distance) * (1.0 - smoothstep(0.4, 0.5, length(at.xy) / box.x));
    vec3 across = normalize(cross(along, at) + 1e-9) * drawn;

    vec3 place = at + (across * corner.x + along * corner.y) * float(opacity > 0.004);
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(place, 1.0);
    v_corner = vec3(corner, age);
    v_color = vec4(opacity > 0.004 ? light_in(at + vec3(0.0, 0.0, 0.05)) : vec3(0.0), 0.6) * opacity * (1.0 - fog_share(distance));
}
