#pragma once

#include "validation/framework/fixture.h"

#include <tuple>

namespace arm_compute::test {

namespace detail {
/// `make<Where>()` gives one back end's Implementation::configure and ::validate.
template <class Make>
bool add_backends(const Fixture& fixture, const Make& make) {
    const auto add = [&]<Backend Where>() {
        const auto [configure, validate] = make.template operator()<Where>();
        return add_implementation({std::string(to_string(Where)), fixture.name, configure, Where, validate});
    };
    return add.template operator()<Backend::NEON>() && add.template operator()<Backend::CL>() &&
           add.template operator()<Backend::GC>() && add_fixture(fixture);
}

template <class Function, class Setup>
auto configurer(const Setup& setup) {
    return [setup](const Params& params, const Tensors& tensors) {
        const auto function = std::make_shared<Function>();
        Kernel kernel = setup(*function, params, tensors);
        kernel.run = [function] { function->run(); };
        kernel.prepare = [function] { function->prepare(); };
        return kernel;
    };
}
} // namespace detail

/// Owns the containers through which a function sees a case's tensors.
class Adapters {
public:
    /// Null for a null tensor.
    template <class Adapter, class... Others>
    Adapter* over(ITensor* tensor, const Others&... others) {
        return tensor ? make<Adapter>(tensor, others...) : nullptr;
    }
    template <class Adapter, class... Arguments>
    Adapter* make(const Arguments&... arguments) {
        const auto adapter = std::make_shared<Adapter>(arguments...);
        owned_.push_back(adapter);
        return adapter.get();
    }

private:
    std::vector<std::shared_ptr<void>> owned_;
};

/// Registers a fixture, and the library's three back ends as its implementations.
/// `given(params, tensors)` gives the tuple that configure() takes; validate(), if there is one, gets the tensors'
/// infos instead. For a function that takes containers, `given` may have Adapters as a third parameter.
template <template <Backend> class Function, class Arguments>
bool add_operator(const Fixture& fixture, Arguments given) {
    const auto arguments = [given](const Params& params, const Tensors& tensors, Adapters& adapters) {
        if constexpr (std::is_invocable_v<Arguments, const Params&, const Tensors&>)
            return given(params, tensors);
        else
            return given(params, tensors, adapters);
    };
    return detail::add_backends(fixture, [&]<Backend Where>() {
        const auto setup = [arguments](auto& function, const Params& params, const Tensors& tensors) {
            const auto adapters = std::make_shared<Adapters>();
            std::apply([&](const auto&... values) { function.configure(values...); },
                       arguments(params, tensors, *adapters));
            return Kernel{.after_run = [adapters] {}};
        };
        decltype(Implementation::validate) validate;
        if constexpr (requires { &Function<Where>::validate; })
            validate = [arguments](const Params& params, const Tensors& tensors) {
                const auto described = []<class T>(const T& value) {
                    if constexpr (std::is_same_v<T, ITensor*>)
                        return value ? value->info() : nullptr;
                    else
                        return value;
                };
                Adapters adapters;
                return std::apply(
                    [&](const auto&... values) { return Function<Where>::validate(described(values)...); },
                    arguments(params, tensors, adapters));
            };
        return std::pair(detail::configurer<Function<Where>>(setup), validate);
    });
}

/// The same for a function that writes to the caller's variables, or whose containers need filling.
/// `setup(function, params, tensors)` configures it, and returns a Kernel whose before_run and after_run own whatever
/// else it needs, and move results into the case's tensors. Such a function's misuse needs tests of its own.
template <template <Backend> class Function, class Setup>
bool add_adapted_operator(const Fixture& fixture, Setup setup) {
    return detail::add_backends(
        fixture, [&]<Backend Where>() { return std::pair(detail::configurer<Function<Where>>(setup), nullptr); });
}

} // namespace arm_compute::test
