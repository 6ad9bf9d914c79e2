#pragma once

#include "arm_compute/graph/Graph.h"

#include <span>

// Well-known image classifiers, each defined once for the example, validation and the benchmark.
namespace arm_compute::networks {

struct Settings {
    size_t size = 0; ///< The side of the input; 0 for the network's own.
    size_t batches = 1;
    size_t thinning = 1; ///< Divides the channels of every layer, for quick tests.
    DataLayout layout = DataLayout::NHWC;
    std::string data_path{}; ///< A folder of .npy weights. Without it they are seeded noise, scaled for each layer.
};

class Builder;

struct Definition {
    std::string_view name;
    size_t size, channels;
    std::string_view preprocessing; ///< How its first authors prepared images, as the example's --preprocess names it.
    void (*add_layers)(Builder&);

    /// In F32, with one input, one output of class probabilities, and no accessors. Weights load when they are needed.
    graph::Graph build(const Settings& settings) const;
};

std::span<const Definition> definitions();
/// `name` may be in any case. Throws an Error that lists the names.
const Definition& definition(std::string_view name);

} // namespace arm_compute::networks
