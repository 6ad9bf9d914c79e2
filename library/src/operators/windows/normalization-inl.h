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

/// base ^ -0.75, which most networks use, or base ^ -0.5, the default.
template <int Quarters>
HWY_INLINE FloatVector inverse_root(FloatVector base) {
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

/// From squares to the factors that scale the input: sums them along a row, and takes the power.
class Factors {
public:
    /// Vectors that go through the power's long chain side by side.
    static constexpr size_t abreast = 4, step = abreast * float_lanes;

    Factors(const Normalization& job, size_t radius, size_t spacing)
        : kappa_(job.kappa), coefficient_(job.coefficient), beta_(job.beta),
          largest_(std::exp2(100 / std::max(1.0F, std::abs(beta_)))), reach_(radius * spacing), spacing_(spacing) {}

    size_t reach() const { return reach_; }

    /// Works in whole steps.
    HWY_NOINLINE void operator()(const float* squares, size_t count, float* factors) const {
        if (beta_ == 0.75F)
            return raise(squares, count, factors, [](FloatVector v) HWY_ATTR { return inverse_root<3>(v); });
        if (beta_ == 0.5F)
            return raise(squares, count, factors, [](FloatVector v) HWY_ATTR { return inverse_root<2>(v); });
        raise(squares, count, factors, [beta = beta_](FloatVector v) HWY_ATTR {
            return hn::Exp(Floats(), hn::Mul(hn::Log(Floats(), v), hn::Set(Floats(), -beta)));
        });
    }

private:
    template <class Power>
    HWY_INLINE void raise(const float* squares, size_t count, float* factors, const Power& power) const {
        const Floats d;
        const hn::RebindToUnsigned<Floats> bits;
        const size_t reach = reach_, spacing = spacing_;
        const FloatVector kappa = hn::Set(d, kappa_), coefficient = hn::Set(d, coefficient_);
        // As integers, NaN of either sign is larger than any base.
        const auto largest = hn::BitCast(bits, hn::Set(d, largest_));
        const bool may_be_tiny = kappa_ < 1 / largest_;
        for (size_t x = 0; x < count; x += step) {
            FloatVector bases[abreast];
            ARM_COMPUTE_UNROLL
            for (size_t i = 0; i < abreast; ++i) bases[i] = hn::Load(d, squares + x + i * float_lanes);
            for (size_t apart = spacing; apart <= reach; apart += spacing) {
                ARM_COMPUTE_UNROLL
                for (size_t i = 0; i < abreast; ++i) {
                    const float* const centre = squares + x + i * float_lanes;
                    bases[i] = hn::Add(bases[i], hn::Add(hn::LoadU(d, centre - apart), hn::LoadU(d, centre + apart)));
                }
            }
            auto top = largest;
            ARM_COMPUTE_UNROLL
            for (size_t i = 0; i < abreast; ++i) {
                bases[i] = hn::MulAdd(bases[i], coefficient, kappa);
                top = hn::Max(top, hn::BitCast(bits, bases[i]));
                hn::Store(power(bases[i]), d, factors + x + i * float_lanes);
            }
            if (HWY_LIKELY(!may_be_tiny && hn::AllTrue(bits, hn::Eq(top, largest)))) continue;
            HWY_ALIGN float kept[step];
            ARM_COMPUTE_UNROLL
            for (size_t i = 0; i < abreast; ++i) hn::Store(bases[i], d, kept + i * float_lanes);
            correct_extremes(kept, factors + x);
        }
    }

    /// The vector code is not for bases whose power is near the ends of F32, or past them.
    HWY_NOINLINE void correct_extremes(const float* bases, float* factors) const {
        const float largest = largest_, smallest = 1 / largest;
        for (size_t i = 0; i < step; ++i)
            if (std::isnan(bases[i]) || bases[i] < smallest || bases[i] > largest)
                factors[i] = std::pow(bases[i], -beta_);
    }

    float kappa_, coefficient_, beta_, largest_;
    size_t reach_, spacing_;
};

/// A job for cpu::RowPlan. A batch of rows is squared into scratch, turned into factors there, and then scaled.
template <class T>
class Normalizer {
public:
    explicit Normalizer(const Normalization& job)
        : job_(job), source_(*job.input->info()), result_(*job.output->info()), factors_(job, job.radius[0], 1) {
        for (size_t i = 0; i < 4; ++i) {
            extent_[i] = job.input->info()->dimension(i);
            from_[i] = stride_of(*job.input->info(), i);
            to_[i] = stride_of(*job.output->info(), i);
        }
        // Rows are often only a few vectors long. Joined, their neighbours along dimension 1 lie a row apart.
        if (job.radius[0] == 0 && from_[1] == extent_[0] && to_[1] == extent_[0] &&
            extent_[0] * extent_[1] <= longest_joined_row) {
            factors_ = {job, std::exchange(job_.radius[1], 0), extent_[0]};
            extent_[0] *= std::exchange(extent_[1], 1);
        }
        margin_ = round_up(factors_.reach(), float_lanes);
        pitch_ = round_up(extent_[0], float_lanes) + margin_;
        batch_ = divide_up(batch_floats, pitch_);
        floats_ = round_up(batch_ * pitch_, Factors::step);
    }

    size_t rows() const { return extent_[1] * extent_[2] * extent_[3]; }
    double nanoseconds() const { return 2 * static_cast<double>(rows() * pitch_) / float_lanes; }
    size_t scratch_bytes() const { return 2 * (margin_ + floats_) * sizeof(float); }

    void run(Range range, uint8_t* scratch) const {
        // The margins between the rows of squares keep the zeros that they were allocated with.
        float *const squares = reinterpret_cast<float*>(scratch) + margin_, *const factors =
                                                                                squares + floats_ + margin_;
        const T* const input = first_element<T>(*job_.input);
        T* const output = first_element<T>(*job_.output);
        for (size_t row = range.begin; row < range.end;) {
            const size_t plane = row / extent_[1];
            const Position first{0, row % extent_[1], plane % extent_[2], plane / extent_[2]};
            // A batch runs along the first dimension that has more than one row.
            const size_t along = extent_[1] > 1 ? 1 : extent_[2] > 1 ? 2 : 3;
            const size_t count = std::min({batch_, range.end - row, extent_[along] - first[along]});
            const T* const from = input + offset(first, from_);
            sum_squares(from, first, along, count, squares);
            factors_(squares, count * pitch_ - margin_, factors);
            scale(from, factors, along, count, output + offset(first, to_));
            row += count;
        }
    }

private:
    using Position = std::array<size_t, 4>;
    static constexpr size_t batch_floats = 1024, longest_joined_row = 65536;

    static size_t offset(const Position& p, const Position& steps) {
        return p[1] * steps[1] + p[2] * steps[2] + p[3] * steps[3];
    }

    /// Calls use(x, count) for whole vectors, and for the rest of a row.
    template <class Use>
    static HWY_INLINE void along_row(size_t width, const Use& use) {
        size_t x = 0;
        for (; x + float_lanes <= width; x += float_lanes) use(x, float_lanes);
        if (x < width) use(x, width - x);
    }

    HWY_NOINLINE HWY_FLATTEN void sum_squares(const T* row, Position p, size_t along, size_t count,
                                              float* squares) const {
        const Floats d;
        const Real<T> source = source_;
        const size_t width = extent_[0], pitch = pitch_, next = from_[along], row_step = from_[1],
                     plane_step = from_[2];
        const auto write = [&](size_t i, const auto& sum) HWY_ATTR {
            along_row(width, [&](size_t x, size_t lanes) HWY_ATTR {
                hn::Store(hn::IfThenElseZero(hn::FirstN(d, lanes), sum(x, lanes)), d, squares + i * pitch + x);
            });
        };
        if (job_.radius[1] + job_.radius[2] == 0) {
            for (size_t i = 0; i < count; ++i)
                write(i, [&](size_t x, size_t lanes) HWY_ATTR {
                    const FloatVector value = source.load(row + i * next + x, lanes);
                    return hn::Mul(value, value);
                });
            return;
        }
        const auto before = [&](size_t i) { return std::min(p[i], job_.radius[i]); };
        const auto inside = [&](size_t i) { return before(i) + std::min(extent_[i] - p[i], job_.radius[i] + 1); };
        for (size_t i = 0; i < count; ++i, ++p[along]) {
            const size_t rows = inside(1), planes = inside(2);
            const T* const corner = row + i * next - before(1) * row_step - before(2) * plane_step;
            write(i, [&](size_t x, size_t lanes) HWY_ATTR {
                FloatVector sum = hn::Zero(d);
                for (size_t j = 0; j < rows; ++j)
                    for (size_t k = 0; k < planes; ++k) {
                        const FloatVector value = source.load(corner + j * row_step + k * plane_step + x, lanes);
                        sum = hn::MulAdd(value, value, sum);
                    }
                return sum;
            });
        }
    }

    HWY_NOINLINE HWY_FLATTEN void scale(const T* from, const float* factors, size_t along, size_t count, T* to) const {
        const Real<T> source = source_, result = result_;
        const size_t width = extent_[0], pitch = pitch_, next_from = from_[along], next_to = to_[along];
        for (size_t i = 0; i < count; ++i)
            along_row(width, [&](size_t x, size_t lanes) HWY_ATTR {
                const FloatVector factor = hn::Load(Floats(), factors + i * pitch + x);
                result.store(hn::Mul(source.load(from + i * next_from + x, lanes), factor), to + i * next_to + x,
                             lanes);
            });
    }

    Normalization job_;
    Real<T> source_, result_;
    Factors factors_;
    Position extent_{}, from_{}, to_{};
    size_t margin_, pitch_, batch_, floats_;
};

inline PlanPtr plan_normalization(const Normalization& job) {
    return with_real<float, hwy::float16_t, int8_t, int16_t>(
        *job.input->info(), [&]<class T>(Real<T>) { return cpu::plan_rows<Normalizer<T>>("Normalization", job); });
}

} // namespace arm_compute::windows::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
