#pragma once

#include "arm_compute/core/LayerInfo.h"

#include <limits>
#include <optional>

namespace arm_compute {

using ActivationFunction = ActivationLayerInfo::ActivationFunction;

struct Clamp {
    float low, high;
};

/// The ReLUs, and no activation at all, are clamps: cheap enough for any kernel's epilogue.
inline std::optional<Clamp> as_clamp(const ActivationLayerInfo& info) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    switch (info.activation()) {
    case ActivationFunction::IDENTITY: return Clamp{-infinity, infinity};
    case ActivationFunction::RELU: return Clamp{0, infinity};
    case ActivationFunction::BOUNDED_RELU: return Clamp{0, info.a()};
    case ActivationFunction::LU_BOUNDED_RELU: return Clamp{info.b(), info.a()};
    default: return std::nullopt;
    }
}

} // namespace arm_compute
