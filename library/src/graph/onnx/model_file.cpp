#include "graph/onnx/model_file.h"

#include "core/require.h"
#include "graph/onnx/external_data.h"

#ifdef ARM_COMPUTE_WITH_ONNX
#include <onnx/onnx_pb.h>
#endif

#include <charconv>
#include <cstring>
#include <fstream>

namespace arm_compute::graph::onnx_import {

std::string printable(std::string_view text) {
    constexpr size_t longest = 200;
    std::string shown(text.substr(0, longest));
    std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
    return shown;
}

#ifdef ARM_COMPUTE_WITH_ONNX
namespace {

namespace fs = std::filesystem;

constexpr size_t max_file_bytes = INT32_MAX;
constexpr int max_nodes = 100'000;

bool is_default_domain(const std::string& domain) {
    return domain.empty() || domain == "ai.onnx";
}

node::Constant::Loader external_loader(const onnx::TensorProto& tensor, const fs::path& folder, size_t bytes) {
    std::map<std::string, std::string> keys{{"offset", "0"}, {"length", std::to_string(bytes)}};
    for (const auto& entry : tensor.external_data()) keys[entry.key()] = entry.value();
    const auto number = [&](const char* key) {
        const std::string_view text = keys[key];
        size_t value = 0;
        const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
        require(error == std::errc() && end == text.end(), "its external {} is not a whole number", key);
        return value;
    };
    require(number("length") == bytes, "it has {} bytes, but its shape needs {}", number("length"), bytes);
    return external_data(folder, keys["location"], number("offset"), bytes);
}

Value listed_constant(const onnx::TensorProto& tensor, const Value& described) {
    const auto from = [&](const auto& numbers, DataType type) {
        require(static_cast<size_t>(numbers.size()) == described.size(), "it has {} elements, but its shape needs {}",
                numbers.size(), described.size());
        Value value = make_constant(described.dims, type, numbers);
        value.type = described.type;
        return value;
    };
    switch (described.type) {
    case DataType::F32: return from(tensor.float_data(), described.type);
    case DataType::F64: return from(tensor.double_data(), described.type);
    case DataType::S64: return from(tensor.int64_data(), described.type);
    case DataType::U32:
    case DataType::U64: return from(tensor.uint64_data(), described.type);
    case DataType::F16: return from(tensor.int32_data(), DataType::U16); // Its bits are listed.
    default: return from(tensor.int32_data(), described.type);
    }
}

/// Takes the elements away from `tensor`, so that each constant can be freed by itself.
Value take_constant(onnx::TensorProto& tensor, const fs::path& folder) {
    try {
        Value value{{tensor.dims().begin(), tensor.dims().end()}, data_type_of(tensor.data_type())};
        if (value.type == DataType::UNKNOWN) return value; // Only a node that reads it is at fault.
        const size_t bytes = value.size() * data_size_from_type(value.type);
        if (tensor.data_location() == onnx::TensorProto::EXTERNAL) {
            value.load = external_loader(tensor, folder, bytes);
            return value;
        }
        if (!tensor.has_raw_data()) return listed_constant(tensor, value);
        const auto raw = std::make_shared<const std::string>(std::move(*tensor.mutable_raw_data()));
        require(raw->size() == bytes, "it has {} bytes, but its shape needs {}", raw->size(), bytes);
        return constant_of(value.dims, value.type, {raw, raw->data()});
    } catch (const Error& error) {
        fail("the constant '{}': {}", printable(tensor.name()), error.what());
    }
}

ModelNode take_node(onnx::NodeProto& proto, const fs::path& folder) {
    ModelNode node{
        printable(proto.name().empty() && proto.output_size() > 0 ? proto.output(0) : proto.name()),
        printable(is_default_domain(proto.domain()) ? proto.op_type() : proto.domain() + "." + proto.op_type()),
        {proto.input().begin(), proto.input().end()},
        {proto.output().begin(), proto.output().end()}};
    for (onnx::AttributeProto& given : *proto.mutable_attribute()) {
        Attribute& attribute = node.attributes[given.name()] = {
            {given.ints().begin(), given.ints().end()}, {given.floats().begin(), given.floats().end()}, given.s()};
        // Writers that use proto3 leave out a number that is 0.
        if (given.has_i() || given.type() == onnx::AttributeProto::INT) attribute.integers = {given.i()};
        if (given.has_f() || given.type() == onnx::AttributeProto::FLOAT) attribute.reals = {given.f()};
        if (given.has_t()) attribute.tensor = take_constant(*given.mutable_t(), folder);
    }
    return node;
}

ModelInput input_of(const onnx::ValueInfoProto& proto) {
    const auto& tensor = proto.type().tensor_type();
    require(tensor.has_shape(), "the input '{}' is not a tensor of known rank", printable(proto.name()));
    ModelInput input{proto.name(), data_type_of(tensor.elem_type())};
    for (const auto& dim : tensor.shape().dim())
        input.dims.push_back(dim.dim_value() > 0 ? dim.dim_value() : ModelInput::symbolic);
    return input;
}

onnx::ModelProto parse(const fs::path& file) {
    std::error_code error;
    const bool is_regular = fs::is_regular_file(file, error);
    require(is_regular, "{}", error ? error.message() : "it is not a regular file");
    require(fs::file_size(file) <= max_file_bytes, "it is past protobuf's limit of 2 GiB; use external data");
    std::ifstream stream(file, std::ios::binary);
    require(stream.is_open(), "{}", std::strerror(errno));
    onnx::ModelProto proto;
    if (proto.ParseFromIstream(&stream) && proto.has_graph()) return proto;
    std::string start(32, 0);
    std::ifstream(file).read(start.data(), std::ssize(start));
    require(start.find("git-lfs") == std::string::npos, "it is a Git LFS pointer; fetch the model with 'git lfs pull'");
    require(!start.starts_with("PK") && !start.starts_with("\x1F\x8B"), "it is an archive, not an ONNX model");
    fail("it is cut short or damaged, or not an ONNX model");
}

} // namespace

Model read_model(const fs::path& file) {
    onnx::ModelProto proto = parse(file);
    onnx::GraphProto& graph = *proto.mutable_graph();
    const fs::path folder = fs::canonical(fs::absolute(file).parent_path());
    require(graph.node_size() <= max_nodes, "it has {} nodes, past the limit of {}", graph.node_size(), max_nodes);
    require(graph.sparse_initializer_size() == 0, "sparse constants are not supported");
    Model model;
    for (const auto& opset : proto.opset_import())
        if (is_default_domain(opset.domain())) model.opset = opset.version();
    for (onnx::TensorProto& tensor : *graph.mutable_initializer())
        model.constants[tensor.name()] = take_constant(tensor, folder);
    for (const auto& input : graph.input())
        if (!model.constants.contains(input.name())) model.inputs.push_back(input_of(input));
    for (const auto& output : graph.output()) model.outputs.push_back(output.name());
    for (onnx::NodeProto& node : *graph.mutable_node()) model.nodes.push_back(take_node(node, folder));
    return model;
}
#else
Model read_model(const std::filesystem::path& /*file*/) {
    fail("this build has no ONNX import: install ONNX's and protobuf's development files (Debian: libonnx-dev, "
         "libprotobuf-dev), and configure with -DARM_COMPUTE_ONNX=ON");
}
#endif

} // namespace arm_compute::graph::onnx_import
