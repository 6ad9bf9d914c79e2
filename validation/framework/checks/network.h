#pragma once

#include "arm_compute/graph/Graph.h"
#include "validation/framework/checks/comparison.h"
#include "validation/framework/result.h"

namespace arm_compute::test {

/// A case's inputs and outputs are its graph's, in their order.
struct Network {
    /// Gives the same graph each time.
    std::function<graph::Graph()> build;
    bool fast_math = false;
};

/// Compares each of `results` with the reference for its layer, on the inputs that the implementation itself gave that
/// layer: errors then do not add up, and each bound stays derived. Throws Failure for the first that diverges.
Accuracy check_layers(const Problem& problem, const Trial& trial, const Arrays& outputs,
                      std::map<graph::NodeID, Array> results, const Allowances& allowances);

/// For a peer, which shows no layers: throws Failure unless its outputs are close to those of the NEON back end.
void check_against_library(const Problem& problem, const Trial& trial, const Arrays& outputs);

} // namespace arm_compute::test
