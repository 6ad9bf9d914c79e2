#include "arm_compute/operators/Dense.h"

#include "cpu/products.h"
#include "gpu/products.h"
#include "operators/dense/family.h"
#include "operators/movement/copy.h"
#include "runtime/plan_steps.h"

namespace arm_compute::op {
namespace {

using enum DataType;

PlanPtr plan(Backend backend, const MatrixProduct& product) {
    return backend == Backend::NEON ? cpu::plan(product) : gpu::plan(product);
}

TensorShape product_shape(const TensorInfo& a, const TensorInfo& b, const GEMMInfo& info) {
    require(!info.is_a_reshaped() && !info.is_b_reshaped(),
            "gemm_info says that a or b is reshaped, but both must be plain matrices");
    check_shape("b", b, {b.dimension(0), a.dimension(0), b.dimension(2) == 1 ? 1 : a.dimension(2)});
    return {b.dimension(0), a.dimension(1), a.dimension(2)};
}

TensorInfo gemm_output(const TensorInfo* a, const TensorInfo* b, const TensorInfo* c, const TensorInfo* d,
                       const GEMMInfo& info) {
    const DataType type = checked_input("a", a, {F32, F16}, 3).data_type();
    const TensorShape shape = product_shape(*a, checked_input("b", b, {type}, 3), info);
    check_activation(info.activation_info());
    if (c) {
        const size_t rank = checked_input("c", c, {type}, 3).num_dimensions();
        check_shape("c", *c, {shape[0], rank > 1 ? shape[1] : 1, rank > 2 ? shape[2] : 1});
    }
    return checked_output("d", d, dense_like(*a, shape, type));
}

TensorInfo lowp_output(const TensorInfo* a, const TensorInfo* b, const TensorInfo* c, const TensorInfo* output,
                       const GEMMInfo& info) {
    checked_input("a", a, {QASYMM8, QASYMM8_SIGNED}, 3);
    const TensorShape shape =
        product_shape(*a, checked_input("b", b, {QASYMM8, QASYMM8_SIGNED, QSYMM8_PER_CHANNEL}, 3), info);
    require(!info.activation_info().enabled(), "gemm_info has an activation, but the sums take none");
    if (c) check_shape("c", checked_input("c", c, {S32}), shape[0]);
    return checked_output("output", output, dense_like(*a, shape, S32));
}

/// The drivers subtract offsets.
const ITensor& with_negated_offset(PlanSteps& steps, const ITensor& tensor) {
    TensorInfo info = *tensor.info();
    const auto offset = static_cast<uint32_t>(info.quantization_info().uniform().offset);
    return steps.view(tensor, info.set_quantization_info({1, static_cast<int32_t>(-offset)}));
}

bool has_rows_of_weights(const FullyConnectedLayerInfo& info) {
    return info.transpose_weights && !info.are_weights_reshaped;
}

TensorInfo fully_connected_output(const TensorInfo* input, const TensorInfo* weights, const TensorInfo* biases,
                                  const TensorInfo* output, const FullyConnectedLayerInfo& info) {
    dense::check_operands(input, weights, 4, 2);
    check_activation(info.activation_info);
    require(info.weights_trained_layout != DataLayout::UNKNOWN, "fc_info has no weights_trained_layout");
    const size_t depth = weights->dimension(!has_rows_of_weights(info)),
                 outputs = weights->dimension(has_rows_of_weights(info));
    const TensorShape& in = input->tensor_shape();
    const bool maps = in.total_size_lower(3) == depth;
    require(maps || (in[0] == depth && in.num_dimensions() == 2), "weights take {} values, but input is {}", depth,
            to_string(in));
    return dense::layer_output(*input, *weights, biases, output, {outputs, in[maps ? 3 : 1]}, outputs);
}

/// The input as [K, N], with feature maps flattened in the order of `trained`.
const ITensor& as_rows(PlanSteps& steps, const ITensor& input, size_t batches, DataLayout trained) {
    const TensorInfo& info = *input.info();
    const TensorShape &s = info.tensor_shape(), rows(s.total_size() / batches, batches);
    const bool channels_last = info.data_layout() == DataLayout::NHWC;
    const size_t channels = s[channels_last ? 0 : 2];
    const ITensor* ordered = &input;
    if (s.total_size_lower(3) == rows[0] && channels_last != (trained == DataLayout::NHWC) && channels != 1 &&
        channels != rows[0]) {
        const PermutationVector p = channels_last ? PermutationVector(1U, 2U, 0U) : PermutationVector(2U, 0U, 1U);
        ITensor& permuted = steps.scratch(dense_like(info, {s[p[0]], s[p[1]], s[p[2]], s[3]}, info.data_type()));
        steps.add(plan_permute(input, permuted, p));
        ordered = &permuted;
    }
    if (const std::optional<TensorInfo> flat = reshaped(*ordered->info(), rows)) return steps.view(*ordered, *flat);
    ITensor& copy = steps.scratch(dense_like(info, rows, info.data_type()));
    steps.add(plan_reshape(*ordered, copy));
    return copy;
}

} // namespace

Status GEMM::validate(const ITensorInfo* a, const ITensorInfo* b, const ITensorInfo* c, const ITensorInfo* d,
                      float /*alpha*/, float /*beta*/, const GEMMInfo& gemm_info) {
    return status_of("GEMM", [&] { gemm_output(a, b, c, d, gemm_info); });
}

void GEMM::configure(const ITensor* a, const ITensor* b, const ITensor* c, ITensor* d, float alpha, float beta,
                     const GEMMInfo& gemm_info) {
    bind("GEMM", {{"a", a}, {"b", b, Weights}, {"c", c, Optional | MayBeOutput}, {"d", d, Output}},
         [=](Backend backend) {
             complete_output(*d, gemm_output(a->info(), b->info(), info_of(c), d->info(), gemm_info));
             return plan(backend, {a, b, beta == 0 ? nullptr : c, d, alpha, beta, gemm_info.activation_info(),
                                   gemm_info.reshape_b_only_on_first_run()});
         });
}

Status GEMMLowpMatrixMultiplyCore::validate(const ITensorInfo* a, const ITensorInfo* b, const ITensorInfo* c,
                                            const ITensorInfo* output, const GEMMInfo& gemm_info) {
    return status_of("GEMMLowpMatrixMultiplyCore", [&] { lowp_output(a, b, c, output, gemm_info); });
}

void GEMMLowpMatrixMultiplyCore::configure(const ITensor* a, const ITensor* b, const ITensor* c, ITensor* output,
                                           const GEMMInfo& gemm_info) {
    bind("GEMMLowpMatrixMultiplyCore", {{"a", a}, {"b", b, Weights}, {"c", c, Optional}, {"output", output, Output}},
         [=](Backend backend) {
             complete_output(*output, lowp_output(a->info(), b->info(), info_of(c), output->info(), gemm_info));
             PlanSteps steps(backend);
             steps.add(plan(backend, {&with_negated_offset(steps, *a),
                                      &with_negated_offset(steps, *b),
                                      c,
                                      output,
                                      1,
                                      1,
                                      {},
                                      gemm_info.reshape_b_only_on_first_run()}));
             return steps.finish();
         });
}

Status FullyConnectedLayer::validate(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* biases,
                                     const ITensorInfo* output, const FullyConnectedLayerInfo& fc_info) {
    return status_of("FullyConnectedLayer", [&] { fully_connected_output(input, weights, biases, output, fc_info); });
}

void FullyConnectedLayer::configure(const ITensor* input, const ITensor* weights, const ITensor* biases,
                                    ITensor* output, const FullyConnectedLayerInfo& fc_info) {
    bind("FullyConnectedLayer",
         {{"input", input}, {"weights", weights, Weights}, {"biases", biases, Optional}, {"output", output, Output}},
         [=](Backend backend) {
             complete_output(*output, fully_connected_output(input->info(), weights->info(), info_of(biases),
                                                             output->info(), fc_info));
             PlanSteps steps(backend);
             const ITensor& rows = as_rows(steps, *input, output->info()->dimension(1), fc_info.weights_trained_layout);
             steps.add(plan(backend, {&rows, weights, biases, output, 1, 1, fc_info.activation_info, true,
                                      has_rows_of_weights(fc_info), fc_info.enable_fast_math}));
             return steps.finish();
         });
}

} // namespace arm_compute::op
