#ifdef JOINTS
uniform mat4 skin[JOINTS];
in vec4 joints;
in vec4 weights;

// A joint's last row is known, and software would fetch it for each vertex.
mat4 skinning() {
    ivec4 joint = ivec4(joints);
#ifdef RIGID
    return mat4(mat4x3(skin[joint.x]));
#else
    return mat4(mat4x3(skin[joint.x]) * weights.x + mat4x3(skin[joint.y]) * weights.y
              + mat4x3(skin[joint.z]) * weights.z + mat4x3(skin[joint.w]) * weights.w);
#endif
}
#else
mat4 skinning() {
    return mat4(1.0);
}
#endif
