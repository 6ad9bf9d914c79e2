// The CPU kernels of the operators with constants for each channel, compiled once per instruction set.
#include "cpu/real_pointwise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {
namespace {

template <class T>
class Folding final : public Plan {
public:
    explicit Folding(const ChannelStatistics& statistics) : statistics_(statistics) {}

    void run() override {
        const Floats d;
        const auto [mean, var, beta, gamma, epsilon, factor, shift] = statistics_;
        const Vector means(mean, 0), vars(var, 0), betas(beta, 0), gammas(gamma, 1);
        float *const factors = first_element<float>(*factor), *const shifts = first_element<float>(*shift);
        for (size_t c = 0, channels = factor->info()->dimension(0); c < channels; c += float_lanes) {
            const size_t count = channels - c;
            const FloatVector k = hn::Div(gammas(c, count), hn::Sqrt(hn::Add(vars(c, count), hn::Set(d, epsilon))));
            store_first(k, d, factors + c, count);
            store_first(hn::NegMulAdd(means(c, count), k, betas(c, count)), d, shifts + c, count);
        }
    }

private:
    /// A tensor's elements, or `fallback` if there is no tensor.
    struct Vector {
        Vector(const ITensor* tensor, float fallback)
            : data(tensor ? first_element<T>(*tensor) : nullptr), real(tensor ? Real<T>(*tensor->info()) : Real<T>()),
              fallback(fallback) {}
        HWY_INLINE FloatVector operator()(size_t first, size_t count) const {
            return data ? real.load(data + first, count) : hn::Set(Floats(), fallback);
        }

        const T* data;
        Real<T> real;
        float fallback;
    };

    ChannelStatistics statistics_;
};

PlanPtr plan_folding(const ChannelStatistics& statistics) {
    return with_real<float, Half, int8_t, int16_t>(*statistics.mean->info(), [&]<class T>(Real<T>) -> PlanPtr {
        return std::make_unique<Folding<T>>(statistics);
    });
}

PlanPtr plan_affine(const char* name, const PointwiseTensors& tensors, const ActivationLayerInfo& activation) {
    const float scale = steps_of(*tensors.inputs[0]).scale;
    return with_real<float, Half, int8_t, int16_t>(*tensors.output->info(), [&]<class T>(Real<T>) {
        return plan_activated<T, T, float, float>(name, tensors, activation, [&](double unit) {
            return [scale, inverse = static_cast<float>(1 / unit)](FloatVector x, FloatVector factor,
                                                                   FloatVector shift) HWY_ATTR {
                const FloatVector scaled = hn::MulAdd(hn::Mul(x, filled_like(x, scale)), factor, shift);
                return std::is_integral_v<T> ? hn::Mul(scaled, filled_like(x, inverse)) : hn::MulAdd(x, factor, shift);
            };
        });
    });
}

PlanPtr plan_standardization(const char* name, const PointwiseTensors& tensors) {
    return plan_float_pointwise<3>(
        name, tensors, [](auto x, auto mean, auto deviation) HWY_ATTR { return hn::Div(hn::Sub(x, mean), deviation); });
}

} // namespace
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
