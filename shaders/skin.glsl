#ifdef JOINTS
in vec4 joints;
in vec4 weights;

// A joint's last row is known, and software would fetch it for each vertex.
#if JOINTS < 256
uniform mat4 skin[JOINTS];

mat4x3 joint_matrix(int joint) {
    return mat4x3(skin[joint]);
}
#else
uniform samplerBuffer skin_columns;  // so many matrices would not fit in a graphics card's uniforms

mat4x3 joint_matrix(int joint) {
    return mat4x3(texelFetch(skin_columns, 4 * joint).xyz, texelFetch(skin_columns, 4 * joint + 1).xyz,
                  texelFetch(skin_columns, 4 * joint + 2).xyz, texelFetch(skin_columns, 4 * joint + 3).xyz);
}
#endif

mat4 skinning() {
    ivec4 joint = ivec4(joints);
#ifdef RIGID
    return mat4(joint_matrix(joint.x));
#else
    return mat4(joint_matrix(joint.x) * weights.x + joint_matrix(joint.y) * weights.y
              + joint_matrix(joint.z) * weights.z + joint_matrix(joint.w) * weights.w);
#endif
}
#else
mat4 skinning() {
    return mat4(1.0);
}
#endif
