#pragma once

#include "arm_compute/core/IMultiImage.h"
#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/TensorSet.h"

namespace arm_compute {

/// The body of MultiImage, CLMultiImage and GCMultiImage.
template <class TensorType>
class BasicMultiImage : public IMultiImage, public TensorSet<TensorType> {
public:
    void init(unsigned width, unsigned height, Format format) {
        info_.init(width, height, format);
        this->describe(info_.planes());
    }
    /// The same: no function needs padding.
    void init_auto_padding(unsigned width, unsigned height, Format format) { init(width, height, format); }

    const MultiImageInfo* info() const override { return &info_; }
    TensorType* plane(unsigned index) override { return this->at("plane", index); }
    const TensorType* plane(unsigned index) const override { return this->at("plane", index); }

private:
    MultiImageInfo info_;
};

class MultiImage : public BasicMultiImage<Tensor> {};

} // namespace arm_compute
