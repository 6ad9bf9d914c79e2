#pragma once

#include "arm_compute/core/ITensor.h"
#include "arm_compute/runtime/TensorAllocator.h"

namespace arm_compute {

/// A tensor in host memory.
class Tensor : public ITensor {
public:
    TensorAllocator* allocator() { return &allocator_; }
    ITensorInfo* info() const override { return &allocator_.info(); }
    ITensorInfo* info() override { return &allocator_.info(); }
    uint8_t* buffer() const override { return allocator_.data(); }

private:
    TensorAllocator allocator_;
};

using Image = Tensor;

} // namespace arm_compute
