// The common kernel language, in GLSL ES.
precision highp float;
precision highp int;
layout(local_size_x = GROUP_SIZE) in;
layout(location = 0) uniform ivec4 arguments[ARGUMENT_VECTORS];

#define ARGUMENT(vector, lane) arguments[vector].lane
#define KERNEL void main()
#define GROUP_INDEX int(gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x)
#define LOCAL_INDEX int(gl_LocalInvocationID.x)
#define FUNCTION
#define UNROLL

#define SHARED shared
#define SHARED_AT_FILE_SCOPE(arrays) arrays
#define SHARED_IN_KERNEL(arrays)
#define SHARED_QUADS(name, count) shared float name[4 * (count)]
#define QUAD_OF(name, i) vec4(name[4 * (i)], name[4 * (i) + 1], name[4 * (i) + 2], name[4 * (i) + 3])
#define FLOAT_OF(name, i) name[i]
#define SHARED_ATOMIC_ADD atomicAdd
#define BARRIER() memoryBarrierShared(); barrier()

#define VEC4 vec4
#define IVEC4 ivec4
#define UVEC4 uvec4
#define TO_INT int
#define TO_UINT uint
#define TO_FLOAT float
#define TO_IVEC4 ivec4
#define TO_UVEC4 uvec4
#define float_from_bits intBitsToFloat
#define vec4_from_bits uintBitsToFloat
#define bits_of_vec4 floatBitsToUint
#define ivec4_from_bits ivec4
#define bits_of_ivec4 uvec4
#define TO_VEC4 vec4
#define int_abs abs
#define float_abs abs
#define round_even roundEven

#define LESS lessThan
#define SELECT(condition, if_true, if_false) mix(if_false, if_true, condition)

ivec4 mul_hi(ivec4 a, ivec4 b) {
    ivec4 high, low;
    imulExtended(a, b, high, low);
    return high;
}

uvec4 high_product(uvec4 a, uvec4 b) {
    uvec4 high, low;
    umulExtended(a, b, high, low);
    return high;
}

vec4 decode_F16(uvec4 bits) {
    return vec4(unpackHalf2x16(bits.x | bits.y << 16), unpackHalf2x16(bits.z | bits.w << 16));
}

// packHalf2x16 may truncate, so this rounds to nearest even by hand.
uvec4 encode_F16(vec4 value) {
    uvec4 bits = floatBitsToUint(value), size = bits & 0x7FFFFFFFu;
    uvec4 normal = min((size - 0x38000000u + 0xFFFu + (size >> 13 & 1u)) >> 13, 0x7C00u);
    uvec4 subnormal = uvec4(roundEven(min(abs(value), 1.0) * 16777216.0));
    uvec4 result = mix(normal, subnormal, lessThan(size, uvec4(0x38800000u)));
    return mix(result, uvec4(0x7E00u), greaterThan(size, uvec4(0x7F800000u))) | (bits >> 16 & 0x8000u);
}
