#pragma once

#include "operators/movement/copy.h"

namespace arm_compute::movement {

/// What a CPU kernel moves in one call: runs of bytes along three axes. x is the destination's fastest.
struct Block {
    const uint8_t* from;
    uint8_t* to;
    size_t run;
    Axis x, y, z;
    uint32_t pattern;
    /// If not null, where each step of x starts in the source, in place of x.from. Only tiles of 4 or more take it.
    const size_t* x_starts;
    UniformQuantizationInfo from_quantization, to_quantization;
};

struct BlockKernel {
    void (*move)(const Block&);
    size_t least_x = 1, least_y = 1; ///< A block cannot be cut smaller than the kernel's tile.
    double cost = 1;                 ///< As a multiple of a plain copy's time.
};

} // namespace arm_compute::movement
