#pragma once

#include "arm_compute/core/IHOG.h"
#include "arm_compute/runtime/Tensor.h"

#include <algorithm>

namespace arm_compute {

/// The body of HOG, CLHOG and GCHOG.
template <class Interface, class TensorType>
class BasicHOG : public Interface {
public:
    /// Allocates the weights, as zeros.
    void init(const HOGInfo& info) {
        if (info.descriptor_size() == 0) throw Error("HOG: the HOGInfo is empty: call its init()");
        free();
        weights_.allocator()->init({TensorShape(info.descriptor_size()), 1, DataType::F32});
        weights_.allocator()->allocate();
        info_ = info;
        const Mapped mapped(weights_);
        std::fill_n(this->descriptor(), info.descriptor_size(), 0.0F);
    }
    void free() { weights_.allocator()->free(); }

    const HOGInfo* info() const override { return &info_; }
    TensorType* storage() const override { return &weights_; }

private:
    HOGInfo info_;
    mutable TensorType weights_;
};

class HOG : public BasicHOG<IHOG, Tensor> {};

} // namespace arm_compute
