#include "validation/framework/checks/trial.h"

namespace arm_compute::test {
namespace {

/// Kernels go wrong at the edges, so each coordinate is near one of its ends a third of the time.
std::vector<size_t> sample_positions(const TensorShape& shape, size_t count, Random& random) {
    std::vector<size_t> positions{0, shape.total_size() - 1};
    while (positions.size() < count) {
        size_t position = 0;
        for (size_t d = shape.num_dimensions(); d-- > 0;) {
            const size_t last = shape[d] - 1, inset = random.between(0, std::min<size_t>(last, 3)),
                         kind = random.between(0, 5);
            position = position * shape[d] + (kind == 0 ? inset : kind == 1 ? last - inset : random.between(0, last));
        }
        positions.push_back(position);
    }
    std::ranges::sort(positions);
    positions.erase(std::ranges::unique(positions).begin(), positions.end());
    return positions;
}

} // namespace

Expectations expectations(const TensorShape& shape, const reference::Oracle& oracle, size_t terms, double budget,
                          uint64_t seed) {
    constexpr double overhead_in_terms = 16, fewest = 256;
    const auto affordable =
        static_cast<size_t>(std::max(fewest, budget / (static_cast<double>(terms) + overhead_in_terms)));
    Random random(seed);
    Expectations expected;
    if (shape.total_size() > affordable) expected.sample = sample_positions(shape, affordable, random);
    expected.values.resize(expected.sample.empty() ? shape.total_size() : expected.sample.size());
    for (size_t i = 0; i < expected.values.size(); ++i)
        expected.values[i] = oracle(reference::index_in(shape, expected.position(i)));
    return expected;
}

Trial::Trial(const Problem& problem, FillKind kind, uint64_t seed, double budget) : kind(kind), budget(budget) {
    for (const TensorSpec& spec : problem.inputs) {
        Random random(stable_hash(spec.name, seed));
        fill(inputs.try_emplace(spec.name, spec.make_array()).first->second, spec.fill, kind, problem.terms, random);
    }
    for (const auto& [spec, reference, also_valid] : problem.outputs)
        outputs.push_back(
            expectations(spec.shape, reference(inputs), problem.terms, budget, stable_hash(spec.name, seed)));
}

} // namespace arm_compute::test
