#pragma once

#include "runtime/plan.h"

#include <functional>
#include <string>

namespace arm_compute::gpu {

class Buffer;

/// The plan of the fastest variant, if the attached tuner knows or may measure it; otherwise of the first.
/// `key` names the work and its sizes. `variants` are the names that the tuner's file stores, most promising first.
/// `make` is called only before this returns, perhaps many times: each plan owns its scratch and only launches kernels.
/// A variant that throws LimitExceeded is skipped.
PlanPtr plan_tuned(Backend backend, std::string key, std::vector<std::string> variants,
                   std::function<PlanPtr(size_t variant)> make);

/// While it lives, the kernels that this thread launches get zeroed buffers in place of their tensors'.
class Rehearsal {
public:
    explicit Rehearsal(Backend backend);
    ~Rehearsal();
    Rehearsal(const Rehearsal&) = delete;
    Rehearsal& operator=(const Rehearsal&) = delete;

    /// Null outside one.
    static Rehearsal* current();
    /// Kernels do not share these, so that none reads another's floats as its indices.
    Buffer* stand_in(const char* kernel, size_t binding, size_t bytes);

private:
    struct StandIn;
    Backend backend_;
    std::vector<StandIn> stand_ins_;
};

} // namespace arm_compute::gpu
