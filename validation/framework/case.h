#pragma once

#include "validation/framework/fixture.h"

namespace arm_compute::test {

/// A case is its name: Implementation/Operator/TypeSuite/Group@Key=Value:..., where omitted keys take defaults.
struct Case {
    const Implementation* implementation;
    const Fixture* fixture;
    std::string group; ///< Empty for a case in no suite.
    Params given;
    unsigned threads = 0; ///< From the key Threads, which a sweep over --threads adds; else 0.

    /// Throws UsageError, naming what is wrong and what is accepted.
    static Case parse(std::string_view name);

    std::string name() const;
    /// With the defaults filled in.
    Params params() const;
    Problem problem() const { return fixture->problem(params()); }
    /// Input data depends on this alone, and it on the run's seed and the parameters' values alone.
    uint64_t data_seed(uint64_t run_seed) const;
};

} // namespace arm_compute::test
