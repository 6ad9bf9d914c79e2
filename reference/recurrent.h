#pragma once

#include "reference/expected.h"

namespace arm_compute::reference {

struct LstmSettings {
    ActivationLayerInfo activation;
    double cell_clip, projection_clip; ///< 0 for none.
};

// The new states of one step. `tensors` has LSTMLayer's arguments by name, and lacks those of the parts left out.
Oracle lstm_cell_state(const Arrays& tensors, const LstmSettings& settings);
Oracle lstm_output(const Arrays& tensors, const LstmSettings& settings);

} // namespace arm_compute::reference
