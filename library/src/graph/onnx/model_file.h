#pragma once

#include "graph/onnx/value.h"

#include <filesystem>
#include <map>

// An ONNX file as plain data. Nothing else knows protobuf.
namespace arm_compute::graph::onnx_import {

/// A single number is a list of one.
struct Attribute {
    Dims integers;
    std::vector<float> reals;
    std::string text;
    std::optional<Value> tensor;
};

struct ModelNode {
    std::string name;
    std::string type; ///< With its domain in front, unless that is ONNX's own.
    std::vector<std::string> inputs, outputs;
    std::map<std::string, Attribute> attributes;
};

struct ModelInput {
    static constexpr int64_t symbolic = -1;

    std::string name;
    DataType type;
    Dims dims;
};

struct Model {
    int64_t opset = 0;
    std::vector<ModelInput> inputs; ///< Those that have no constant.
    std::vector<std::string> outputs;
    std::map<std::string, Value> constants;
    std::vector<ModelNode> nodes;
};

/// Throws an Error with the cause.
Model read_model(const std::filesystem::path& file);

/// Text from the file, made fit for a log: short, and without control characters.
std::string printable(std::string_view text);

} // namespace arm_compute::graph::onnx_import
