#include "arm_compute/graph/Onnx.h"
#include "graph/onnx/node_context.h"

#include <fmt/format.h>

namespace arm_compute::graph {
namespace {

using namespace onnx_import;

constexpr int64_t oldest_opset = 9;

const Importer& importer_for(const ModelNode& node) {
    static const std::map<std::string_view, Importer> by_type = [] {
        std::map<std::string_view, Importer> all;
        for (const auto& family : {layer_importers(), pointwise_importers(), shape_importers()})
            for (const Importer& importer : family) all.emplace(importer.type, importer);
        return all;
    }();
    const auto found = by_type.find(node.type);
    require(found != by_type.end(), "this operator is not supported");
    for (const auto& [name, attribute] : node.attributes)
        require(std::ranges::count(found->second.attributes, name) > 0, "the attribute {} is not supported",
                printable(name));
    return found->second;
}

Dims input_dims(const ModelInput& input, const OnnxOptions& options) {
    Dims dims = input.dims;
    const auto settle = [&](size_t axis, size_t wanted, const char* what) {
        if (wanted == 0) return;
        const auto extent = static_cast<int64_t>(std::min<size_t>(wanted, max_elements));
        require(dims[axis] == ModelInput::symbolic || dims[axis] == extent, "its {} is fixed at {}, and cannot be {}",
                what, dims[axis], wanted);
        dims[axis] = extent;
    };
    if (!dims.empty()) settle(0, std::max<size_t>(options.batch_size, dims[0] == ModelInput::symbolic), "batch size");
    if (dims.size() == 4) {
        const bool channels_last =
            dims[1] == ModelInput::symbolic || (dims[3] != ModelInput::symbolic && dims[3] < dims[1]);
        settle(channels_last ? 1 : 2, options.image_size.height, "height");
        settle(channels_last ? 2 : 3, options.image_size.width, "width");
    }
    require(std::ranges::count(dims, ModelInput::symbolic) == 0,
            "besides the batch size it has a symbolic extent; if that is its width or height, give the image's size");
    return dims;
}

void add_input(Progress& progress, const ModelInput& input, const OnnxOptions& options) {
    try {
        require(input.type == DataType::F32 || input.type == DataType::F16, "only float and float16 are supported");
        const Dims dims = input_dims(input, options);
        const NodeID id = progress.graph.add_input(printable(input.name), {shape_of(dims), input.type});
        progress.computed.insert(input.name);
        progress.values[input.name] = Value{.dims = dims, .type = input.type, .node = id};
    } catch (const Error& error) {
        fail("the input '{}': {}", printable(input.name), error.what());
    }
}

/// Goes on past a node that cannot be imported, so that one message can list them all.
void add_nodes(Progress& progress, const std::vector<ModelNode>& nodes) {
    std::map<std::string, std::vector<std::string>> refused_by_cause;
    size_t refused = 0;
    for (const ModelNode& node : nodes) {
        std::optional<Value> result;
        try {
            NodeContext context(progress, node);
            result = importer_for(node).import(context);
        } catch (const InputUnknown&) {
            result.reset();
        } catch (const Error& error) {
            refused_by_cause[fmt::format("{}: {}", node.type, error.what())].push_back(node.name);
            ++refused;
        }
        if (node.type != "Shape" &&
            std::ranges::any_of(node.inputs, [&](const std::string& name) { return progress.computed.contains(name); }))
            progress.computed.insert(node.outputs.begin(), node.outputs.end());
        // Further outputs, such as Dropout's mask, matter only if something reads them.
        for (const std::string& output : node.outputs) {
            require(output.empty() || progress.values.emplace(output, result).second, "it defines '{}' twice",
                    printable(output));
            if (result) result = Value();
        }
    }
    std::string list;
    for (const auto& [cause, names] : refused_by_cause)
        list += fmt::format("\n  {} ({})", cause, fmt::join(names, ", "));
    require(refused == 0, "{} of its {} nodes cannot be imported:{}", refused, nodes.size(), list);
}

void add_output(Progress& progress, const std::string& name) {
    const ModelNode reader{.name = printable(name), .inputs = {name}};
    try {
        NodeContext context(progress, reader);
        progress.graph.add_output(reader.name, context.node_of(context.input(0)));
    } catch (const Error& error) {
        fail("the output '{}': {}", reader.name, error.what());
    }
}

} // namespace

Graph import_onnx(const std::filesystem::path& file, const OnnxOptions& options) {
    try {
        const Model model = read_model(file);
        require(model.opset > 0, "it names no opset, so it is cut short or damaged");
        require(model.opset >= oldest_opset,
                "it has opset {}, but the oldest supported is {}; onnx.version_converter can raise it", model.opset,
                oldest_opset);
        require(!model.inputs.empty() && !model.outputs.empty(), "it has no input, or no output");
        Progress progress{Graph(file.stem()), model.opset, {model.constants.begin(), model.constants.end()}};
        for (const ModelInput& input : model.inputs) add_input(progress, input, options);
        add_nodes(progress, model.nodes);
        for (const std::string& name : model.outputs) add_output(progress, name);
        return std::move(progress.graph);
    } catch (const std::runtime_error& error) {
        fail("cannot import '{}': {}", file.string(), error.what());
    }
}

} // namespace arm_compute::graph
