#include "arm_compute/operators/Recurrent.h"

#include "cpu/products.h"
#include "gpu/products.h"
#include "operators/checks.h"
#include "operators/movement/copy.h"
#include "operators/recurrent/gates.h"

#include <cmath>

namespace arm_compute::op {
namespace {

using namespace recurrent;

constexpr const char* name = Gates::name;

template <class T>
struct Gate {
    T weights{}, recurrent{}, bias{}, peephole{};
};

/// In the order of GateIndex.
constexpr std::array<Gate<const char*>, gate_count> gate_names{
    {{"input_to_forget_weights", "recurrent_to_forget_weights", "forget_gate_bias", "cell_to_forget_weights"},
     {"input_to_cell_weights", "recurrent_to_cell_weights", "cell_bias", ""},
     {"input_to_output_weights", "recurrent_to_output_weights", "output_gate_bias", "cell_to_output_weights"},
     {"input_to_input_weights", "recurrent_to_input_weights", "input_gate_bias", "cell_to_input_weights"}}};
constexpr std::array output_names{"scratch_buffer", "output_state_out", "cell_state_out", "output"};

/// The arguments, as tensors or as infos.
template <class T, class Result = const T>
struct Cell {
    const T *input, *output_state, *cell_state;
    std::array<Gate<const T*>, gate_count - 1> given_gates;
    LSTMParams<T> params;
    std::array<Result*, output_names.size()> outputs;

