#pragma once

#include "arm_compute/core/ITensor.h"

namespace arm_compute::graph {

/// Fills an input or a constant, or reads an output. The tensor is mapped for the length of the call.
class ITensorAccessor {
public:
    virtual ~ITensorAccessor() = default;
    /// False from an input's or an output's accessor ends Stream::run(). A constant's answer is ignored.
    virtual bool access_tensor(ITensor& tensor) = 0;
};

using ITensorAccessorUPtr = std::unique_ptr<ITensorAccessor>;

} // namespace arm_compute::graph
