#pragma once

#include "benchmark/peers/peer.h"

#include <dnnl.hpp>

// What the oneDNN peers share.
namespace arm_compute::test::onednn {

using dnnl::algorithm;
using dnnl::memory;
using Tag = memory::format_tag;
inline constexpr auto inference = dnnl::prop_kind::forward_inference;

const dnnl::engine& engine();
memory::data_type type_of(const Tensors& tensors, const std::string& name);
/// A feature map's or its weights' extents in oneDNN's order: batch, channel, y, x.
memory::dims image_dims(const Tensors& tensors, const std::string& name);
/// How a dense feature map of the tensor's layout lies in memory.
Tag image_tag(const Tensors& tensors, const std::string& name);
/// Elements `y` and `x` of a list of counts that repeats, such as Stride or Pad, plus `offset`.
memory::dims y_and_x(const Params& params, const char* key, size_t y, size_t x, memory::dim offset = 0);

/// A tensor's scales and offset as attributes of a primitive, and later as its arguments.
class Quantization {
public:
    /// Does nothing for a float tensor. `mask` has a bit for each dimension along which the scale varies.
    void add(int argument, const ITensor& tensor, int mask = 0);
    /// For a primitive that takes no offsets.
    void add_scale(int argument, float scale);

    dnnl::primitive_attr attributes;
    std::unordered_map<int, memory> arguments;
};

/// A primitive that works in the layouts it prefers. Conversions are not timed, except for weights before prepare().
class Primitive {
public:
    Primitive(const Tensors& tensors, const dnnl::primitive_desc& description, Quantization quantization = {});

    /// `tag` says how our tensor lies in memory.
    void bind(int argument, const std::string& name, const memory::dims& dims, Tag tag);
    /// An S32 bias as the real values that oneDNN takes, or a float one as it is.
    void bind_bias(const std::string& name);
    Kernel kernel() &&;

private:
    using Step = std::function<void()>;

    const Tensors& tensors_;
    dnnl::primitive_desc description_;
    dnnl::stream stream_;
    std::unordered_map<int, memory> arguments_;
    std::vector<Step> inputs_, weights_, outputs_;
};

bool add(const char* fixture, Kernel (*configure)(const Params&, const Tensors&), double extra_error = 0);

} // namespace arm_compute::test::onednn
