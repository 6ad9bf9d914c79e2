// Raw access to the tensor $ in GLSL ES, where bytes and halves are packed into 32-bit words.
#if $_WRITTEN
#define $_ACCESS
#else
#define $_ACCESS readonly
#endif
#if !$_ALIGNED || $_BYTES == 1
#define $_UNIT uint
#elif $_BYTES == 2
#define $_UNIT uvec2
#else
#define $_UNIT uvec4
#endif
layout(std430, binding = $_BINDING) $_ACCESS buffer $_block { $_UNIT $_data[]; };

#if $_ALIGNED
uvec4 $_read_group(int i) {
    $_UNIT unit = $_data[i >> 2];
#if $_BYTES == 1
    return uvec4(unit) >> uvec4(0, 8, 16, 24) & 0xFFu;
#elif $_BYTES == 2
    return unit.xxyy >> uvec4(0, 16, 0, 16) & 0xFFFFu;
#else
    return unit;
#endif
}

uint $_read(int i) { return $_read_group(i)[i & 3]; }

#if $_WRITTEN
void $_write_group(int i, uvec4 bits) {
#if $_BYTES == 1
    $_data[i >> 2] = bits.x | bits.y << 8 | bits.z << 16 | bits.w << 24;
#elif $_BYTES == 2
    $_data[i >> 2] = bits.xz | bits.yw << 16;
#else
    $_data[i >> 2] = bits;
#endif
}

#define $_write(i, bits, count) $_write_group(i, mix($_read_group(i), bits, lessThan(ivec4(0, 1, 2, 3), ivec4(count))))
#endif

#elif $_BYTES == 4
uint $_read(int i) { return $_data[i]; }
#define $_add_bits(i, bits) atomicAdd($_data[i], bits)

#if $_WRITTEN
void $_write(int i, uvec4 bits, int count) {
    $_data[i] = bits.x;
    if (count > 1) $_data[i + 1] = bits.y;
    if (count > 2) $_data[i + 2] = bits.z;
    if (count > 3) $_data[i + 3] = bits.w;
}
#endif

#else
uint $_read(int i) {
    int at = i * $_BYTES;
    return bitfieldExtract($_data[at >> 2], (at & 3) * 8, $_BYTES * 8);
}

#if $_WRITTEN
// A word that also holds a neighbour's bytes, or bytes outside the tensor, is changed atomically.
void $_write_word(int word, uint bits, uint mask) {
    if (mask == 0xFFFFFFFFu) {
        $_data[word] = bits;
    } else if (mask != 0u) {
        atomicAnd($_data[word], ~mask);
        atomicOr($_data[word], bits & mask);
    }
}

void $_write(int i, uvec4 bits, int count) {
    int at = i * $_BYTES, up = (at & 3) * 8;
    uvec4 ones = mix(uvec4(0), uvec4((1 << $_BYTES * 8) - 1), lessThan(ivec4(0, 1, 2, 3), ivec4(count)));
#if $_BYTES == 1
    uvec2 words = uvec2(bits.x | bits.y << 8 | bits.z << 16 | bits.w << 24, 0);
    uvec2 masks = uvec2(ones.x | ones.y << 8 | ones.z << 16 | ones.w << 24, 0);
#else
    uvec2 words = bits.xz | bits.yw << 16, masks = ones.xz | ones.yw << 16;
#endif
    // Shifting down in two steps keeps the count under 32.
    uvec2 carried_words = words >> 8 >> (24 - up), carried_masks = masks >> 8 >> (24 - up);
    $_write_word(at >> 2, words.x << up, masks.x << up);
    $_write_word((at >> 2) + 1, words.y << up | carried_words.x, masks.y << up | carried_masks.x);
#if $_BYTES == 2
    $_write_word((at >> 2) + 2, carried_words.y, carried_masks.y);
#endif
}
#endif
#endif