    std::vector<Gate<const T*>> gates() const {
        std::vector all(given_gates.begin(), given_gates.end());
        all[Forget].peephole = params.cell_to_forget_weights();
        all[Out].peephole = params.cell_to_output_weights();
        if (!params.has_cifg_opt())
            all.push_back({params.input_to_input_weights(), params.recurrent_to_input_weights(),
                           params.input_gate_bias(),
                           params.has_peephole_opt() ? params.cell_to_input_weights() : nullptr});
        return all;
    }
};

struct Settings {
    ActivationLayerInfo activation;
    float cell_threshold, projection_threshold;
};

Cell<TensorInfo> infos_of(const Cell<ITensor, ITensor>& cell) {
    Cell<TensorInfo> infos{info_of(cell.input),
                           info_of(cell.output_state),
                           info_of(cell.cell_state),
                           {},
                           cell.params.converted<TensorInfo>(info_of)};
    std::ranges::transform(cell.given_gates, infos.given_gates.begin(), [](const Gate<const ITensor*>& gate) {
        return Gate{info_of(gate.weights), info_of(gate.recurrent), info_of(gate.bias)};
    });
    std::ranges::transform(cell.outputs, infos.outputs.begin(), info_of);
    return infos;
}

std::array<TensorInfo, output_names.size()> lstm_outputs(const Cell<TensorInfo>& cell, const Settings& settings) {
    const DataType type = checked_input("input", cell.input, {DataType::F16, DataType::F32}, 2).data_type();
    const auto check = [&](const char* argument, const TensorInfo* info, const TensorShape& shape) {
        check_shape(argument, checked_input(argument, info, {type}), shape);
    };
    const std::vector gates = cell.gates();
    const LSTMParams<TensorInfo>& params = cell.params;
    const size_t inputs = cell.input->dimension(0), batches = cell.input->dimension(1);
    const size_t units = checked_input(gate_names[0].weights, gates[0].weights, {type}).dimension(1);
    const size_t outputs = params.has_projection()
                               ? checked_input("projection_weights", params.projection_weights(), {type}).dimension(1)
                               : units;
    for (size_t g = 0; g < gates.size(); ++g) {
        check(gate_names[g].weights, gates[g].weights, {inputs, units});
        check(gate_names[g].recurrent, gates[g].recurrent, {outputs, units});
        check(gate_names[g].bias, gates[g].bias, units);
        if (gates[g].peephole || (params.has_peephole_opt() && (g == Forget || g == Out)))
            check(gate_names[g].peephole, gates[g].peephole, units);
    }
    if (params.has_projection()) check("projection_weights", params.projection_weights(), {units, outputs});
    if (params.projection_bias()) check("projection_bias", params.projection_bias(), outputs);
    check("output_state_in", cell.output_state, {outputs, batches});
    check("cell_state_in", cell.cell_state, {units, batches});
    check_activation(settings.activation);
    require(settings.cell_threshold >= 0, "cell_threshold is {}, but must be 0 or more", settings.cell_threshold);
    require(settings.projection_threshold >= 0, "projection_threshold is {}, but must be 0 or more",
            settings.projection_threshold);

    const std::array widths{gates.size() * units, outputs, units, outputs};
    std::array<TensorInfo, output_names.size()> results;
    for (size_t i = 0; i < results.size(); ++i)
        results[i] =
            checked_output(output_names[i], cell.outputs[i], dense_like(*cell.input, {widths[i], batches}, type));
    return results;
}

/// The gates as one with all their units. Its matrices are copied now, and its bias by a step of each run.
Gate<const ITensor*> joined_gates(PlanSteps& steps, const std::vector<Gate<const ITensor*>>& gates) {
    const auto join = [&](const ITensor* Gate<const ITensor*>::* member, size_t axis) {
        const TensorInfo& part = *(gates[0].*member)->info();
        TensorShape shape = part.tensor_shape();
        ITensor& whole = steps.kept({shape.set(axis, gates.size() * shape[axis]), 1, part.data_type()});
        std::vector<movement::StridedCopy> copies(gates.size());
        for (size_t g = 0; g < gates.size(); ++g)
            copies[g] = {gates[g].*member, &whole,
                         movement::with_dimensions({}, *(gates[g].*member)->info(), *whole.info()), 0,
                         g * whole.info()->total_size() / gates.size()};
        PlanPtr plan = movement::plan_copies(name, copies);
        axis == 0 ? steps.add(std::move(plan)) : plan->run();
        return &whole;
    };
    using Members = Gate<const ITensor*>;
    return {join(&Members::weights, 1), join(&Members::recurrent, 1), join(&Members::bias, 0)};
}

PlanPtr plan_step(const Cell<ITensor, ITensor>& cell, const Settings& settings, bool joins_gates) {
    const auto [scratch, output_state, cell_state, output] = cell.outputs;
    PlanSteps steps(output->backend());
    const auto add_product = [&](const ITensor* a, const ITensor* weights, const ITensor* addend, ITensor* sum,
                                 const ActivationLayerInfo& activation) {
        const MatrixProduct product{.a = a,
                                    .b = weights,
                                    .c = addend,
                                    .d = sum,
                                    .alpha = 1,
                                    .beta = 1,
                                    .activation = activation,
                                    .constant_b = true,
                                    .transposed_b = true};
        steps.add(steps.backend() == Backend::NEON ? cpu::plan(product) : gpu::plan(product));
    };
    const auto sums_of = [&, all = scratch](size_t gate, size_t units) {
        return &steps.view(*all, all->info()->view({units, all->info()->dimension(1)}, gate * units));
    };

    const std::vector gates = cell.gates(), parts = joins_gates ? std::vector{joined_gates(steps, gates)} : gates;
    for (size_t g = 0; g < parts.size(); ++g) {
        ITensor* const sums = sums_of(g, parts[g].bias->info()->dimension(0));
        add_product(cell.input, parts[g].weights, parts[g].bias, sums, {});
        add_product(cell.output_state, parts[g].recurrent, sums, sums, {});
    }
    Gates job{.sums = scratch,
              .old_cell = cell.cell_state,
              .new_cell = cell_state,
              .hidden = sums_of(Forget, cell_state->info()->dimension(0)),
              .has_input_gate = !cell.params.has_cifg_opt(),
              .activation = settings.activation,
              .clip = settings.cell_threshold > 0 ? settings.cell_threshold : INFINITY};
    std::ranges::transform(gates, job.peepholes.begin(), &Gate<const ITensor*>::peephole);
    steps.backend() == Backend::NEON ? add_on_cpu(steps, job) : add_on_gpu(steps, job);

    const float bound = settings.projection_threshold;
    if (cell.params.has_projection())
        add_product(job.hidden, cell.params.projection_weights(), cell.params.projection_bias(), output_state,
                    bound > 0
                        ? ActivationLayerInfo(ActivationLayerInfo::ActivationFunction::LU_BOUNDED_RELU, bound, -bound)
                        : ActivationLayerInfo());
    else
        steps.add(plan_permute(*job.hidden, *output_state, {}, name));
    if (output != output_state) steps.add(plan_permute(*output_state, *output, {}, name));
    return steps.finish();
}

/// Two wide products are quicker than eight, but joining the weights for them pays only once they are constant.
class LstmPlan final : public Plan {
public:
    LstmPlan(const Cell<ITensor, ITensor>& cell, const Settings& settings)
        : cell_(cell), settings_(settings), separate_(plan_step(cell, settings, false)) {}

