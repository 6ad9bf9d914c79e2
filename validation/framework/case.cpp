#include "validation/framework/case.h"

#include "arm_compute/runtime/Scheduler.h"

#include <fmt/format.h>

#include <set>

namespace arm_compute::test {
namespace {

/// Empty for a fixture with no DataType.
std::string type_suite(const Case& c) {
    const auto declared = std::ranges::find(c.fixture->parameters, "DataType", &Parameter::key);
    if (declared == c.fixture->parameters.end()) return "";
    const std::string& type = c.given.find("DataType") ? c.given.text("DataType") : declared->fallback;
    if (type.starts_with('Q')) return (type.starts_with("QS") ? "FixedPoint/" : "Quantized/") + type + "/";
    return type == "F32" ? "Float/FP32/" : type == "F16" ? "Float/FP16/" : type + "/";
}

const Implementation& find_implementation(const std::string& name, const std::string& fixture) {
    static const std::vector<const Implementation*> all = implementations();
    std::set<std::string> names, fixtures;
    for (const Implementation* implementation : all) {
        if (implementation->name == name && implementation->fixture == fixture) return *implementation;
        names.insert(implementation->name);
        if (implementation->name == name) fixtures.insert(implementation->fixture);
    }
    if (fixtures.empty())
        throw UsageError(fmt::format("there is no implementation '{}', only {}", name, fmt::join(names, ", ")));
    throw UsageError(fmt::format("{} has no operator '{}', only {}", name, fixture, fmt::join(fixtures, ", ")));
}

void check_params(const Case& c) {
    const std::vector<Parameter>& declared = c.fixture->parameters;
    for (const auto& [key, value] : c.given) {
        const auto parameter = std::ranges::find(declared, key, &Parameter::key);
        if (parameter == declared.end())
            throw UsageError(fmt::format("{} has no key '{}'; its keys and defaults are {}", c.fixture->name, key,
                                         Case{c.implementation, c.fixture, "", {}}.params().to_string()));
        if (!parameter->accepts(value))
            throw UsageError(fmt::format("{} is '{}', but must be {}", key, value, parameter->accepted));
    }
}

} // namespace

Case Case::parse(std::string_view name) {
    constexpr size_t longest_name = 4096;
    if (name.size() > longest_name)
        throw UsageError(fmt::format("a case's name is past the limit of {} characters", longest_name));
    const size_t at = std::min(name.find('@'), name.size());
    const std::vector<std::string> path = split(name.substr(0, at), '/');
    if (path.size() < 2) throw UsageError(fmt::format("'{}' is not of the form NEON/GEMM@M=100:N=7", name));
    const Implementation& implementation = find_implementation(path[0], path[1]);
    Case c{&implementation, &fixture_of(implementation), path.size() > 2 ? path.back() : "",
           Params(name.substr(std::min(at + 1, name.size())))};
    if (const auto threads = c.given.take("Threads")) {
        const size_t count = parse_count(*threads).value_or(0);
        if (count < 1 || count > Scheduler::max_threads)
            throw UsageError(
                fmt::format("Threads is '{}', but must be from 1 to {}", *threads, Scheduler::max_threads));
        c.threads = static_cast<unsigned>(count);
    }
    check_params(c);
    const std::string full = c.name();
    if (const std::string own_path = full.substr(0, full.find('@')); own_path != name.substr(0, at))
        throw UsageError(fmt::format("these parameters belong under {}, not {}", own_path, name.substr(0, at)));
    return c;
}

std::string Case::name() const {
    std::string text = implementation->name + "/" + fixture->name;
    if (!group.empty()) text.append("/").append(type_suite(*this)).append(group);
    char separator = '@';
    const auto append = [&](const std::string& key, const std::string& value) {
        (text += std::exchange(separator, ':')).append(key).append("=").append(value);
    };
    for (const Parameter& parameter : fixture->parameters)
        if (const std::string* value = given.find(parameter.key)) append(parameter.key, *value);
    if (threads > 0) append("Threads", std::to_string(threads));
    return text;
}

Params Case::params() const {
    Params all;
    for (const Parameter& parameter : fixture->parameters)
        all.set(parameter.key, given.find(parameter.key) ? given.text(parameter.key) : parameter.fallback);
    return all;
}

uint64_t Case::data_seed(uint64_t run_seed) const {
    // Defaults are left out, so that a new parameter changes no existing case.
    uint64_t seed = stable_hash(std::to_string(run_seed));
    for (const Parameter& parameter : fixture->parameters)
        if (const std::string* value = given.find(parameter.key); value && *value != parameter.fallback)
            seed = stable_hash(parameter.key + "=" + *value, seed);
    return seed;
}

} // namespace arm_compute::test
