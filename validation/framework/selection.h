#pragma once

#include "validation/framework/case.h"
#include "validation/framework/options.h"

namespace arm_compute::test {

/// The ids of --filter-id. Throws UsageError for a malformed list.
class IdFilter {
public:
    explicit IdFilter(std::string_view list);
    bool contains(size_t id) const;

private:
    std::vector<std::pair<size_t, size_t>> ranges_;
};

struct SelectedCase {
    size_t id; ///< Its place among all cases of the runner, whatever is selected. --case and --random count from 0.
    Mode mode;
    std::string name;
};

struct Selection {
    std::vector<SelectedCase> cases; ///< Of this shard.
    size_t total = 0;                ///< Before sharding, as is the hash.
    uint64_t hash = 0;
};

Selection select_cases(const Options& options);

/// Gives the names of valid cases drawn from the fixtures' parameters, none twice, that pass --filter;
/// or nothing once it cannot find another.
std::function<std::optional<std::string>()> random_cases(const Options& options);

} // namespace arm_compute::test
