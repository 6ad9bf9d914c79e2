#include "graph/constants.h"

#include "arm_compute/operators/Movement.h"
#include "core/require.h"
#include "graph/halves.h"
#include "graph/nodes.h"
#include "runtime/host_memory.h"

#include <cmath>
#include <cstring>
#include <mutex>

namespace arm_compute::graph {
namespace {

using Reals = std::shared_ptr<const float>;

/// Calls body(channel, begin, end) for each run of elements that share a position along `axis`.
template <class Body>
void for_each_run(const TensorShape& shape, size_t axis, const Body& body) {
    const size_t length = shape.total_size_lower(axis), total = shape.total_size(), channels = shape[axis];
    for (size_t begin = 0, channel = 0; begin < total; begin += length) {
        body(channel, begin, begin + length);
        if (++channel == channels) channel = 0;
    }
}

/// Calls body(Integer(), scale, offset, begin, end) for each run of a quantised tensor.
template <class Body>
void for_each_quantised_run(const TensorDescriptor& descriptor, size_t axis, const Body& body) {
    const DataType type = stored_type(descriptor.data_type);
    const std::vector<float>& scales = descriptor.quant_info.scale();
    const std::vector<int32_t>& offsets = descriptor.quant_info.offset();
    for_each_run(descriptor.shape, axis, [&](size_t channel, size_t begin, size_t end) {
        const float scale = scales[scales.size() == 1 ? 0 : channel];
        const int64_t offset = offsets.empty() ? 0 : offsets[offsets.size() == 1 ? 0 : channel];
        if (type == DataType::U8) body(uint8_t(), scale, offset, begin, end);
        if (type == DataType::S8) body(int8_t(), scale, offset, begin, end);
        if (type == DataType::S32) body(int32_t(), scale, offset, begin, end);
    });
}

Reals load_reals(const Node& constant, size_t axis) {
    const TensorDescriptor& from = constant.output;
    const Elements elements = load(constant);
    if (from.data_type == DataType::F32) return std::static_pointer_cast<const float>(elements);
    std::shared_ptr<float> reals = allocate_scratch<float>(from.shape.total_size());
    if (from.data_type == DataType::F16) {
        widen_halves(elements.get(), reals.get(), from.shape.total_size());
        return reals;
    }
    for_each_quantised_run(from, axis, [&]<class T>(T, float scale, int64_t offset, size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i)
            reals.get()[i] = scale * static_cast<float>(static_cast<const T*>(elements.get())[i] - offset);
    });
    return reals;
}

Elements stored_as(const TensorDescriptor& to, size_t axis, const Reals& reals) {
    if (to.data_type == DataType::F32) return reals;
    std::shared_ptr<void> elements = allocate_host(to.bytes());
    if (to.data_type == DataType::F16) {
        narrow_to_halves(reals.get(), elements.get(), to.shape.total_size());
        return elements;
    }
    for_each_quantised_run(to, axis, [&]<class T>(T, float scale, int64_t offset, size_t begin, size_t end) {
        using Limits = std::numeric_limits<T>;
        for (size_t i = begin; i < end; ++i) {
            const double step = double{std::nearbyint(reals.get()[i] / scale)} + static_cast<double>(offset);
            static_cast<T*>(elements.get())[i] =
                static_cast<T>(std::fmin(std::fmax(step, Limits::min()), Limits::max()));
        }
    });
    return elements;
}

} // namespace

Elements load(const Node& constant) {
    const Loader& loader = constant.as<node::Constant>()->load;
    require(loader != nullptr, "the constant {} has been handed to an Executor", constant.name);
    Elements elements = loader();
    require(elements != nullptr, "the loader of {} gave null", constant.name);
    if (reinterpret_cast<uintptr_t>(elements.get()) % data_size_from_type(constant.output.data_type) == 0)
        return elements;
    fail("the loader of {} gave elements that are not aligned for their type", constant.name);
}

Loader load_shared(const TensorDescriptor& descriptor, Elements elements) {
    return [descriptor, elements = std::move(elements)]() -> Elements {
        if (reinterpret_cast<uintptr_t>(elements.get()) % data_size_from_type(descriptor.data_type) == 0)
            return elements;
        const std::shared_ptr<uint8_t> copy = allocate_host(descriptor.bytes());
        std::memcpy(copy.get(), elements.get(), descriptor.bytes());
        return copy;
    };
}

Loader load_once(const TensorDescriptor& descriptor, std::shared_ptr<ITensorAccessor> accessor) {
    struct Shared {
        std::mutex mutex;
        std::shared_ptr<ITensorAccessor> accessor;
        Elements elements;
    };
    const auto shared = std::make_shared<Shared>();
    shared->accessor = std::move(accessor);
    return [descriptor, shared] {
        const std::scoped_lock lock(shared->mutex);
        if (!shared->elements) {
            Elements elements = allocate_host(descriptor.bytes());
            Tensor tensor = tensor_over(descriptor, elements.get());
            shared->accessor->access_tensor(tensor);
            shared->elements = std::move(elements);
            shared->accessor.reset();
        }
        return shared->elements;
    };
}

Loader load_converted(const Node& constant, const TensorDescriptor& to, size_t axis) {
    return [=] { return stored_as(to, axis, load_reals(constant, axis)); };
}

Loader load_permuted(const Node& constant, const PermutationVector& order) {
    return [=]() -> Elements {
        TensorDescriptor bits(constant.output.shape, stored_type(constant.output.data_type));
        const Elements elements = load(constant);
        const Tensor from = tensor_over(bits, elements.get());
        std::shared_ptr<uint8_t> result = allocate_host(bits.bytes());
        bits.shape = permuted(bits.shape, order);
        Tensor to = tensor_over(bits, result.get());
        op::Permute permute;
        permute.configure(&from, &to, order);
        permute.run();
        return result;
    };
}

Loader load_scaled(const Node& constant, size_t axis, std::function<std::vector<float>()> factors) {
    return [constant, axis, factors = std::move(factors)] {
        const std::vector<float> scales = factors();
        const Reals reals = load_reals(constant, axis);
        const std::shared_ptr<float> scaled = allocate_scratch<float>(constant.output.shape.total_size());
        for_each_run(constant.output.shape, axis, [&](size_t channel, size_t begin, size_t end) {
            std::transform(reals.get() + begin, reals.get() + end, scaled.get() + begin,
                           [scale = scales[channel]](float real) { return real * scale; });
        });
        return stored_as(constant.output, axis, scaled);
    };
}

std::vector<float> real_values(const Node& constant) {
    const Reals reals = load_reals(constant, 0);
    return {reals.get(), reals.get() + constant.output.shape.total_size()};
}

Elements stored_as(const TensorDescriptor& descriptor, const std::vector<float>& values) {
    const auto copy = std::make_shared<std::vector<float>>(values);
    return stored_as(descriptor, 0, Reals(copy, copy->data()));
}

Tensor tensor_over(const TensorDescriptor& descriptor, const void* elements) {
    Tensor tensor;
    tensor.allocator()->init(descriptor.info());
    tensor.allocator()->import_memory(const_cast<void*>(elements)).throw_if_error();
    return tensor;
}

} // namespace arm_compute::graph
