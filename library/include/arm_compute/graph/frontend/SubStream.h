#pragma once

#include "arm_compute/graph/frontend/IStream.h"

namespace arm_compute::graph::frontend {

/// A branch that starts at another stream's tail. ConcatLayer and EltwiseLayer join branches.
class SubStream : public IStream {
public:
    SubStream(IStream& parent) : IStream(parent), owner_(&parent) {}
    /// A branch of a branch does not depend on it any further.
    SubStream(const SubStream&) = default;
    SubStream& operator=(const SubStream&) = default;

    Graph& graph() override { return owner_->graph(); }

private:
    IStream* owner_;
};

} // namespace arm_compute::graph::frontend
