// In place of skin.glsl, for one of many that are drawn in one call. mozu/client/render/batches.py lays them out.
uniform samplerBuffer batch_texels;
uniform vec2 batch_run;  // the first member's first texel, and how many each has

vec4 own_texel(int number) {
    return texelFetch(batch_texels, int(batch_run.x) + gl_InstanceID * int(batch_run.y) + number);
}

// Its rows. Number 0 is the model's own, and the joints' follow.
mat3x4 own_matrix(int number) {
    return mat3x4(own_texel(5 + 3 * number), own_texel(6 + 3 * number), own_texel(7 + 3 * number));
}

#ifdef JOINTS
in vec4 joints;
in vec4 weights;
#endif

// Into the world.
mat4 skinning() {
#ifndef JOINTS
    mat3x4 rows = own_matrix(0);
#elif defined(RIGID)
    mat3x4 rows = own_matrix(int(joints.x) + 1);
#else
    ivec4 number = ivec4(joints) + 1;
    mat3x4 rows = own_matrix(number.x) * weights.x + own_matrix(number.y) * weights.y
                + own_matrix(number.z) * weights.z + own_matrix(number.w) * weights.w;
#endif
    return mat4(transpose(rows));
}
