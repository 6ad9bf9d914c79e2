#pragma once

#include "arm_compute/core/ITensor.h"
#include "arm_compute/runtime/IFunction.h"

#include <functional>
#include <initializer_list>
#include <optional>
#include <vector>

namespace arm_compute {

class IMemoryManager;
class MemoryGroup;
class Plan;

/// The base of every function. It checks the tensors, picks the back end from them, and runs that back end's plan.
class Operator : public IFunction {
public:
    void run() final;
    void prepare() final;
    /// Scratch space then comes from the manager's pools. Call it before configure().
    void set_memory_manager(std::shared_ptr<IMemoryManager> manager) { memory_manager_ = std::move(manager); }

protected:
    Operator();
    ~Operator() override;
    Operator(Operator&&) noexcept;
    Operator& operator=(Operator&&) noexcept;

    enum Role : unsigned { Input = 0, Optional = 1, Weights = 2, MayBeOutput = 4, Output = 8 };
    struct Argument {
        const char* name;
        const ITensor* tensor;
        unsigned roles = Input;
        uint64_t planned_revision = 0;
        std::pair<uintptr_t, size_t> start{}; ///< Equal for two tensors that begin at the same byte.
    };
    using Planner = std::function<std::unique_ptr<Plan>(Backend)>;

    /// The body of configure(). `planner` is called again if a tensor's info changes before a run.
    void bind(const char* name, std::vector<Argument> arguments, Planner planner);
    void fix_backend(Backend backend) { fixed_backend_ = backend; }

    /// Adds a back end's limits to the answer of validate(), which was given `arguments`.
    template <class... Arguments>
    static Status within_limits(const char* name, Backend backend, const Status& status,
                                std::initializer_list<const char*> names, const Arguments&... arguments) {
        return status ? check_limits(name, backend, names, {as_info(arguments)...}) : status;
    }

private:
    template <class T>
    static const ITensorInfo* as_info(const T& argument) {
        if constexpr (std::is_convertible_v<T, const ITensorInfo*>) return argument;
        return nullptr;
    }
    static Status check_limits(const char* name, Backend backend, std::initializer_list<const char*> names,
                               std::initializer_list<const ITensorInfo*> infos);
    void make_plan();
    void check_memory(bool weights_only);
    void check_aliasing() const;
    template <class Step>
    void with_name_in_errors(const Step& step);

    const char* name_ = "function";
    std::optional<Backend> fixed_backend_;
    Backend backend_ = Backend::NEON;
    std::vector<Argument> arguments_;
    Planner planner_;
    std::shared_ptr<IMemoryManager> memory_manager_;
    std::shared_ptr<MemoryGroup> memory_group_;
    std::unique_ptr<Plan> plan_;
};

} // namespace arm_compute
