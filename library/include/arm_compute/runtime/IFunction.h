#pragma once

namespace arm_compute {

class IFunction {
public:
    virtual ~IFunction() = default;

    /// Computes the outputs. On a GPU this queues the work; map() and sync() wait for it.
    virtual void run() = 0;
    /// Promises that the weights will not change again, so that their packed form can be kept.
    /// Until then every run() reads them afresh. Weights that it marks as unused may be freed.
    virtual void prepare() {}
};

} // namespace arm_compute
