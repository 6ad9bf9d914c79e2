#pragma once

#include "arm_compute/graph/Graph.h"
#include "reference/expected.h"

namespace arm_compute::reference {

/// The reference for one node of a graph, from the results that an implementation gave for the nodes before it.
/// A node without a result was fused into a later one: it is computed on the way, and its bound is carried along.
class LayerReference {
public:
    using NodeID = graph::NodeID;

    LayerReference(const graph::Graph& graph, const std::map<NodeID, Array>& results, NodeID id, bool fast_math);
    LayerReference(const LayerReference&) = delete;
    LayerReference& operator=(const LayerReference&) = delete;

    const Oracle& oracle() const { return oracle_; }
    /// About how many terms it sums for one element.
    size_t terms() const { return terms_; }
    /// The nodes that it computes, in their order, without those that only load or dequantise.
    std::vector<NodeID> fused() const { return {fused_.begin(), fused_.end()}; }

private:
    const graph::Node& node(NodeID id) const { return graph_.node(id); }
    bool is_constant(NodeID id) const;
    bool is_fused(NodeID id) const;

    /// A node's elements, as it stores them and as real values.
    const Array& stored(NodeID id);
    const Array& reals(NodeID id);
    const Array* optional_reals(NodeID id) { return id == graph::EmptyNodeID ? nullptr : &reals(id); }
    const Array& keep(Array array) { return *kept_.emplace_back(std::make_unique<Array>(std::move(array))); }
    double dequantization_error(NodeID id) const;
    /// Real values with their bounds, for a pointwise node to read.
    Oracle operand(NodeID id);

    Oracle computed(NodeID id);
    Oracle from_whole_inputs(const graph::Node& layer);
    Oracle elementwise(const graph::Node& layer);
    Oracle normalized(const graph::Node& layer);
    Oracle weighted(NodeID id);
    Oracle products(const graph::Node& layer, const Array& input, const Array& weights, const Array* biases,
                    bool as_run);
    /// Adds what a layer loses when its weights and biases are rounded again after each fold.
    Oracle refolded(const graph::Node& layer, const Oracle& sums);
    /// The share that a value loses when it is folded into a bias, which is stored and then summed.
    double shift_error(const graph::Node& layer) const;

    const graph::Graph& graph_;
    const std::map<NodeID, Array>& results_;
    NodeID last_;
    bool fast_math_;
    int folds_ = 0;              ///< Scales and shifts met so far that went into the weights of the layer before them.
    double subnormal_error_ = 0; ///< Of those weights in F16. It does not shrink with their scale.
    std::map<NodeID, const Array*> stored_, reals_;
    std::vector<std::unique_ptr<Array>> kept_;
    std::set<NodeID> fused_;
    size_t terms_ = 1;
    Oracle oracle_;
};

} // namespace arm_compute::reference
