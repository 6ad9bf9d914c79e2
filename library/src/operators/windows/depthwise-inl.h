// Depthwise convolution's reducer, and the packing of its constants.
#if defined(ARM_COMPUTE_WINDOWS_DEPTHWISE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ARM_COMPUTE_WINDOWS_DEPTHWISE_INL_H
#undef ARM_COMPUTE_WINDOWS_DEPTHWISE_INL_H
#else
#define ARM_COMPUTE_WINDOWS_DEPTHWISE_INL_H
#endif

#include "cpu/activation-inl.h"
#include "operators/windows/planes-inl.h"

#include <cfloat>

HWY_BEFORE_NAMESPACE();
namespace arm_compute::windows::HWY_NAMESPACE {

/// The vectors that each block of channels has. A weight for each tap follows them.
enum Field : size_t {
    Start,      ///< Where a sum starts. This and the weights are in the reducer's type of lane.
    LateBias,   ///< The bits of an S32 bias that would make an F32 sum inexact.
    Scale,      ///< From a quantised sum to its real value, or with a clamp to the output's steps.
    OffsetTerm, ///< As S32, what the input's offset adds to a sum.
    FirstWeight,
};

/// Products of 8-bit numbers are summed exactly in F32, which multiplies and adds in one instruction, up to here.
inline constexpr size_t most_float_taps = 256;

template <class T, class Lane>
struct WeightedSum {
    using Element = T;
    using Tag = hn::ScalableTag<Lane>;
    using Vector = hn::Vec<Tag>;
    static constexpr bool weighted = true, has_tiles = std::is_same_v<Lane, float>, quantized = std::is_integral_v<T>;

    WeightedSum(const Depthwise& job, const float* constants)
        : constants(constants), fields(FirstWeight + job.windows.taps()), channels(job.windows.channels),
          result(*job.windows.output->info()), activation(job.activation), is_clamp(as_clamp(activation)),
          padding(hwy::ConvertScalarTo<T>(quantized ? job.windows.input->info()->quantization_info().uniform().offset
                                                    : 0)) {
        if (is_clamp) bounds = *as_clamp(activation);
        clamps = is_clamp && activation.activation() != ActivationFunction::IDENTITY;
        if constexpr (quantized) {
            const auto [scale, offset] = job.windows.output->info()->quantization_info().uniform();
            inverse = 1 / scale;
            bounds = {bounds.low / scale, bounds.high / scale};
            clamps = clamps && (bounds.low > static_cast<float>(std::numeric_limits<T>::min() - offset) + 0.25F ||
                                bounds.high < static_cast<float>(std::numeric_limits<T>::max() - offset) - 0.25F);
        }
    }

    HWY_INLINE FloatVector field(Block block, size_t index) const {
        return hn::Load(Floats(), constants + (block.index * fields + index) * float_lanes);
    }
    HWY_INLINE FloatVector field(Channel channel, size_t index) const {
        const size_t block = channel.index / float_lanes;
        const size_t lane = channel.index - first_channel(block, channels, float_lanes);
        return hn::Set(Floats(), constants[(block * fields + index) * float_lanes + lane]);
    }

    HWY_INLINE Vector load(const T* from, size_t count) const {
        if constexpr (!quantized)
            return result.load(from, count);
        else if constexpr (has_tiles)
            return hn::ConvertTo(Floats(), load_integers(from, count));
        else
            return load_integers(from, count);
    }
    HWY_INLINE Vector start(auto lanes) const { return hn::BitCast(Tag(), field(lanes, Start)); }
    HWY_INLINE Vector add(Vector sum, Vector value, auto lanes, size_t tap) const {
        return hn::MulAdd(value, hn::BitCast(Tag(), field(lanes, FirstWeight + tap)), sum);
    }

    /// Leaves the bits of F32 results in the sums.
    template <size_t Count>
    HWY_INLINE void finish(Vector (&sums)[Count], auto lanes) const {
        const Floats d;
        FloatVector values[Count];
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < Count; ++i) {
            if constexpr (has_tiles)
                values[i] = sums[i];
            else
                values[i] = hn::ConvertTo(d, sums[i]);
            if constexpr (quantized)
                values[i] = hn::Mul(hn::Add(values[i], field(lanes, LateBias)), field(lanes, Scale));
        }
        if (clamps) {
            ARM_COMPUTE_UNROLL
            for (size_t i = 0; i < Count; ++i)
                values[i] = clamp_keeping_nan(values[i], hn::Set(d, bounds.low), hn::Set(d, bounds.high));
        } else if (HWY_UNLIKELY(!is_clamp)) {
            HWY_ALIGN float row[Count * float_lanes];
            ARM_COMPUTE_UNROLL
            for (size_t i = 0; i < Count; ++i) hn::Store(values[i], d, row + i * float_lanes);
            activate_row(row, Count * float_lanes, activation);
            ARM_COMPUTE_UNROLL
            for (size_t i = 0; i < Count; ++i)
                values[i] = hn::Mul(hn::Load(d, row + i * float_lanes), hn::Set(d, inverse));
        }
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < Count; ++i) sums[i] = hn::BitCast(Tag(), values[i]);
    }

    HWY_INLINE void store(Vector value, T* to, size_t count, auto, size_t, size_t) const {
        if constexpr (quantized)
            result.store_steps(hn::BitCast(Floats(), value), to, count);
        else
            result.store(value, to, count);
    }

    const float* constants;
    size_t fields, channels;
    Real<T> result;
    ActivationLayerInfo activation;
    bool is_clamp, clamps = false; ///< A clamp that saturation would repeat is left out.
    Clamp bounds{};
    float inverse = 1;
    T padding;
};

