#include "arm_compute/runtime/Operator.h"

#include "arm_compute/core/IGpuTensor.h"
#include "arm_compute/runtime/MemoryGroup.h"
#include "core/named_errors.h"
#include "gpu/device.h"
#include "runtime/plan.h"
#include "runtime/scratch.h"

namespace arm_compute {
namespace {

/// A role that prepare() gives to the weights that the plan has packed, and that the caller may therefore free.
constexpr unsigned packed = 1U << 31;

template <class Step>
void with_scratch(MemoryGroup* group, const Step& step) {
    if (!group) return step();
    const MemoryGroupResourceScope scope(*group);
    step();
}

void check_size(Backend backend, const char* name, const TensorInfo* info) {
    if (backend == Backend::NEON || !info) return;
    const gpu::Device* const device = gpu::opened_device(backend);
    const size_t limit = device ? device->info().max_buffer_bytes : gpu::max_tensor_bytes;
    require<LimitExceeded>(info->total_size() <= limit, "{} has {} bytes, but the {} device's limit is {}", name,
                           info->total_size(), to_string(backend), limit);
}

} // namespace

Operator::Operator() = default;
Operator::~Operator() = default;
Operator::Operator(Operator&&) noexcept = default;
Operator& Operator::operator=(Operator&&) noexcept = default;

template <class Step>
void Operator::with_name_in_errors(const Step& step) {
    arm_compute::with_name_in_errors(name_, step);
}

Status Operator::check_limits(const char* name, Backend backend, std::initializer_list<const char*> names,
                              std::initializer_list<const ITensorInfo*> infos) {
    return status_of(name, [&] {
        for (size_t i = 0; i < infos.size(); ++i) check_size(backend, names.begin()[i], infos.begin()[i]);
    });
}

void Operator::bind(const char* name, std::vector<Argument> arguments, Planner planner) {
    name_ = name;
    plan_.reset();
    memory_group_ = memory_manager_ ? std::make_shared<MemoryGroup>(memory_manager_) : nullptr;
    std::erase_if(arguments, [](const Argument& argument) { return (argument.roles & Optional) && !argument.tensor; });
    arguments_ = std::move(arguments);
    planner_ = std::move(planner);
    with_name_in_errors([&] {
        for (const Argument& argument : arguments_) require(argument.tensor, "{} is null", argument.name);
        backend_ = fixed_backend_.value_or(arguments_.front().tensor->backend());
        for (const Argument& argument : arguments_)
            require(argument.tensor->backend() == backend_, "{} is a {} tensor, but the function runs on {}",
                    argument.name, to_string(argument.tensor->backend()), to_string(backend_));
        ScratchScope scratch(memory_group_.get());
        make_plan();
        scratch.end_lifetimes();
    });
}

void Operator::make_plan() {
    if (backend_ != Backend::NEON) gpu::device(backend_);
    PlanPtr plan = planner_(backend_);
    for (const Argument& argument : arguments_) check_size(backend_, argument.name, argument.tensor->info());
    for (Argument& argument : arguments_) {
        argument.planned_revision = argument.tensor->info()->revision();
        argument.roles &= ~packed;
    }
    plan_ = std::move(plan);
}

void Operator::check_memory(bool weights_only) {
    require(plan_ != nullptr, "configure() has not been called, or did not succeed");
    bool changed = false;
    for (Argument& argument : arguments_) {
        const TensorInfo& info = *argument.tensor->info();
        changed = changed || info.revision() != argument.planned_revision;
        if (weights_only && !(argument.roles & Weights)) continue;
        const void* memory = argument.tensor->buffer();
        if (backend_ != Backend::NEON) {
            require(!memory, "{} is still mapped", argument.name);
            memory = static_cast<const IGpuTensor*>(argument.tensor)->device_buffer();
        }
        require(memory || (argument.roles & packed), "{} is not allocated", argument.name);
        const size_t offset = info.offset_first_element_in_bytes();
        const auto address = reinterpret_cast<uintptr_t>(memory);
        argument.start =
            backend_ == Backend::NEON ? std::pair(address + offset, size_t{0}) : std::pair(address, offset);
    }
    if (!changed) return;
    // The pools were sized for the old plan, so the new one owns its scratch. It also needs the weights again.
    make_plan();
    memory_group_.reset();
    check_memory(weights_only);
}

void Operator::check_aliasing() const {
    for (const Argument& output : arguments_) {
        if (!(output.roles & Output)) continue;
        for (const Argument& other : arguments_) {
            if (other.start != output.start || &other == &output) continue;
            const TensorInfo &a = *other.tensor->info(), &b = *output.tensor->info();
            require((other.roles & MayBeOutput) && a.tensor_shape() == b.tensor_shape() &&
                        a.strides_in_bytes() == b.strides_in_bytes(),
                    "{} cannot share its memory with {}", output.name, other.name);
        }
    }
}

void Operator::run() {
    with_name_in_errors([&] {
        check_memory(false);
        check_aliasing();
        with_scratch(memory_group_.get(), [&] { plan_->run(); });
    });
}

void Operator::prepare() {
    with_name_in_errors([&] {
        check_memory(true);
        if (std::ranges::any_of(arguments_, [](const Argument& argument) { return argument.roles & packed; })) return;
        // Weights that another function has already marked say nothing about this one.
        std::vector<Argument*> used;
        for (Argument& argument : arguments_)
            if (argument.tensor->is_used()) used.push_back(&argument);
        with_scratch(memory_group_.get(), [&] { plan_->prepare(); });
        for (Argument* argument : used)
            if (!argument->tensor->is_used()) argument->roles |= packed;
    });
}

} // namespace arm_compute
