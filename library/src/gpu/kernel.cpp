#include "gpu/kernel.h"

#include "arm_compute/runtime/GpuTuner.h"
#include "core/require.h"
#include "core/sizes.h"
#include "gpu/tuner.h"

#include <bit>

namespace arm_compute::gpu {
namespace {

/// A file of accessors with each '$' replaced by the tensor's name.
std::string accessors(std::string_view file, std::string_view name) {
    std::string text;
    for (const char c : embedded_source(file)) c == '$' ? text += name : text += c;
    return text;
}

bool is_real(const TensorInfo& info, As as) {
    return as == As::Value && is_data_type_quantized(info.data_type());
}

/// What the kernel's indices count.
size_t unit_bytes(const TensorInfo& info, As as) {
    return as == As::Words ? 4 : data_size_from_type(info.data_type());
}

/// The macros that convert between the tensor's bits and what the kernel computes with.
std::string conversions(std::string_view name, const TensorInfo& info, As as) {
    const std::string type = as == As::Bits || as == As::Words ? fmt::format("U{}", 8 * unit_bytes(info, as))
                                                               : std::string(to_string(stored_type(info.data_type())));
    if (!is_real(info, as))
        return fmt::format("#define {0}_decode decode_{1}\n#define {0}_encode encode_{1}\n", name, type);
    // Flipping the sign bit makes a signed type unsigned, so that one program serves both.
    return fmt::format(
        "#define {0}_decode(bits) (TO_VEC4((TO_IVEC4(bits) ^ {0}_sign) - ({0}_zero + {0}_sign)) * {0}_scale)\n"
        "#define {0}_encode(value) TO_UVEC4(saturate_U{1}(NEAREST_STEP((value) * {0}_inverse) + "
        "({0}_zero + {0}_sign)) ^ {0}_sign)\n",
        name, 8 * unit_bytes(info, as));
}

class LaunchPlan final : public Plan {
public:
    LaunchPlan(Kernel kernel, size_t groups) : kernel_(std::move(kernel)), groups_(groups) {}
    void run() override { kernel_.launch(groups_); }

private:
    Kernel kernel_;
    size_t groups_;
};

} // namespace

bool has_rows_aligned_to(const TensorInfo& info, size_t bytes) {
    size_t starts = info.dimension(0) * info.element_size() | info.offset_first_element_in_bytes();
    for (size_t d = 1; d < MAX_DIMS; ++d)
        starts |= broadcast_stride_of(info, d) * data_size_from_type(info.data_type());
    return starts % bytes == 0;
}

bool has_aligned_rows(const TensorInfo& info) {
    return has_rows_aligned_to(info, 4 * data_size_from_type(info.data_type()));
}

Kernel::Kernel(Backend backend, const char* name, std::initializer_list<std::string_view> files)
    : backend_(backend), device_(device(backend)), name_(name), files_(files) {}

Kernel& Kernel::bind(BoundTensor tensor) {
    require(tensors_.size() < max_buffers, "the kernel {} has more than {} buffers", name_, max_buffers);
    const TensorInfo& info = *tensor.tensor->info();
    const std::string name = tensors_.emplace_back(std::move(tensor)).name;
    if (const auto [scale, offset] = info.quantization_info().uniform(); is_real(info, tensors_.back().as))
        argument(name + "_scale", scale)
            .argument(name + "_inverse", 1 / scale)
            .argument(name + "_zero", offset)
            .argument(name + "_sign", info.data_type() == DataType::QASYMM8 ? 0 : 1 << (8 * info.element_size() - 1));
    return argument(name + "_offset", info.offset_first_element_in_bytes() / unit_bytes(info, tensors_.back().as));
}

Kernel& Kernel::input(const std::string& name, const ITensor& tensor, bool aligned, As as) {
    return bind({name, &dynamic_cast<const IGpuTensor&>(tensor), aligned, false, as});
}

Kernel& Kernel::output(const std::string& name, const ITensor& tensor, bool aligned, As as) {
    return bind({name, &dynamic_cast<const IGpuTensor&>(tensor), aligned, true, as});
}

Kernel& Kernel::define(std::string_view name, std::string_view value) {
    defines_ += fmt::format("#define {} {}\n", name, value);
    return *this;
}

Kernel& Kernel::set(std::string_view name, int32_t bits, bool is_float) {
    const auto index = static_cast<size_t>(std::ranges::find(arguments_, name, &Argument::name) - arguments_.begin());
    if (index == arguments_.size()) {
        require(!program_, "the kernel {} was built without the argument {}", name_, name);
        require(index < max_arguments, "the kernel {} has more than {} arguments", name_, max_arguments);
        arguments_.push_back({std::string(name), is_float});
        values_.resize(round_up(arguments_.size(), 4));
    }
    values_[index] = bits;
    return *this;
}

Kernel& Kernel::argument(std::string_view name, size_t value) {
    require<LimitExceeded>(value <= max_tensor_bytes, "{} is {}, but GPU indices end at {}", name, value,
                           max_tensor_bytes);
    return set(name, static_cast<int32_t>(value), false);
}

Kernel& Kernel::argument(std::string_view name, int value) {
    return set(name, value, false);
}

Kernel& Kernel::argument(std::string_view name, float value) {
    return set(name, std::bit_cast<int32_t>(value), true);
}

Kernel& Kernel::activation(const ActivationLayerInfo& info) {
    files_.insert(files_.begin(), "activation.kernel");
    return argument("activation", static_cast<size_t>(info.activation()))
        .argument("activation_a", info.a())
        .argument("activation_b", info.b());
}

std::string Kernel::source() const {
    const bool opencl = backend_ == Backend::CL;
    std::string text = opencl ? "" : "#version 310 es\n";
    text += fmt::format("#define GROUP_SIZE {}\n#define ARGUMENT_VECTORS {}\n{}", group_size_, values_.size() / 4,
                        defines_);
    text += embedded_source(opencl ? "prelude.cl" : "prelude.glsl");
    text += embedded_source("prelude.kernel");

    std::string parameters, locals;
    for (size_t i = 0; i < tensors_.size(); ++i) {
        const auto& [name, tensor, aligned, written, as] = tensors_[i];
        text += fmt::format(
            "#define {0}_BINDING {1}\n#define {0}_BYTES {2}\n#define {0}_ALIGNED {3:d}\n#define {0}_WRITTEN {4:d}\n",
            name, i, unit_bytes(*tensor->info(), as), aligned, written);
        text += conversions(name, *tensor->info(), as);
        text += accessors(opencl ? "accessors.cl" : "accessors.glsl", name) + accessors("accessors.kernel", name);
        parameters += name + "_PARAMETER, ";
    }
    for (size_t i = 0; i < arguments_.size(); ++i)
        locals += fmt::format(fmt::runtime(arguments_[i].is_float ? "float {} = float_from_bits(ARGUMENT({}, {})); "
                                                                  : "int {} = ARGUMENT({}, {}); "),
                              arguments_[i].name, i / 4, "xyzw"[i % 4]);
    text += fmt::format("#define PARAMETERS {}Arguments arguments\n#define READ_ARGUMENTS {}\n", parameters, locals);
    for (const std::string_view file : files_) text += embedded_source(file);
    return text;
}

Kernel& Kernel::group_sizes(size_t preferred, size_t largest) {
    preferred_group_ = preferred;
    largest_group_ = largest;
    return *this;
}

bool Kernel::try_build(size_t group_size) {
    if (group_size > device_.info().max_group_size) return false;
    group_size_ = group_size;
    program_ = &device_.program(name_, source());
    return program_->max_group_size() >= group_size && program_->shared_bytes() <= device_.max_shared_bytes();
}

void Kernel::build() {
    constexpr size_t smallest_group = 16;
    for (size_t size = std::bit_floor(preferred_group_); size >= smallest_group; size /= 2)
        if (try_build(size)) return;
    fail<LimitExceeded>("{} cannot run the kernel {} in work-groups of {} with {} bytes of shared memory",
                        device_.info().name, name_, smallest_group, device_.max_shared_bytes());
}

void Kernel::launch(size_t groups) {
    if (groups == 0) return;
    Rehearsal* const rehearsal = Rehearsal::current();
    std::array<Buffer*, max_buffers> buffers{};
    for (size_t i = 0; i < tensors_.size(); ++i) {
        const IGpuTensor& tensor = *tensors_[i].tensor;
        buffers[i] = rehearsal ? rehearsal->stand_in(name_, i, tensor.info()->total_size()) : tensor.device_buffer();
        require(buffers[i], "the tensor {} of the kernel {} is not allocated", tensors_[i].name, name_);
    }
    const size_t rows = divide_up(groups, max_groups_per_dimension);
    device_.launch({name_,
                    *program_,
                    {buffers.data(), tensors_.size()},
                    values_,
                    group_size_,
                    {divide_up(groups, rows), rows},
                    observer() != nullptr && !rehearsal});
}

std::string Kernel::tuning_key() const {
    std::string key = name_;
    for (const BoundTensor& bound : tensors_) {
        const TensorInfo& info = *bound.tensor->info();
        for (size_t d = 0; d < std::max<size_t>(info.num_dimensions(), 1); ++d)
            key += fmt::format("{}{}", d == 0 ? ' ' : 'x', info.dimension(d));
    }
    return fmt::format("{} #{:016x}", key, std::hash<std::string>()(source()));
}

std::vector<size_t> Kernel::sizes_to_try() const {
    const auto names_its_group = [](std::string_view text) {
        return text.find("GROUP_") != std::string_view::npos || text.find("LOCAL_INDEX") != std::string_view::npos;
    };
    const bool indifferent =
        !names_its_group(defines_) && std::ranges::none_of(files_, names_its_group, embedded_source);
    const size_t largest = largest_group_ != 0 ? largest_group_ : indifferent ? 512 : preferred_group_size;
    std::vector<size_t> sizes{std::bit_floor(std::min(preferred_group_, device_.info().max_group_size))};
    for (const size_t size : {128, 256, 64, 512, 32, 1024})
        if (size != sizes[0] && size <= std::min(largest, device_.info().max_group_size)) sizes.push_back(size);
    return sizes;
}

PlanPtr plan_groups(Kernel kernel, const std::function<size_t(size_t)>& groups) {
    const auto plan = [&](Kernel chosen) -> PlanPtr {
        if (!chosen.program_) chosen.build();
        const size_t count = groups(chosen.group_size());
        return std::make_unique<LaunchPlan>(std::move(chosen), count);
    };
    if (kernel.program_ || !attached_tuner(kernel.backend_)) return plan(std::move(kernel));
    const std::vector<size_t> sizes = kernel.sizes_to_try();
    std::vector<std::string> names(sizes.size());
    std::ranges::transform(sizes, names.begin(), [](size_t size) { return fmt::format("groups of {}", size); });
    return plan_tuned(kernel.backend_, kernel.tuning_key(), std::move(names),
                      [&](size_t variant) { return plan(Kernel(kernel).group_sizes(sizes[variant], 0)); });
}

PlanPtr plan_launch(Kernel kernel, size_t invocations) {
    return plan_groups(std::move(kernel), [&](size_t group_size) { return divide_up(invocations, group_size); });
}

} // namespace arm_compute::gpu
