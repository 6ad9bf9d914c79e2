#pragma once

#include "arm_compute/core/ITensor.h"

#include <vector>

namespace arm_compute {

/// The work of one configured function on one back end. It reads its tensors' addresses at each run.
class Plan {
public:
    virtual ~Plan() = default;
    virtual void run() = 0;
    virtual void prepare() {}
};

using PlanPtr = std::unique_ptr<Plan>;

/// Runs the plans in order. `owned` is what they need kept alive, such as scratch tensors.
PlanPtr plan_sequence(std::vector<PlanPtr> steps, std::vector<std::shared_ptr<void>> owned = {});

/// The first element of a host tensor.
template <class T = uint8_t>
T* first_element(const ITensor& tensor) {
    return reinterpret_cast<T*>(tensor.buffer() + tensor.info()->offset_first_element_in_bytes());
}

} // namespace arm_compute
