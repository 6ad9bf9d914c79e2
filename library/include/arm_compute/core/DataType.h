#pragma once

namespace arm_compute {

enum class DataType {
    UNKNOWN,
    U8,
    S8,
    U16,
    S16,
    U32,
    S32,
    U64,
    S64,
    F16,
    F32,
    F64,
    QASYMM8,            ///< uint8_t, with a scale and an offset.
    QASYMM8_SIGNED,     ///< The same in int8_t.
    QSYMM8_PER_CHANNEL, ///< Weights in int8_t, with a scale for each output channel.
    QS8,                ///< int8_t times 2^-fixed_point_position.
    QS16,               ///< The same in int16_t.
};

enum class DataLayout { UNKNOWN, NCHW, NHWC };
enum class DataLayoutDimension { CHANNEL, HEIGHT, WIDTH, BATCHES };

} // namespace arm_compute
