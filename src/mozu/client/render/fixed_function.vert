#version 150
// Fixed function's vertex stage, as far as the game uses it. See fixed_function.py.

const int LIGHTS = 5;  // a model's own, and the flashes

uniform mat4 p3d_ModelViewMatrix;
uniform mat4 p3d_ProjectionMatrix;
uniform mat3 p3d_NormalMatrix;
uniform mat4 p3d_TextureMatrix[2];
uniform vec4 p3d_ColorScale;
uniform struct {
    vec4 diffuse;
} p3d_Material;
uniform struct {
    vec4 ambient;  // white while lighting is off
} p3d_LightModel;
uniform struct {
    vec4 color;
    vec4 position;
    vec3 attenuation;
    vec3 spotDirection;
    float spotExponent;
    float spotCosCutoff;
} p3d_LightSource[LIGHTS];

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 p3d_Color;
in vec2 p3d_MultiTexCoord0;

out vec4 v_color;
out vec4 v_uvs;
out float v_depth;

void main() {
    vec4 in_view = p3d_ModelViewMatrix * p3d_Vertex;
    vec3 normal = p3d_NormalMatrix * p3d_Normal;
    normal /= max(length(normal), 1e-6);
    vec3 light = p3d_LightModel.ambient.rgb;
    for (int i = 0; i < LIGHTS; i++) {
        vec3 way = p3d_LightSource[i].position.xyz - in_view.xyz * p3d_LightSource[i].position.w;
        float reach = max(length(way), 1e-6);
        float fading = max(dot(p3d_LightSource[i].attenuation, vec3(1.0, reach, reach * reach)), 1.0);
        float within = -dot(way / reach, p3d_LightSource[i].spotDirection);
        float cone = step(p3d_LightSource[i].spotCosCutoff, within) * pow(max(within, 1e-6), p3d_LightSource[i].spotExponent);
        fading /= p3d_LightSource[i].spotCosCutoff > 0.0 ? max(cone, 1e-6) : 1.0;
        light += p3d_Material.diffuse.rgb * p3d_LightSource[i].color.rgb * max(dot(normal, way / reach), 0.0) / fading;
    }
    vec4 uv = vec4(p3d_MultiTexCoord0, 0.0, 1.0);
    gl_Position = p3d_ProjectionMatrix * in_view;
    v_color = clamp(p3d_Color * p3d_ColorScale * vec4(light, 1.0), 0.0, 1.0);
    v_uvs = vec4((p3d_TextureMatrix[0] * uv).xy, (p3d_TextureMatrix[1] * uv).xy);
    v_depth = -in_view.z;
}
