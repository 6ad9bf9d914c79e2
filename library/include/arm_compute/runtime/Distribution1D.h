#pragma once

#include "arm_compute/core/IDistribution1D.h"
#include "arm_compute/runtime/Tensor.h"

namespace arm_compute {

/// A distribution that owns its counts, which start at 0: the body of Distribution1D and its CL and GC forms.
template <class Interface, class Storage>
class BasicDistribution1D : public Interface {
public:
    BasicDistribution1D(size_t num_bins, int32_t offset, uint32_t range) : Interface(num_bins, offset, range) {
        storage_.allocator()->init(TensorInfo(TensorShape(num_bins), 1, DataType::U32));
        storage_.allocator()->allocate();
        this->clear();
    }
    ITensor* storage() const final { return &storage_; }

private:
    mutable Storage storage_;
};

using Distribution1D = BasicDistribution1D<IDistribution1D, Tensor>;

} // namespace arm_compute
