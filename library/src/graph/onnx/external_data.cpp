#include "graph/onnx/external_data.h"

#include "core/require.h"
#include "graph/onnx/model_file.h"
#include "runtime/host_memory.h"

#include <cstring>
#include <fstream>

namespace arm_compute::graph::onnx_import {
namespace {

namespace fs = std::filesystem;

fs::path checked_path(const fs::path& folder, const std::string& location, size_t offset, size_t bytes) {
    const auto check = [&](bool condition, const std::string& cause) {
        require(condition, "cannot read the external data '{}': {}", printable(location), cause);
    };
    check(!location.empty() && location.find('\0') == std::string::npos && fs::path(location).is_relative(),
          "it is not a path from the model's folder");
    std::error_code error;
    const fs::path path = fs::weakly_canonical(folder / location, error);
    check(!error, error.message());
    check(std::ranges::mismatch(folder, path).in1 == folder.end(),
          "it lies outside the model's folder, or is a link to there");
    // Past a part that does not exist, links were not followed.
    const bool resolved = fs::canonical(folder / location, error) == path;
    check(resolved && fs::is_regular_file(path), error ? error.message() : "it is not a regular file");
    const size_t size = fs::file_size(path);
    check(offset <= size && bytes <= size - offset, "it is cut short");
    return path;
}

} // namespace

node::Constant::Loader external_data(const fs::path& folder, const std::string& location, size_t offset, size_t bytes) {
    checked_path(folder, location, offset, bytes);
    // A copy, not a mapping: the file may be exported anew while the network runs.
    return [=]() -> std::shared_ptr<const void> {
        std::ifstream file(checked_path(folder, location, offset, bytes), std::ios::binary);
        const std::shared_ptr<uint8_t> elements = allocate_host(std::max<size_t>(bytes, 1));
        file.seekg(static_cast<std::streamoff>(offset));
        file.read(reinterpret_cast<char*>(elements.get()), static_cast<std::streamsize>(bytes));
        require(file.good(), "cannot read the external data '{}': {}", printable(location), std::strerror(errno));
        return elements;
    };
}

} // namespace arm_compute::graph::onnx_import
