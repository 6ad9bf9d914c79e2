#include "runtime/view.h"

#include "arm_compute/core/IGpuTensor.h"

namespace arm_compute {
namespace {

template <class Interface>
class View : public Interface {
public:
    View(const Interface& parent, TensorInfo info) : parent_(parent), info_(std::move(info)) {}

    ITensorInfo* info() const override { return &info_; }
    ITensorInfo* info() override { return &info_; }
    uint8_t* buffer() const override { return parent_.buffer(); }
    Backend backend() const override { return parent_.backend(); }

protected:
    const Interface& parent_;

private:
    mutable TensorInfo info_;
};

class GpuView final : public View<IGpuTensor> {
public:
    using View::View;
    gpu::Buffer* device_buffer() const override { return parent_.device_buffer(); }
};

} // namespace

std::shared_ptr<ITensor> make_view(const ITensor& parent, const TensorInfo& info) {
    if (parent.backend() == Backend::NEON) return std::make_shared<View<ITensor>>(parent, info);
    return std::make_shared<GpuView>(dynamic_cast<const IGpuTensor&>(parent), info);
}

std::optional<TensorInfo> reshaped(const TensorInfo& info, const TensorShape& shape) {
    // Each new dimension takes a factor of a run of old ones that continue one another in memory.
    Strides strides;
    size_t next = 1, left = info.dimension(0), stride = info.element_size();
    for (size_t d = 0; d < MAX_DIMS; ++d) {
        for (; left % shape[d] != 0; left *= info.dimension(next++)) {
            if (next == MAX_DIMS) return std::nullopt;
            if (info.dimension(next) == 1 || info.strides_in_bytes()[next] == left * stride) continue;
            if (left > 1 || d == 0) return std::nullopt;
            stride = info.strides_in_bytes()[next];
        }
        strides.set(d, stride);
        left /= shape[d];
        stride *= shape[d];
    }
    TensorInfo result = info;
    result.set_is_resizable(true).init(shape, info.num_channels(), info.data_type(), strides,
                                       info.offset_first_element_in_bytes(), info.total_size());
    return result;
}

} // namespace arm_compute
