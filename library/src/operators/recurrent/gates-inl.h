// The gates of an LSTM, compiled once per instruction set.
#include "cpu/activation-inl.h"
#include "cpu/real-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {

template <class T>
class GateRows {
public:
    explicit GateRows(const recurrent::Gates& job) : job_(job), units_(job.new_cell->info()->dimension(0)) {}

    size_t rows() const { return job_.new_cell->info()->dimension(1); }
    double nanoseconds() const { return static_cast<double>(rows() * units_) * 16 / float_lanes; }
    size_t scratch_bytes() const { return 0; }

    void run(Range rows, uint8_t* /*scratch*/) const {
        using enum recurrent::GateIndex;
        const Floats d;
        const Real<T> real;
        const ActivationLayerInfo logistic(ActivationFunction::LOGISTIC), activation = job_.activation;
        std::array<const T*, gate_count> peepholes{};
        for (size_t g = 0; g < gate_count; ++g)
            if (job_.peepholes[g]) peepholes[g] = first_element<T>(*job_.peepholes[g]);

        for (size_t row = rows.begin; row < rows.end; ++row) {
            const auto row_of = [row](const ITensor* t) {
                return first_element<T>(*t) + row * stride_of(*t->info(), 1);
            };
            T *const sums = row_of(job_.sums), *const new_cell = row_of(job_.new_cell);
            const T* const old_cell = row_of(job_.old_cell);
            for (size_t x = 0; x < units_; x += float_lanes) {
                const size_t count = std::min(units_ - x, float_lanes);
                const auto sum = [&](size_t g, FloatVector cell) HWY_ATTR {
                    const FloatVector products = real.load(sums + g * units_ + x, count);
                    return peepholes[g] ? hn::MulAdd(real.load(peepholes[g] + x, count), cell, products) : products;
                };
                FloatVector cell = real.load(old_cell + x, count);
                const FloatVector forget = activate(sum(Forget, cell), logistic);
                const FloatVector admit =
                    job_.has_input_gate ? activate(sum(In, cell), logistic) : hn::Sub(hn::Set(d, 1.0F), forget);
                cell = hn::MulAdd(admit, activate(sum(Candidate, cell), activation), hn::Mul(forget, cell));
                cell = clamp_keeping_nan(cell, hn::Set(d, -job_.clip), hn::Set(d, job_.clip));
                real.store(hn::Mul(activate(sum(Out, cell), logistic), activate(cell, activation)), sums + x, count);
                real.store(cell, new_cell + x, count);
            }
        }
    }

private:
    recurrent::Gates job_;
    size_t units_;
};

inline PlanPtr plan_gates(const recurrent::Gates& job) {
    return job.sums->info()->data_type() == DataType::F16 ? plan_rows<GateRows<hwy::float16_t>>(job.name, job)
                                                          : plan_rows<GateRows<float>>(job.name, job);
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
