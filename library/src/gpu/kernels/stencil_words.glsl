// What stencil.kernel needs of GLSL ES beyond the prelude.
#define UVEC2 uvec2
#define AT_MOST lessThanEqual
// A tensor's memory as an array of one, two or four words: the type that its accessors declare it with.
#define WORDS_OF(data, Type) data
// The rows stay in registers only if their loops are unrolled. Other compilers ignore this.
#pragma optionNV(unroll all)
