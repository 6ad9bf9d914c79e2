#pragma once

#include "arm_compute/core/ITensor.h"

namespace arm_compute {

/// The optional parts of an LSTM cell, as tensors or as their infos.
template <class T>
class LSTMParams {
public:
    LSTMParams() = default;
    template <class Derived>
        requires std::is_base_of_v<T, Derived>
    LSTMParams(const LSTMParams<Derived>& other)
        : LSTMParams(other.template converted<T>([](const T* same) { return same; })) {}

    /// Gives the cell an input gate of its own. Until then it is coupled to the forget gate (CIFG).
    /// cell_to_input_weights may be null, and counts only with peepholes.
    LSTMParams& set_cifg_params(const T* input_to_input_weights, const T* recurrent_to_input_weights,
                                const T* cell_to_input_weights, const T* input_gate_bias) {
        input_gate_ = {input_to_input_weights, recurrent_to_input_weights, cell_to_input_weights, input_gate_bias};
        has_cifg_ = false;
        return *this;
    }
    LSTMParams& set_peephole_params(const T* cell_to_forget_weights, const T* cell_to_output_weights) {
        peepholes_ = {cell_to_forget_weights, cell_to_output_weights};
        has_peepholes_ = true;
        return *this;
    }
    /// projection_bias may be null.
    LSTMParams& set_projection_params(const T* projection_weights, const T* projection_bias) {
        projection_ = {projection_weights, projection_bias};
        has_projection_ = true;
        return *this;
    }

    bool has_cifg_opt() const { return has_cifg_; }
    bool has_peephole_opt() const { return has_peepholes_; }
    bool has_projection() const { return has_projection_; }
    const T* input_to_input_weights() const { return input_gate_[0]; }
    const T* recurrent_to_input_weights() const { return input_gate_[1]; }
    const T* cell_to_input_weights() const { return input_gate_[2]; }
    const T* input_gate_bias() const { return input_gate_[3]; }
    const T* cell_to_forget_weights() const { return peepholes_[0]; }
    const T* cell_to_output_weights() const { return peepholes_[1]; }
    const T* projection_weights() const { return projection_[0]; }
    const T* projection_bias() const { return projection_[1]; }

    /// The same parts, with each pointer, null or not, passed through `convert`.
    template <class To, class Convert>
    LSTMParams<To> converted(const Convert& convert) const {
        LSTMParams<To> result;
        if (!has_cifg_)
            result.set_cifg_params(convert(input_gate_[0]), convert(input_gate_[1]), convert(input_gate_[2]),
                                   convert(input_gate_[3]));
        if (has_peepholes_) result.set_peephole_params(convert(peepholes_[0]), convert(peepholes_[1]));
        if (has_projection_) result.set_projection_params(convert(projection_[0]), convert(projection_[1]));
        return result;
    }

private:
    std::array<const T*, 4> input_gate_{};
    std::array<const T*, 2> peepholes_{}, projection_{};
    bool has_cifg_ = true, has_peepholes_ = false, has_projection_ = false;
};

} // namespace arm_compute
