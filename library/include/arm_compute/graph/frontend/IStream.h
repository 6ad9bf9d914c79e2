#pragma once

#include "arm_compute/graph/frontend/Types.h"

namespace arm_compute::graph::frontend {

class IStream;

/// Something that adds nodes after a stream's tail. A layer is used up by one `<<`.
class ILayer {
public:
    virtual ~ILayer() = default;
    /// Returns the stream's new tail.
    virtual NodeID create_layer(IStream& stream) = 0;

    ILayer& set_name(std::string name) {
        name_ = std::move(name);
        return *this;
    }
    const std::string& name() const { return name_; }

private:
    std::string name_;
};

struct StreamHints {
    Target target_hint = Target::UNSPECIFIED;
    FastMathHint fast_math_hint = FastMathHint::Disabled; ///< For the layers that follow.
};

/// A chain of layers in a graph, of which it remembers the last.
class IStream {
public:
    virtual ~IStream() = default;
    virtual Graph& graph() = 0;

    void add_layer(ILayer& layer) { tail_ = layer.create_layer(*this); }
    NodeID tail_node() const { return tail_; }
    /// Goes on from another node, such as one added with Graph::add().
    void forward_tail(NodeID node) { tail_ = node; }
    StreamHints& hints() { return hints_; }

    IStream& operator<<(ILayer& layer) {
        add_layer(layer);
        return *this;
    }
    IStream& operator<<(ILayer&& layer) { return *this << layer; }
    IStream& operator<<(Target target) {
        hints_.target_hint = target;
        return *this;
    }
    IStream& operator<<(FastMathHint hint) {
        hints_.fast_math_hint = hint;
        return *this;
    }
    IStream& operator<<(ConvolutionMethod /*hint*/) { return *this; }
    IStream& operator<<(DepthwiseConvolutionMethod /*hint*/) { return *this; }

private:
    NodeID tail_ = EmptyNodeID;
    StreamHints hints_;
};

} // namespace arm_compute::graph::frontend
