// What stencil.kernel needs of OpenCL C beyond the prelude.
#define uvec2 uint2
#define UVEC2 (uint2)
#define AT_MOST(a, b) ((a) <= (b))
// A tensor's memory as an array of one, two or four words.
#define WORDS_OF(data, Type) ((__global Type*)data)