/// Fills in the constants, from weights of type T.
template <class T>
class Packing final : public Plan {
public:
    Packing(const Depthwise& job, float* constants)
        : job_(job), constants_(constants), channels_(job.windows.channels), count_(std::min(channels_, float_lanes)),
          as_integers_(job.windows.taps() > most_float_taps),
          weights_({1, job.weights->info()->quantization_info().uniform().offset}) {
        if (!job.is_quantized()) return;
        const double step =
            as_clamp(job.activation) ? job.windows.output->info()->quantization_info().uniform().scale : 1;
        for_each_block([&](float* block, size_t c) {
            for (size_t i = 0; i < count_; ++i)
                block[Scale * float_lanes + i] =
                    static_cast<float>(std::min<double>(job.sum_scale(c + i) / step, FLT_MAX));
        });
    }

    void prepare() override {
        pack_weights();
        frozen_ = true;
    }
    void run() override {
        if (!frozen_) pack_weights();
        pack_bias();
    }

private:
    static constexpr bool quantized = std::is_integral_v<T>;

    template <class Use>
    HWY_INLINE void for_each_block(const Use& use) const {
        const size_t size = (FirstWeight + job_.windows.taps()) * float_lanes;
        for (size_t i = 0; i * float_lanes < channels_; ++i)
            use(constants_ + i * size, first_channel(i, channels_, float_lanes));
    }

    HWY_INLINE FloatVector as_lanes(hn::Vec<Ints> integers) const {
        return as_integers_ ? hn::BitCast(Floats(), integers) : hn::ConvertTo(Floats(), integers);
    }

    /// Storing what is there already would take the line out of every other core's cache at each run.
    static HWY_INLINE void update(FloatVector value, float* to) {
        const auto same = hn::Eq(hn::BitCast(Ints(), value), hn::BitCast(Ints(), hn::Load(Floats(), to)));
        if (!hn::AllTrue(Ints(), same)) hn::Store(value, Floats(), to);
    }

    void pack_weights() const {
        const Floats d;
        const Steps steps = job_.weight_steps;
        const T* const weights = first_element<T>(*job_.weights);
        const int32_t offset = job_.windows.input->info()->quantization_info().uniform().offset;
        for_each_block([&](float* block, size_t c) HWY_ATTR {
            auto total = hn::Zero(Ints());
            float* to = block + FirstWeight * float_lanes;
            for (size_t y = 0; y < job_.windows.y.taps; ++y)
                for (size_t x = 0; x < job_.windows.x.taps; ++x, to += float_lanes) {
                    const T* const from = weights + y * steps.y + x * steps.x + c * steps.channel;
                    T picked[float_lanes];
                    for (size_t i = 0; i < count_ && steps.channel != 1; ++i) picked[i] = from[i * steps.channel];
                    FloatVector weight = weights_.load(steps.channel == 1 ? from : picked, count_);
                    if constexpr (quantized) {
                        const auto integers = hn::ConvertTo(Ints(), weight);
                        total = hn::Add(total, integers);
                        weight = as_lanes(integers);
                    }
                    update(weight, to);
                }
            update(hn::BitCast(d, hn::Mul(total, hn::Set(Ints(), offset))), block + OffsetTerm * float_lanes);
        });
    }

    void pack_bias() const {
        const Floats d;
        using Bias = std::conditional_t<quantized, int32_t, T>;
        const Bias* const biases = job_.bias ? first_element<Bias>(*job_.bias) : nullptr;
        for_each_block([&](float* block, size_t c) HWY_ATTR {
            if constexpr (quantized) {
                const auto bias = biases ? load_first(Ints(), biases + c, count_) : hn::Zero(Ints());
                const auto early = hn::And(bias, hn::Set(Ints(), as_integers_ ? -1 : 0x7F));
                const auto offset_term = hn::BitCast(Ints(), hn::Load(d, block + OffsetTerm * float_lanes));
                update(as_lanes(hn::Sub(early, offset_term)), block + Start * float_lanes);
                update(hn::ConvertTo(d, hn::Sub(bias, early)), block + LateBias * float_lanes);
            } else if (biases) {
                update(weights_.load(biases + c, count_), block + Start * float_lanes);
            }
        });
    }

    Depthwise job_;
    float* constants_;
    size_t channels_, count_;
    bool as_integers_, frozen_ = false;
    Real<T> weights_;
};

inline PlanPtr plan_weighted_sums(const Depthwise& job) {
    const Windows& w = job.windows;
    const auto constants =
        allocate_scratch<float>(checked_product(round_up(w.channels, float_lanes), FirstWeight + w.taps()));
    const auto with_type = [](const ITensor* tensor, const auto& use) {
        return with_real<float, hwy::float16_t, uint8_t, int8_t>(*tensor->info(), use);
    };
    std::vector<PlanPtr> steps;
    steps.push_back(with_type(
        job.weights, [&]<class T>(Real<T>) -> PlanPtr { return std::make_unique<Packing<T>>(job, constants.get()); }));
    steps.push_back(with_type(w.input, [&]<class T>(Real<T>) -> PlanPtr {
        if constexpr (std::is_integral_v<T>)
            if (w.taps() > most_float_taps)
                return plan_windows("Depthwise", w, WeightedSum<T, int32_t>(job, constants.get()));
        return plan_windows("Depthwise", w, WeightedSum<T, float>(job, constants.get()));
    }));
    return plan_sequence(std::move(steps), {constants});
}

} // namespace arm_compute::windows::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
