// Local response normalisation.
#if defined(ARM_COMPUTE_WINDOWS_NORMALIZATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ARM_COMPUTE_WINDOWS_NORMALIZATION_INL_H
#undef ARM_COMPUTE_WINDOWS_NORMALIZATION_INL_H
#else
#define ARM_COMPUTE_WINDOWS_NORMALIZATION_INL_H
#endif

#include "cpu/real-inl.h"
#include "cpu/row_plan.h"
#include "operators/windows/jobs.h"

#include <hwy/contrib/math/math-inl.h>

#include <cmath>

HWY_BEFORE_NAMESPACE();
namespace arm_compute::windows::HWY_NAMESPACE {

using namespace cpu::HWY_NAMESPACE;

/// base ^ -beta, for any beta.
struct AnyPower {
    HWY_INLINE FloatVector operator()(FloatVector base) const {
        return hn::Exp(Floats(), hn::Mul(hn::Log(Floats(), base), hn::Set(Floats(), -beta)));
    }
    float beta;
};

/// base ^ -0.75, which most networks use, or base ^ -0.5, the default.
template <int Quarters>
struct RootPower {
    HWY_INLINE FloatVector operator()(FloatVector base) const {
        const Floats d;
        const FloatVector one = hn::Set(d, 1.0F);
#if HWY_ARCH_X86
        // Estimates of 11 bits or more give root = base ^ -0.25 * (1 - error) ^ 0.25. A series takes the error out.
        constexpr float p = Quarters / 4.0F;
        const FloatVector root = hn::ApproximateReciprocalSqrt(hn::Mul(base, hn::ApproximateReciprocalSqrt(base)));
        const FloatVector square = hn::Mul(root, root), error = hn::NegMulAdd(hn::Mul(base, square), square, one);
        const FloatVector rough = Quarters == 3 ? hn::Mul(square, root) : square;
        return hn::MulAdd(hn::Mul(rough, error), hn::MulAdd(error, hn::Set(d, p * (p + 1) / 2), hn::Set(d, p)), rough);
#else
        const FloatVector root = hn::Sqrt(base);
        return hn::Div(one, Quarters == 3 ? hn::Mul(root, hn::Sqrt(root)) : root);
#endif
    }
};

/// A job for cpu::RowPlan. It sums squares across rows into scratch, and then along each row.
template <class T, class Power>
class Normalizer {
public:
    Normalizer(const Normalization& job, Power power)
        : job_(job), power_(power), source_(*job.input->info()), result_(*job.output->info()),
          largest_(std::exp2(100 / std::max(1.0F, std::abs(job.beta)))) {
        const TensorInfo &input = *job.input->info(), &output = *job.output->info();
        for (size_t i = 0; i < 4; ++i) {
            extent_[i] = input.dimension(i);
            from_[i] = stride_of(input, i);
            to_[i] = stride_of(output, i);
        }
        // The rows of an NCHW plane are often shorter than a few vectors.
        if (job.radius[0] + job.radius[1] == 0 && from_[1] == extent_[0] && to_[1] == extent_[0] &&
            extent_[0] * extent_[1] <= longest_joined_row)
            extent_[0] *= std::exchange(extent_[1], 1);
        margin_ = round_up(job.radius[0], float_lanes);
        pitch_ = round_up(extent_[0], float_lanes) + margin_;
        batch_ = divide_up(batch_floats, pitch_);
    }

    size_t rows() const { return extent_[1] * extent_[2] * extent_[3]; }
    double nanoseconds() const { return 2 * static_cast<double>(rows() * pitch_) / float_lanes; }
    size_t scratch_bytes() const { return (margin_ + batch_ * pitch_) * sizeof(float); }

    void run(Range range, uint8_t* scratch) const {
        // The margins between the rows keep the zeros that they were allocated with.
        float* const squares = reinterpret_cast<float*>(scratch) + margin_;
        const T* const input = first_element<T>(*job_.input);
        T* const output = first_element<T>(*job_.output);
        const size_t planes = range.begin / extent_[1];
        Position summed{0, range.begin % extent_[1], planes % extent_[2], planes / extent_[2]}, scaled = summed;
        // Rows go in batches, since a load that straddles two recent stores must wait for them.
        for (size_t row = range.begin; row < range.end; row += batch_) {
            const size_t count = std::min(batch_, range.end - row);
            for (size_t i = 0; i < count; ++i, advance(summed))
                sum_squares(input + offset(summed, from_), summed, squares + i * pitch_);
            for (size_t i = 0; i < count; ++i, advance(scaled))
                scale(input + offset(scaled, from_), squares + i * pitch_, output + offset(scaled, to_));
        }
    }

private:
    using Position = std::array<size_t, 4>;
    static constexpr size_t batch_floats = 1024, longest_joined_row = 16384;