    void prepare() override {
        if (!joined_) joined_ = plan_step(cell_, settings_, true);
        joined_->prepare();
    }
    void run() override { (joined_ ? joined_ : separate_)->run(); }

private:
    Cell<ITensor, ITensor> cell_;
    Settings settings_;
    PlanPtr separate_, joined_;
};

} // namespace

Status LSTMLayer::validate(const ITensorInfo* input, const ITensorInfo* input_to_forget_weights,
                           const ITensorInfo* input_to_cell_weights, const ITensorInfo* input_to_output_weights,
                           const ITensorInfo* recurrent_to_forget_weights, const ITensorInfo* recurrent_to_cell_weights,
                           const ITensorInfo* recurrent_to_output_weights, const ITensorInfo* forget_gate_bias,
                           const ITensorInfo* cell_bias, const ITensorInfo* output_gate_bias,
                           const ITensorInfo* output_state_in, const ITensorInfo* cell_state_in,
                           const ITensorInfo* scratch_buffer, const ITensorInfo* output_state_out,
                           const ITensorInfo* cell_state_out, const ITensorInfo* output,
                           const LSTMParams<ITensorInfo>& lstm_params, const ActivationLayerInfo& activation_info,
                           float cell_threshold, float projection_threshold) {
    const Cell<TensorInfo> cell{input,
                                output_state_in,
                                cell_state_in,
                                {{{input_to_forget_weights, recurrent_to_forget_weights, forget_gate_bias},
                                  {input_to_cell_weights, recurrent_to_cell_weights, cell_bias},
                                  {input_to_output_weights, recurrent_to_output_weights, output_gate_bias}}},
                                lstm_params,
                                {scratch_buffer, output_state_out, cell_state_out, output}};
    return status_of(name, [&] { lstm_outputs(cell, {activation_info, cell_threshold, projection_threshold}); });
}

void LSTMLayer::configure(const ITensor* input, const ITensor* input_to_forget_weights,
                          const ITensor* input_to_cell_weights, const ITensor* input_to_output_weights,
                          const ITensor* recurrent_to_forget_weights, const ITensor* recurrent_to_cell_weights,
                          const ITensor* recurrent_to_output_weights, const ITensor* forget_gate_bias,
                          const ITensor* cell_bias, const ITensor* output_gate_bias, const ITensor* output_state_in,
                          const ITensor* cell_state_in, ITensor* scratch_buffer, ITensor* output_state_out,
                          ITensor* cell_state_out, ITensor* output, const LSTMParams<ITensor>& lstm_params,
                          const ActivationLayerInfo& activation_info, float cell_threshold,
                          float projection_threshold) {
    const Cell<ITensor, ITensor> cell{input,
                                      output_state_in,
                                      cell_state_in,
                                      {{{input_to_forget_weights, recurrent_to_forget_weights, forget_gate_bias},
                                        {input_to_cell_weights, recurrent_to_cell_weights, cell_bias},
                                        {input_to_output_weights, recurrent_to_output_weights, output_gate_bias}}},
                                      lstm_params,
                                      {scratch_buffer, output_state_out, cell_state_out, output}};
    std::vector<Argument> arguments{{"input", input}};
    const std::vector gates = cell.gates();
    for (size_t g = 0; g < gates.size(); ++g)
        arguments.insert(arguments.end(), {{gate_names[g].weights, gates[g].weights, Weights},
                                           {gate_names[g].recurrent, gates[g].recurrent, Weights},
                                           {gate_names[g].bias, gates[g].bias},
                                           {gate_names[g].peephole, gates[g].peephole, Optional}});
    arguments.insert(arguments.end(), {{"projection_weights", lstm_params.projection_weights(), Weights | Optional},
                                       {"projection_bias", lstm_params.projection_bias(), Optional},
                                       {"output_state_in", output_state_in, MayBeOutput},
                                       {"cell_state_in", cell_state_in, MayBeOutput},
                                       {"scratch_buffer", scratch_buffer, Output},
                                       {"output_state_out", output_state_out, Output | MayBeOutput},
                                       {"cell_state_out", cell_state_out, Output},
                                       {"output", output, Output | MayBeOutput}});
    const Settings settings{activation_info, cell_threshold, projection_threshold};
    bind(name, arguments, [cell, settings](Backend) {
        const std::array results = lstm_outputs(infos_of(cell), settings);
        for (size_t i = 0; i < results.size(); ++i) complete_output(*cell.outputs[i], results[i]);
        return std::make_unique<LstmPlan>(cell, settings);
    });
}

} // namespace arm_compute::op
