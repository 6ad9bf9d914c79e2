#pragma once

#include "validation/framework/fixture.h"

namespace arm_compute::test {

/// What the reference says of one output: of all its elements, or of a sample if that would take too long.
struct Expectations {
    std::vector<size_t> sample; ///< Positions, ascending; empty for all.
    std::vector<Expected> values;

    size_t position(size_t i) const { return sample.empty() ? i : sample[i]; }
};

/// Asks `oracle`, which sums `terms` for each element, about as many elements as `budget` terms allow.
Expectations expectations(const TensorShape& shape, const reference::Oracle& oracle, size_t terms, double budget,
                          uint64_t seed);

/// One set of inputs, and what each output must then hold.
struct Trial {
    /// The reference sums at most about `budget` terms for each output.
    Trial(const Problem& problem, FillKind kind, uint64_t seed, double budget);

    FillKind kind;
    double budget;
    Arrays inputs;
    std::vector<Expectations> outputs;
};

} // namespace arm_compute::test