    static size_t offset(const Position& p, const Position& steps) {
        return p[1] * steps[1] + p[2] * steps[2] + p[3] * steps[3];
    }
    void advance(Position& p) const {
        for (size_t i = 1; ++p[i] == extent_[i] && i < 3; ++i) p[i] = 0;
    }

    /// Calls use(x, count) for whole vectors, and for the rest of a row.
    template <class Use>
    HWY_INLINE void along_row(const Use& use) const {
        const size_t width = extent_[0];
        size_t x = 0;
        for (; x + float_lanes <= width; x += float_lanes) use(x, float_lanes);
        if (x < width) use(x, width - x);
    }

    HWY_INLINE HWY_FLATTEN void sum_squares(const T* row, const Position& p, float* squares) const {
        const Floats d;
        const Real<T> source = source_;
        const auto before = [&](size_t i) { return std::min(p[i], job_.radius[i]); };
        const auto count = [&](size_t i) { return before(i) + std::min(extent_[i] - p[i], job_.radius[i] + 1); };
        const size_t rows = count(1), planes = count(2), row_step = from_[1], plane_step = from_[2];
        const T* const corner = row - before(1) * row_step - before(2) * plane_step;
        along_row([&](size_t x, size_t lanes) HWY_ATTR {
            FloatVector sum = hn::Zero(d);
            const auto add = [&](const T* from) HWY_ATTR {
                const FloatVector value = source.load(from + x, lanes);
                sum = hn::MulAdd(value, value, sum);
            };
            if (rows * planes == 1)
                add(corner);
            else
                for (size_t j = 0; j < rows; ++j)
                    for (size_t k = 0; k < planes; ++k) add(corner + j * row_step + k * plane_step);
            hn::Store(hn::IfThenElseZero(hn::FirstN(d, lanes), sum), d, squares + x);
        });
    }

    HWY_INLINE HWY_FLATTEN void scale(const T* row, const float* squares, T* to) const {
        const Floats d;
        const Real<T> source = source_, result = result_;
        const Power power = power_;
        const size_t radius = job_.radius[0];
        const FloatVector kappa = hn::Set(d, job_.kappa), coefficient = hn::Set(d, job_.coefficient),
                          largest = hn::Set(d, largest_), smallest = hn::Set(d, 1 / largest_);
        along_row([&](size_t x, size_t lanes) HWY_ATTR {
            FloatVector sum = hn::Load(d, squares + x);
            for (size_t i = 1; i <= radius; ++i)
                sum = hn::Add(sum, hn::Add(hn::LoadU(d, squares + x - i), hn::LoadU(d, squares + x + i)));
            const FloatVector base = hn::MulAdd(sum, coefficient, kappa), value = source.load(row + x, lanes);
            const auto usual = hn::And(hn::Ge(base, smallest), hn::Le(base, largest));
            FloatVector scaled = hn::Mul(value, power(base));
            if (HWY_UNLIKELY(!hn::AllTrue(d, usual))) scaled = hn::IfThenElse(usual, scaled, slowly(value, base));
            result.store(scaled, to + x, lanes);
        });
    }

    /// For bases whose power is near the ends of F32, or past them.
    HWY_NOINLINE FloatVector slowly(FloatVector value, FloatVector base) const {
        float values[float_lanes], bases[float_lanes];
        hn::StoreU(value, Floats(), values);
        hn::StoreU(base, Floats(), bases);
        for (size_t i = 0; i < float_lanes; ++i)
            values[i] = static_cast<float>(values[i] / std::pow(double{bases[i]}, double{job_.beta}));
        return hn::LoadU(Floats(), values);
    }

    Normalization job_;
    Power power_;
    Real<T> source_, result_;
    float largest_;
    Position extent_{}, from_{}, to_{};
    size_t margin_, pitch_, batch_;
};

inline PlanPtr plan_normalization(const Normalization& job) {
    return with_real<float, hwy::float16_t, int8_t, int16_t>(*job.input->info(), [&]<class T>(Real<T>) {
        const auto plan = [&]<class Power>(Power power) {
            return cpu::plan_rows<Normalizer<T, Power>>("Normalization", job, power);
        };
        return job.beta == 0.75F  ? plan(RootPower<3>())
               : job.beta == 0.5F ? plan(RootPower<2>())
                                  : plan(AnyPower{job.beta});
    });
}

} // namespace arm_compute::windows::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
