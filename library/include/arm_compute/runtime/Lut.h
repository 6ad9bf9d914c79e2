#pragma once

#include "arm_compute/core/ILut.h"
#include "arm_compute/runtime/Tensor.h"

namespace arm_compute {

/// A table that owns its storage: the body of Lut, CLLut and GCLut.
template <class Interface, class Storage>
class BasicLut : public Interface {
public:
    BasicLut() = default;
    BasicLut(size_t num_elements, DataType data_type) { init(num_elements, data_type); }

    /// Allocates the entries, as zeros.
    void init(size_t num_elements, DataType data_type) {
        const TensorInfo info = ILut::storage_info(num_elements, data_type);
        storage_.allocator()->free();
        storage_.allocator()->init(info);
        storage_.allocator()->allocate();
        this->clear();
    }
    ITensor* storage() const final { return &storage_; }

private:
    mutable Storage storage_;
};

using Lut = BasicLut<ILut, Tensor>;

} // namespace arm_compute
