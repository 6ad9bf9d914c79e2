#pragma once

#include "arm_compute/runtime/Devices.h"
#include "runtime/plan.h"
#include "runtime/view.h"

namespace arm_compute {

/// Gathers plans to run in order, and the scratch tensors between them.
class PlanSteps {
public:
    explicit PlanSteps(Backend backend) : backend_(backend) {}

    Backend backend() const { return backend_; }
    ITensor& scratch(const TensorInfo& info) {
        const std::shared_ptr<ITensor> tensor = make_tensor(backend_, info);
        owned_.push_back(tensor);
        return *tensor;
    }
    ITensor* scratch(const TensorShape& shape, DataType type) { return &scratch({shape, 1, type}); }
    ITensor& view(const ITensor& parent, const TensorInfo& info) {
        const std::shared_ptr<ITensor> tensor = make_view(parent, info);
        owned_.push_back(tensor);
        return *tensor;
    }
    void add(PlanPtr plan) { plans_.push_back(std::move(plan)); }
    PlanPtr finish() { return plan_sequence(std::move(plans_), std::move(owned_)); }

private:
    Backend backend_;
    std::vector<std::shared_ptr<void>> owned_;
    std::vector<PlanPtr> plans_;
};

} // namespace arm_compute
