#pragma once

#include "runtime/plan.h"

namespace arm_compute::windows {

/// Rearranges weights at each run, until prepare() has done it for the last time.
class UntilPrepared final : public Plan {
public:
    explicit UntilPrepared(PlanPtr plan) : plan_(std::move(plan)) {}

    void prepare() override {
        plan_->run();
        frozen_ = true;
    }
    void run() override {
        if (!frozen_) plan_->run();
    }

private:
    PlanPtr plan_;
    bool frozen_ = false;
};

} // namespace arm_compute::windows
