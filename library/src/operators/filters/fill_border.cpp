#include "arm_compute/operators/Filters.h"

#include "core/sizes.h"
#include "cpu/parallel.h"
#include "gpu/kernel.h"
#include "operators/checks.h"
#include "operators/filters/definitions.h"
#include "operators/padding.h"

#include <hwy/base.h>

namespace arm_compute::op {
namespace {

/// The padding to fill, and with what.
struct Border {
    BorderSize size;
    bool replicates;
    uint32_t constant; ///< The bits of one scalar.
};

uint32_t bits_of(const PixelValue& value, DataType type) {
    switch (type) {
    case DataType::U8: return value.get<uint8_t>();
    case DataType::S8: return static_cast<uint8_t>(value.get<int8_t>());
    case DataType::U16: return value.get<uint16_t>();
    case DataType::S16: return static_cast<uint16_t>(value.get<int16_t>());
    case DataType::U32: return value.get<uint32_t>();
    case DataType::S32: return static_cast<uint32_t>(value.get<int32_t>());
    case DataType::F16: return hwy::BitCastScalar<uint16_t>(hwy::F16FromF64(value.get<double>()));
    default: return hwy::BitCastScalar<uint32_t>(value.get<float>());
    }
}

Border checked_border(const TensorInfo* input, unsigned width, BorderMode mode, const PixelValue& constant) {
    if (!input) fail("input is null");
    const TensorInfo channel(input->tensor_shape(), 1, input->data_type());
    using enum DataType;
    checked_input("input", &channel, {U8, S8, U16, S16, U32, S32, F16, F32});
    require(filters::is_known(mode), "border_mode {} is unknown", static_cast<int>(mode));
    if (mode == BorderMode::UNDEFINED) width = 0;
    const PaddingSize padding = adjacent_padding(*input);
    return {{std::min(padding.top, width), std::min(padding.right, width), std::min(padding.bottom, width),
             std::min(padding.left, width)},
            mode == BorderMode::REPLICATE,
            bits_of(constant, input->data_type())};
}

/// In scalars, from the first element.
size_t plane_offset(const TensorInfo& info, size_t plane) {
    size_t offset = 0;
    for (size_t d = 2; plane > 0; plane /= info.dimension(d++))
        offset += plane % info.dimension(d) * stride_of(info, d);
    return offset;
}

template <class Scalar>
class FillPlan final : public Plan {
public:
    FillPlan(ITensor& tensor, const Border& border) : tensor_(tensor), border_(border) {}

    void run() override {
        const TensorInfo& info = *tensor_.info();
        cpu::parallel_for("FillBorder", info.tensor_shape().total_size_upper(2), 1, [&](size_t plane, size_t) {
            fill_plane(first_element<Scalar>(tensor_) + plane_offset(info, plane), info);
        });
    }

private:
    void fill_plane(Scalar* plane, const TensorInfo& info) const {
        const size_t channels = info.num_channels(), stride = stride_of(info, 1), height = info.dimension(1);
        const size_t width = info.dimension(0) * channels;
        const size_t left = border_.size.left * channels, right = border_.size.right * channels;
        const bool replicates = border_.replicates;
        const auto constant = static_cast<Scalar>(border_.constant);
        // Column by column, since a row's share is only a few scalars.
        const auto fill_column = [&](Scalar* to, const Scalar* from) {
            for (size_t y = 0; y < height; ++y) to[y * stride] = replicates ? from[y * stride] : constant;
        };
        for (size_t i = 0; i < left; ++i) fill_column(plane - left + i, plane + i % channels);
        for (size_t i = 0; i < right; ++i) fill_column(plane + width + i, plane + width - channels + i % channels);

        const auto fill_row = [&](Scalar* to, const Scalar* from) {
            replicates ? std::copy_n(from, left + width + right, to) : std::fill_n(to, left + width + right, constant);
        };
        Scalar *const first = plane - left, *const last = first + (height - 1) * stride;
        for (size_t y = 1; y <= border_.size.top; ++y) fill_row(first - y * stride, first);
        for (size_t y = 1; y <= border_.size.bottom; ++y) fill_row(last + y * stride, last);
    }

    ITensor& tensor_;
    Border border_;
};

PlanPtr plan_on_gpu(ITensor& tensor, const Border& border) {
    const TensorInfo& info = *tensor.info();
    const BorderSize size = border.size;
    const size_t sides = size_t{size.left} + size.right, span = info.dimension(0) + sides;
    const size_t per_plane = span * (size_t{size.top} + size.bottom) + sides * info.dimension(1);
    const size_t count = per_plane * info.tensor_shape().total_size_upper(2);
    gpu::Kernel kernel(tensor.backend(), "FillBorder", {"fill_border.kernel"});
    kernel.output("image", tensor, false);
    for (size_t d = 0; d < MAX_DIMS; ++d)
        kernel.argument(fmt::format("extent{}", d), info.dimension(d))
            .argument(fmt::format("stride{}", d), d == 1 ? stride_of(info, d) : broadcast_stride_of(info, d));
    kernel.argument("channels", info.num_channels())
        .argument("left", size_t{size.left})
        .argument("top", size_t{size.top})
        .argument("bottom", size_t{size.bottom})
        .argument("sides", sides)
        .argument("per_plane", per_plane)
        .argument("count", count)
        .argument("replicates", size_t{border.replicates})
        .argument("constant_bits", static_cast<int>(border.constant));
    return gpu::plan_launch(std::move(kernel), count);
}

} // namespace

Status FillBorder::validate(const ITensorInfo* input, unsigned border_width, BorderMode border_mode,
                            const PixelValue& constant_border_value) {
    return status_of("FillBorder", [&] { checked_border(input, border_width, border_mode, constant_border_value); });
}

void FillBorder::configure(ITensor* input, unsigned border_width, BorderMode border_mode,
                           const PixelValue& constant_border_value) {
    bind("FillBorder", {{"input", input, Output}}, [=](Backend backend) -> PlanPtr {
        const Border border = checked_border(input->info(), border_width, border_mode, constant_border_value);
        if (border.size.empty()) return plan_sequence({});
        if (backend != Backend::NEON) return plan_on_gpu(*input, border);
        switch (data_size_from_type(input->info()->data_type())) {
        case 1: return std::make_unique<FillPlan<uint8_t>>(*input, border);
        case 2: return std::make_unique<FillPlan<uint16_t>>(*input, border);
        default: return std::make_unique<FillPlan<uint32_t>>(*input, border);
        }
    });
}

} // namespace arm_compute::op
