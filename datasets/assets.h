#pragma once

#include "datasets/dataset.h"
#include "reference/array.h"

#include <filesystem>
#include <memory>

// Photographs from the assets directory. In a case's name, a file's unusual characters are written as %XX.
namespace arm_compute::test {

class MissingAsset : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A path as it is written in a case's name, and back.
std::string escaped(const std::string& file);
std::string unescaped(const std::string& name);

void set_assets_directory(const std::filesystem::path& directory);

/// One row per PNG, JPEG, PPM or PGM file, in order of name. With none, one row, which is then a missing asset.
Dataset photographs(std::string key);

/// The photograph in grey, as U8. Throws MissingAsset, or UsageError for a file that cannot be decoded.
std::shared_ptr<const reference::Array> load_photograph(const std::string& name);

} // namespace arm_compute::test
