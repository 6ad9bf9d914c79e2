// The common kernel language, in OpenCL C. It borrows GLSL's type names.
typedef float4 vec4;
typedef int4 ivec4;
typedef uint4 uvec4;
typedef struct { int values[4 * ARGUMENT_VECTORS]; } Arguments;

enum { lane_x, lane_y, lane_z, lane_w };
#define ARGUMENT(vector, lane) arguments.values[4 * vector + lane_##lane]
#define KERNEL __kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void entry(PARAMETERS)
#define GROUP_INDEX ((int)(get_group_id(1) * get_num_groups(0) + get_group_id(0)))
#define LOCAL_INDEX ((int)get_local_id(0))
#define FUNCTION static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll")

// Shared arrays are declared once, by defining SHARED_ARRAYS; each language wants them in a different scope.
#define SHARED __local
#define SHARED_AT_FILE_SCOPE(arrays)
#define SHARED_IN_KERNEL(arrays) arrays
// Floats that are written singly and read in fours. Each language gets the form that its compilers make the most of.
#define SHARED_QUADS(name, count) __local float4 name[count]
#define QUAD_OF(name, i) name[i]
#define FLOAT_OF(name, i) ((__local float*)name)[i]
#define SHARED_ATOMIC_ADD(variable, value) atomic_add(&(variable), value)
#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE)

#define VEC4 (float4)
#define IVEC4 (int4)
#define UVEC4 (uint4)
#define TO_INT (int)
#define TO_UINT (uint)
#define TO_FLOAT (float)
#define TO_IVEC4 convert_int4
#define TO_UVEC4 convert_uint4
#define float_from_bits as_float
#define vec4_from_bits as_float4
#define bits_of_vec4 as_uint4
#define ivec4_from_bits as_int4
#define bits_of_ivec4 as_uint4
#define TO_VEC4 convert_float4
#define int_abs(x) max(x, -(x))
#define float_abs fabs
#define round_even rint
#define high_product mul_hi

#define LESS(a, b) ((a) < (b))
#define SELECT(condition, if_true, if_false) select(if_false, if_true, condition)

FUNCTION vec4 decode_F16(uvec4 bits) {
    ushort4 halves = convert_ushort4(bits);
    return vload_half4(0, (const half*)&halves);
}

FUNCTION uvec4 encode_F16(vec4 value) {
    ushort4 halves;
    vstore_half4_rte(value, 0, (half*)&halves);
    return convert_uint4(halves);
}
