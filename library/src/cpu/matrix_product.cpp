#include "cpu/gemm/gemm.h"
#include "cpu/products.h"

namespace arm_compute::cpu {
namespace {

class MatrixProductPlan final : public Plan {
public:
    explicit MatrixProductPlan(const MatrixProduct& product) : product_(product), gemm_("GEMM", problem_of(product)) {}

    void prepare() override {
        if (product_.constant_b) gemm_.keep(first_element<float>(*product_.b));
    }

    void run() override {
        gemm_.run({first_element<float>(*product_.a), first_element<float>(*product_.b),
                   first_element<float>(*product_.d), product_.c ? first_element<float>(*product_.c) : nullptr});
    }

private:
    static Gemm::Problem problem_of(const MatrixProduct& product) {
        const TensorInfo &b = *product.b->info(), &d = *product.d->info();
        // Batches that share b are just more rows.
        const bool shared_b = b.dimension(2) == 1;
        const auto layout = [&](const ITensor* tensor) -> MatrixLayout {
            if (!tensor) return {};
            const TensorInfo& info = *tensor->info();
            const IndexMap::Axis columns{info.dimension(0), 1}, rows{d.dimension(1), broadcast_stride_of(info, 1)},
                batches{d.dimension(2), broadcast_stride_of(info, 2)};
            return shared_b ? MatrixLayout{{rows, batches}, {columns}} : MatrixLayout{{rows}, {columns}, {batches}};
        };
        const MatrixLayout b_layout{
            {{b.dimension(1), stride_of(b, 1)}}, {{b.dimension(0), 1}}, {{b.dimension(2), stride_of(b, 2)}}};
        return {layout(product.a), b_layout,     layout(product.d), layout(product.c),
                product.alpha,     product.beta, product.activation};
    }

    MatrixProduct product_;
    Gemm gemm_;
};

} // namespace

PlanPtr plan(const MatrixProduct& product) {
    return std::make_unique<MatrixProductPlan>(product);
}

} // namespace arm_compute::cpu
