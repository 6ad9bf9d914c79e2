#pragma once

#include "arm_compute/core/ITensor.h"

#include <vector>

namespace arm_compute {

class MemoryGroup;

/// While it lives, the scratch tensors that this thread makes belong to a group, and are all live together.
class ScratchScope {
public:
    /// A null group leaves the scope around it in force, as suits a function that is a step of another.
    explicit ScratchScope(MemoryGroup* group);
    ~ScratchScope();
    ScratchScope(const ScratchScope&) = delete;
    ScratchScope& operator=(const ScratchScope&) = delete;

    /// Outside any scope the tensor has memory of its own.
    static std::shared_ptr<ITensor> make(Backend backend, const TensorInfo& info);
    void end_lifetimes();

private:
    MemoryGroup* group_;
    ScratchScope* outer_;
    std::vector<std::weak_ptr<ITensor>> tensors_;
};

} // namespace arm_compute
