#include "validation/framework/fixture.h"

#include "datasets/assets.h"

#include <fmt/core.h>

#include <deque>

namespace arm_compute::test {
namespace {

template <class T>
std::deque<T>& registry() {
    static std::deque<T> entries;
    return entries;
}

Suite suite(std::string name, const Dataset& dataset, std::optional<Mode> validated, std::optional<Mode> timed) {
    return {std::move(name), [dataset] { return dataset; }, validated, timed};
}

} // namespace

bool Problem::is_input(const std::string& name) const {
    return std::ranges::count(inputs, name, &TensorSpec::name) > 0;
}

std::vector<TensorSpec> Problem::tensors() const {
    std::vector<TensorSpec> all = inputs;
    for (const OutputSpec& output : outputs) all.push_back(output.tensor);
    return all;
}

double Problem::bytes() const {
    double total = 0;
    for (const TensorSpec& tensor : tensors())
        total += std::accumulate(tensor.shape.begin(), tensor.shape.end(),
                                 static_cast<double>(data_size_from_type(tensor.type)), std::multiplies<double>());
    return total;
}

Suite small(const Dataset& dataset) {
    return suite("RunSmall", dataset, Mode::Precommit, {});
}
Suite typical(const Dataset& dataset, std::string name) {
    return suite(std::move(name), dataset, Mode::Nightly, Mode::Precommit);
}
Suite large(const Dataset& dataset) {
    return suite("RunLarge", dataset, Mode::Nightly, Mode::Nightly);
}
Suite invalid(const Dataset& dataset) {
    return suite("Invalid", dataset, Mode::Precommit, {});
}
Suite photographs(const Dataset& dataset) {
    return {"RunPhotograph", [dataset] { return photographs("Image") * dataset; }, Mode::All, Mode::All};
}

size_t Tensors::stride(const std::string& name, size_t dimension) const {
    const TensorInfo& info = *tensors_.at(name)->info();
    return info.strides_in_bytes()[dimension] / info.element_size();
}

void* Tensors::address(const std::string& name, const Index& index) const {
    const ITensor& tensor = *tensors_.at(name);
    const TensorInfo& info = *tensor.info();
    size_t offset = info.offset_first_element_in_bytes();
    for (size_t d = 0; d < MAX_DIMS; ++d) offset += info.dimension(d) == 1 ? 0 : index[d] * info.strides_in_bytes()[d];
    return tensor.buffer() + offset;
}

bool add_fixture(Fixture fixture) {
    registry<Fixture>().push_back(std::move(fixture));
    return true;
}

bool add_implementation(Implementation implementation) {
    registry<Implementation>().push_back(std::move(implementation));
    return true;
}

std::vector<const Implementation*> implementations() {
    const auto order = [](const Implementation* it) {
        return std::tuple(it->name != to_string(it->backend), it->backend, std::cref(it->name).get(),
                          std::cref(it->fixture).get());
    };
    std::vector<const Implementation*> all;
    for (const Implementation& implementation : registry<Implementation>()) all.push_back(&implementation);
    std::ranges::sort(all, {}, order);
    if (const auto twin = std::ranges::adjacent_find(all, {}, order); twin != all.end())
        throw UsageError(fmt::format("{}/{} is registered twice", (*twin)->name, (*twin)->fixture));
    return all;
}

const Fixture& fixture_of(const Implementation& implementation) {
    const auto& fixtures = registry<Fixture>();
    const auto count = std::ranges::count(fixtures, implementation.fixture, &Fixture::name);
    if (count != 1)
        throw UsageError(fmt::format("{} implements '{}', but {} fixtures have that name", implementation.name,
                                     implementation.fixture, count));
    return *std::ranges::find(fixtures, implementation.fixture, &Fixture::name);
}

} // namespace arm_compute::test
