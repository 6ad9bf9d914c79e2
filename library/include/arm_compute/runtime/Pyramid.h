#pragma once

#include "arm_compute/core/IPyramid.h"
#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/TensorSet.h"

namespace arm_compute {

/// The body of Pyramid, CLPyramid and GCPyramid.
template <class TensorType>
class BasicPyramid : public IPyramid, public TensorSet<TensorType> {
public:
    void init(const PyramidInfo& info) {
        std::vector<TensorInfo> levels(info.num_levels());
        for (size_t i = 0; i < levels.size(); ++i) levels[i].init(info.level_shape(i), info.format());
        this->describe(levels);
        info_ = info;
    }
    /// The same: no function needs padding.
    void init_auto_padding(const PyramidInfo& info) { init(info); }

    const PyramidInfo* info() const override { return &info_; }
    TensorType* get_pyramid_level(size_t index) const override { return this->at("get_pyramid_level", index); }

private:
    PyramidInfo info_;
};

class Pyramid : public BasicPyramid<Tensor> {};

} // namespace arm_compute
