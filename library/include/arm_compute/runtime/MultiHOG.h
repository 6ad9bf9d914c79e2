#pragma once

#include "arm_compute/core/IMultiHOG.h"
#include "arm_compute/runtime/HOG.h"

#include <vector>

namespace arm_compute {

/// The body of MultiHOG, CLMultiHOG and GCMultiHOG. Each model needs its own init().
template <class Model>
class BasicMultiHOG : public IMultiHOG {
public:
    explicit BasicMultiHOG(size_t num_models) : models_(num_models) {}

    size_t num_models() const override { return models_.size(); }
    Model* model(size_t index) const override {
        if (index < models_.size()) return &models_[index];
        throw Error("MultiHOG: the index is " + std::to_string(index) + ", but it has " +
                    std::to_string(models_.size()) + " models");
    }
    Model* cl_model(size_t index) const { return model(index); }

private:
    mutable std::vector<Model> models_;
};

using MultiHOG = BasicMultiHOG<HOG>;

} // namespace arm_compute
