#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace arm_compute::geometry {

/// Picks any elements out of a row with shuffles, which are several times quicker than a hardware gather.
/// Each vector of the result is the OR of a few passes. A pass loads one vector from the row, deals its 32-bit words
/// to the 16-byte blocks that need them, and shuffles bytes within each block.
struct GatherTable {
    /// `elements` index a row of `row_length`; a negative one picks `constant`, whose size is that of an element.
    GatherTable(std::span<const int64_t> elements, size_t row_length, std::span<const uint8_t> constant,
                size_t vector_bytes);

    size_t row_bytes, passes = 1;
    std::vector<size_t> offsets;        ///< Per vector and pass: where to load.
    std::shared_ptr<uint8_t> shuffles;  ///< Per vector and pass: a vector of word indices, and one of byte indices.
    std::shared_ptr<uint8_t> constants; ///< Per vector; null if no element is negative.
};

} // namespace arm_compute::geometry
