#pragma once

#include "arm_compute/runtime/Operator.h"
#include "arm_compute/runtime/common/LSTMParams.h"

namespace arm_compute::op {

/// One step of an LSTM, in F32 or F16. With x the input, h and c the states, and each gate's sum W x + R h + bias:
///     f = logistic(sum + peephole * c)
///     i = logistic(sum + peephole * c), or 1 - f until lstm_params has an input gate
///     c' = f * c + i * activation(sum), clamped to +-cell_threshold unless that is 0
///     h' = logistic(sum + peephole * c') * activation(c')
/// A projection then makes h' into P h' + bias, clamped to +-projection_threshold unless that is 0. `output` is h' too.
///
/// x is [inputs, N], h [outputs, N], c [units, N], W [inputs, units], R [outputs, units] and P [units, outputs].
/// scratch_buffer is [4 * units, N], or [3 * units, N] without an input gate, and its contents mean nothing afterwards.
/// Each state may be updated in place, and output may be output_state_out. prepare() freezes W, R and P.
class LSTMLayer : public Operator {
public:
    void configure(const ITensor* input, const ITensor* input_to_forget_weights, const ITensor* input_to_cell_weights,
                   const ITensor* input_to_output_weights, const ITensor* recurrent_to_forget_weights,
                   const ITensor* recurrent_to_cell_weights, const ITensor* recurrent_to_output_weights,
                   const ITensor* forget_gate_bias, const ITensor* cell_bias, const ITensor* output_gate_bias,
                   const ITensor* output_state_in, const ITensor* cell_state_in, ITensor* scratch_buffer,
                   ITensor* output_state_out, ITensor* cell_state_out, ITensor* output,
                   const LSTMParams<ITensor>& lstm_params, const ActivationLayerInfo& activation_info,
                   float cell_threshold = 0, float projection_threshold = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* input_to_forget_weights,
                           const ITensorInfo* input_to_cell_weights, const ITensorInfo* input_to_output_weights,
                           const ITensorInfo* recurrent_to_forget_weights, const ITensorInfo* recurrent_to_cell_weights,
                           const ITensorInfo* recurrent_to_output_weights, const ITensorInfo* forget_gate_bias,
                           const ITensorInfo* cell_bias, const ITensorInfo* output_gate_bias,
                           const ITensorInfo* output_state_in, const ITensorInfo* cell_state_in,
                           const ITensorInfo* scratch_buffer, const ITensorInfo* output_state_out,
                           const ITensorInfo* cell_state_out, const ITensorInfo* output,
                           const LSTMParams<ITensorInfo>& lstm_params, const ActivationLayerInfo& activation_info,
                           float cell_threshold = 0, float projection_threshold = 0);
};

} // namespace arm_compute::op
