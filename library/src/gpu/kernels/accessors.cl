// Raw access to the tensor $ in OpenCL C: the bits of one element, or of an aligned group of four.
#if $_BYTES == 1
typedef uchar $_element;
typedef uchar4 $_group;
#define $_narrow convert_uchar4
#elif $_BYTES == 2
typedef ushort $_element;
typedef ushort4 $_group;
#define $_narrow convert_ushort4
#else
typedef uint $_element;
typedef uint4 $_group;
#define $_narrow
#endif

#if $_WRITTEN
#define $_PARAMETER __global $_element* $_data
#else
#define $_PARAMETER __global const $_element* $_data
#endif

#define $_read(i) ((uint)$_data[i])
#define $_read_group(i) convert_uint4(((__global const $_group*)$_data)[(i) >> 2])
#define $_write_group(i, bits) (((__global $_group*)$_data)[(i) >> 2] = $_narrow(bits))
#define $_add_bits(i, bits) atomic_add($_data + (i), bits)
#define $_write(i, bits, count) $_write_first($_data + (i), bits, count)

FUNCTION void $_write_first(__global $_element* to, uvec4 bits, int count) {
    to[0] = bits.x;
    if (count > 1) to[1] = bits.y;
    if (count > 2) to[2] = bits.z;
    if (count > 3) to[3] = bits.w;
}
