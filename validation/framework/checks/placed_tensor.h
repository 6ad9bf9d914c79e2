#pragma once

#include "arm_compute/core/IGpuTensor.h"
#include "validation/framework/fixture.h"

namespace arm_compute::test {

enum class Placement {
    Plain,       ///< Allocated as users do, with no guards: for timing.
    AtEnd,       ///< Dense, with an unmapped page right after its last byte.
    AtStart,     ///< Dense, with an unmapped page right before its first.
    OddView,     ///< Gaps between rows and planes, and nothing aligned past its elements.
    AlignedView, ///< Gaps that keep groups of four elements aligned.
};

/// A tensor of any back end, without memory.
std::unique_ptr<ITensor> describe_tensor(const TensorSpec& spec, DataLayout layout, Backend backend);

/// A tensor with memory. Every byte around its elements holds a pattern: on a GPU that is all the guard there is.
class PlacedTensor {
public:
    PlacedTensor(const TensorSpec& spec, DataLayout layout, Backend backend, Placement placement);
    ~PlacedTensor();
    PlacedTensor(const PlacedTensor&) = delete;
    PlacedTensor& operator=(const PlacedTensor&) = delete;

    ITensor* tensor() const { return tensor_.get(); }
    void write(const Array& values);
    /// Throws Failure if the pattern was disturbed.
    Array read() const;

private:
    void map_pages(Placement placement);
    /// Calls row(bytes, their offset in a dense array) for each row, and gap(bytes, next row) for all around them.
    template <class Row, class Gap>
    void walk(const Row& row, const Gap& gap) const;

    TensorSpec spec_;
    std::unique_ptr<ITensor> tensor_;
    std::span<uint8_t> pages_; ///< With the two unmapped ones.
};

/// For a signal handler: writes which tensor's guard page holds `address`, if any does. Returns the length.
size_t describe_fault(const void* address, std::span<char> text);

} // namespace arm_compute::test
