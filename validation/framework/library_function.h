#pragma once

#include "validation/framework/fixture.h"

#include <tuple>

namespace arm_compute::test {

/// Registers a fixture, and the library's three back ends as its implementations.
/// `arguments(params, tensors)` gives the tuple that configure() takes; validate() gets the tensors' infos instead.
template <template <Backend> class Function, class Arguments>
bool add_operator(const Fixture& fixture, Arguments arguments) {
    const auto add = [&]<Backend Where>() {
        const auto configure = [arguments](const Params& params, const Tensors& tensors) {
            const auto function = std::make_shared<Function<Where>>();
            std::apply([&](const auto&... values) { function->configure(values...); }, arguments(params, tensors));
            return Kernel{[function] { function->run(); }, [function] { function->prepare(); }};
        };
        const auto validate = [arguments](const Params& params, const Tensors& tensors) {
            const auto described = []<class T>(const T& value) {
                if constexpr (std::is_same_v<T, ITensor*>) return value ? value->info() : nullptr;
                else return value;
            };
            return std::apply([&](const auto&... values) { return Function<Where>::validate(described(values)...); }, arguments(params, tensors));
        };
        add_implementation({std::string(to_string(Where)), fixture.name, configure, Where, validate});
    };
    add.template operator()<Backend::NEON>();
    add.template operator()<Backend::CL>();
    add.template operator()<Backend::GC>();
    return add_fixture(fixture);
}

} // namespace arm_compute::test
