#pragma once

#include "runtime/plan_steps.h"

namespace arm_compute::recurrent {

/// The order of the gates' sums in a row. The input gate, which a cell may lack, is last.
enum GateIndex : size_t { Forget, Candidate, Out, In, gate_count };

/// All of an LSTM step that follows its products, in one pass.
struct Gates {
    static constexpr const char* name = "LSTMLayer";

    ITensor* sums; ///< [gates * units, N]
    const ITensor* old_cell;
    ITensor* new_cell;
    ITensor* hidden; ///< The view of `sums` that holds the forget gate's, and gets the output before any projection.
    std::array<const ITensor*, gate_count> peepholes; ///< Null for a gate without one.
    bool has_input_gate;
    ActivationLayerInfo activation;
    float clip;
};

void add_on_cpu(PlanSteps& steps, const Gates& job);
void add_on_gpu(PlanSteps& steps, const Gates& job);

} // namespace arm_compute::recurrent
