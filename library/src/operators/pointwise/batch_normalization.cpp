#include "arm_compute/operators/BatchNormalization.h"

#include "operators/pointwise/channel_statistics.h"
#include "operators/pointwise/family.h"
#include "runtime/plan_steps.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "operators/pointwise/batch_normalization-inl.h"
#include <hwy/foreach_target.h>

#include "operators/pointwise/batch_normalization-inl.h"

namespace arm_compute::op {
namespace {

using namespace cpu;
using namespace pointwise;
using enum DataType;

void check_per_channel(const char* name, const TensorInfo* vector, const TensorInfo& input) {
    check_shape(name, checked_input(name, vector, {input.data_type()}), channels_of(input));
    check_quantization(name, *vector);
}

TensorInfo normalized_output(const TensorInfo* input, const TensorInfo* output, const TensorInfo* mean,
                             const TensorInfo* var, const TensorInfo* beta, const TensorInfo* gamma, float epsilon,
                             const ActivationLayerInfo& act_info) {
    check_quantization("input", checked_input("input", input, {F16, F32, QS8, QS16}));
    check_per_channel("mean", mean, *input);
    check_per_channel("var", var, *input);
    if (beta) check_per_channel("beta", beta, *input);
    if (gamma) check_per_channel("gamma", gamma, *input);
    require(epsilon >= 0 && std::isfinite(epsilon), "epsilon is {}, but must be finite and at least 0", epsilon);
    check_activation(act_info);
    return checked_real_output(output ? output : input, broadcast({input}, input->data_type()));
}

TensorInfo standardized_output(const TensorInfo* input, const TensorInfo* output, const TensorInfo* mean,
                               const TensorInfo* deviation) {
    const DataType type = checked_input("input", input, {F16, F32}).data_type();
    check_per_channel("mean", mean, *input);
    check_per_channel("std", deviation, *input);
    return unary_output(input, output, {type}, type);
}

/// Two launches of one program, since a kernel has at most four buffers. A null tensor has another stand in for it.
PlanPtr plan_folding_on_gpu(const char* name, const ChannelStatistics& s) {
    const auto step = [&](const ITensor* needed, const ITensor* optional, ITensor* result) {
        return gpu::plan_formula(name, {{needed, optional ? optional : needed, s.factor}, result},
                                 {"shifts != 0 ? (absent != 0 ? VEC4(0.0f) : x1) - x0 * x2"
                                  " : (absent != 0 ? VEC4(1.0f) : x1) / sqrt(x0 + epsilon)",
                                  {{"shifts", result == s.shift}, {"absent", !optional}, {"epsilon", s.epsilon}}});
    };
    PlanSteps steps(s.factor->backend());
    steps.add(step(s.var, s.gamma, s.factor));
    steps.add(step(s.mean, s.beta, s.shift));
    return steps.finish();
}

/// Folds the statistics at each run, until prepare() does so for good.
class FoldedStatistics final : public Plan {
public:
    FoldedStatistics(const char* name, ChannelStatistics statistics) {
        const Backend backend = statistics.mean->backend();
        const TensorInfo info(statistics.mean->info()->tensor_shape(), 1, F32);
        factor = make_tensor(backend, info);
        shift = make_tensor(backend, info);
        statistics.factor = factor.get();
        statistics.shift = shift.get();
        fold_ = backend == Backend::NEON ? ARM_COMPUTE_FOR_ISA(plan_folding)(statistics)
                                         : plan_folding_on_gpu(name, statistics);
    }
    void run() override {
        if (!frozen_) fold_->run();
    }
    void prepare() override {
        run();
        frozen_ = true;
    }

    std::unique_ptr<ITensor> factor, shift;

private:
    PlanPtr fold_;
    bool frozen_ = false;
};

const ITensor* per_channel(PlanSteps& steps, const ITensor& vector, const ITensor& input) {
    return &steps.view(vector, along_channels(*vector.info(), *input.info()));
}

} // namespace

Status BatchNormalizationLayer::validate(const ITensorInfo* input, const ITensorInfo* output, const ITensorInfo* mean,
                                         const ITensorInfo* var, const ITensorInfo* beta, const ITensorInfo* gamma,
                                         float epsilon, const ActivationLayerInfo& act_info) {
    return status_of("BatchNormalizationLayer",
                     [&] { normalized_output(input, output, mean, var, beta, gamma, epsilon, act_info); });
}

void BatchNormalizationLayer::configure(ITensor* input, ITensor* output, const ITensor* mean, const ITensor* var,
                                        const ITensor* beta, const ITensor* gamma, float epsilon,
                                        const ActivationLayerInfo& act_info) {
    constexpr const char* name = "BatchNormalizationLayer";
    if (!output) output = input;
    const auto planner = [=](Backend backend) {
        complete_output(*output, normalized_output(input->info(), output->info(), mean->info(), var->info(),
                                                   info_of(beta), info_of(gamma), epsilon, act_info));
        auto folded = std::make_unique<FoldedStatistics>(name, ChannelStatistics{mean, var, beta, gamma, epsilon});
        PlanSteps steps(backend);
        const PointwiseTensors tensors{
            {input, per_channel(steps, *folded->factor, *input), per_channel(steps, *folded->shift, *input)}, output};
        steps.add(std::move(folded));
        steps.add(plan_step(name, tensors, {.expression = "x0 * x1 + x2", .activation = act_info},
                            ARM_COMPUTE_FOR_ISA(plan_affine), act_info));
        return steps.finish();
    };
    bind(name,
         {{"input", input, MayBeOutput},
          {"mean", mean, Weights},
          {"var", var, Weights},
          {"beta", beta, Weights | Optional},
          {"gamma", gamma, Weights | Optional},
          {"output", output, Output}},
         planner);
}

Status NormalizePlanarYUVLayer::validate(const ITensorInfo* input, const ITensorInfo* output, const ITensorInfo* mean,
                                         const ITensorInfo* std) {
    return status_of("NormalizePlanarYUVLayer", [&] { standardized_output(input, output, mean, std); });
}

void NormalizePlanarYUVLayer::configure(const ITensor* input, ITensor* output, const ITensor* mean,
                                        const ITensor* std) {
    constexpr const char* name = "NormalizePlanarYUVLayer";
    bind(name, {{"input", input, MayBeOutput}, {"mean", mean}, {"std", std}, {"output", output, Output}},
         [=](Backend backend) {
             const TensorInfo result = standardized_output(input->info(), output->info(), mean->info(), std->info());
             PlanSteps steps(backend);
             steps.add(plan(name,
                            {{input, per_channel(steps, *mean, *input), per_channel(steps, *std, *input)}, output},
                            result, {"(x0 - x1) / x2"}, ARM_COMPUTE_FOR_ISA(plan_standardization)));
             return steps.finish();
         });
}

} // namespace arm_compute::op
