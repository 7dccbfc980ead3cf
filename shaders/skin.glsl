#ifdef JOINTS
uniform mat4 skin[JOINTS];
in vec4 joints;
in vec4 weights;

mat4 skinning() {
    ivec4 joint = ivec4(joints);
#ifdef RIGID
    return skin[joint.x];
#else
    return skin[joint.x] * weights.x + skin[joint.y] * weights.y
         + skin[joint.z] * weights.z + skin[joint.w] * weights.w;
#endif
}
#else
mat4 skinning() {
    return mat4(1.0);
}
#endif
