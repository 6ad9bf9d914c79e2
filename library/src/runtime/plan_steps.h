#pragma once

#include "arm_compute/runtime/Devices.h"
#include "runtime/plan.h"
#include "runtime/scratch.h"
#include "runtime/view.h"

namespace arm_compute {

/// Gathers plans to run in order, and the scratch tensors between them.
class PlanSteps {
public:
    explicit PlanSteps(Backend backend) : backend_(backend) {}

    Backend backend() const { return backend_; }
    /// May have memory only during run() and prepare(), with undefined contents: a memory manager shares it out.
    ITensor& scratch(const TensorInfo& info) { return own(ScratchScope::make(backend_, info)); }
    ITensor* scratch(const TensorShape& shape, DataType type) { return &scratch({shape, 1, type}); }
    /// Has memory at once, and keeps its contents between runs: for tables and transformed weights.
    ITensor& kept(const TensorInfo& info) { return own(make_tensor(backend_, info)); }
    ITensor& view(const ITensor& parent, const TensorInfo& info) { return own(make_view(parent, info)); }
    void add(PlanPtr plan) { plans_.push_back(std::move(plan)); }
    PlanPtr finish() { return plan_sequence(std::move(plans_), std::move(owned_)); }

private:
    ITensor& own(const std::shared_ptr<ITensor>& tensor) {
        owned_.push_back(tensor);
        return *tensor;
    }

    Backend backend_;
    std::vector<std::shared_ptr<void>> owned_;
    std::vector<PlanPtr> plans_;
};

} // namespace arm_compute
