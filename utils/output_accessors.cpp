#include "datasets/input_file.h"
#include "datasets/npy.h"
#include "datasets/output_file.h"
#include "utils/GraphUtils.h"

#include <fmt/format.h>

#include <cmath>

namespace arm_compute::graph_utils {
namespace {

using reference::Array;
using test::UsageError;

constexpr const char* blanks = " \t\r";

/// Without the white space around them, a byte-order mark, or the empty ones at the end.
std::vector<std::string> read_lines(std::istream& file) {
    std::vector<std::string> lines;
    for (std::string line; std::getline(file, line);) {
        if (line.find('\0') != std::string::npos) throw UsageError("it is not text in UTF-8 or ASCII");
        if (lines.empty() && line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
        line.erase(line.find_last_not_of(blanks) + 1).erase(0, line.find_first_not_of(blanks));
        if (line.find('\r') != std::string::npos)
            throw UsageError("its lines must end in LF or CR LF, not in CR alone");
        lines.push_back(line);
    }
    while (!lines.empty() && lines.back().empty()) lines.pop_back();
    if (lines.empty()) throw UsageError("it is empty");
    return lines;
}

/// Scores are [classes, batch], or feature maps of one pixel.
size_t class_count(const ITensor& tensor) {
    const TensorShape& shape = tensor.info()->tensor_shape();
    return shape[0] == 1 && shape[1] == 1 ? shape[2] : shape[0];
}

/// The classes of one image, best first. NaN comes last.
std::vector<size_t> ranking(const Array& scores, size_t start, size_t classes) {
    std::vector<size_t> order(classes);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](size_t id) {
        return std::isnan(scores[start + id]) ? -HUGE_VAL : scores[start + id];
    });
    return order;
}

} // namespace

std::vector<LabelledImage> read_image_list(const std::string& image_list, unsigned start, unsigned end) {
    return test::read_file(image_list, [&](std::istream& file) {
        std::vector<LabelledImage> images;
        size_t number = 0, entries = 0;
        for (const std::string& line : read_lines(file)) {
            ++number;
            if (line.empty()) continue;
            const size_t gap = line.find_last_of(blanks);
            const auto label = gap == std::string::npos ? std::nullopt : test::parse_count(line.substr(gap + 1));
            if (!label) throw UsageError(fmt::format("line {} is not a file name, a space and a class number", number));
            if (entries >= start && entries <= end)
                images.push_back({line.substr(0, line.find_last_not_of(blanks, gap) + 1), *label});
            ++entries;
        }
        if (images.empty()) throw UsageError(fmt::format("none of its {} images is in the range", entries));
        return images;
    });
}

TopNPredictionsAccessor::TopNPredictionsAccessor(const std::string& labels_path, size_t top_n,
                                                 std::ostream& output_stream)
    : top_n_(top_n), stream_(output_stream) {
    if (!labels_path.empty()) labels_ = test::read_file(labels_path, read_lines);
}

bool TopNPredictionsAccessor::access_tensor(ITensor& tensor) {
    const Array scores = test::read_reals(tensor);
    const size_t classes = class_count(tensor), shown = std::min(top_n_, classes);
    // A title or a "background" line would shift every name by one, and still look right.
    if (!labels_.empty() && labels_.size() != classes)
        throw UsageError(
            fmt::format("the labels file has {} lines, but the network has {} classes", labels_.size(), classes));
    for (size_t start = 0; start < scores.size(); start += classes) {
        stream_ << fmt::format("---------- Top {} predictions ----------\n\n", shown);
        const std::vector<size_t> order = ranking(scores, start, classes);
        for (const size_t id : std::span(order).first(shown))
            stream_ << fmt::format("{:.4f} - [id = {}]{}\n", scores[start + id], id,
                                   labels_.empty() ? "" : ", " + labels_[id]);
    }
    return false;
}

bool PrintAccessor::access_tensor(ITensor& tensor) {
    const Array values = test::read_tensor(tensor);
    const size_t row = values.shape()[0], plane = values.shape().total_size_lower(2);
    for (size_t i = 0; i < values.size(); ++i)
        stream_ << (is_data_type_float(values.type()) ? fmt::format("{}", static_cast<float>(values[i]))
                                                      : fmt::format("{:.0f}", values[i]))
                << ((i + 1) % plane == 0 ? "\n\n"
                    : (i + 1) % row == 0 ? "\n"
                                         : " ");
    return false;
}

bool SaveNumPyAccessor::access_tensor(ITensor& tensor) {
    test::OutputFile(filename_).finish(test::to_npy(test::read_tensor(tensor)));
    return false;
}

bool ValidationOutputAccessor::access_tensor(ITensor& tensor) {
    const auto& [file, label] = images_[ranks_.size()];
    const Array scores = test::read_reals(tensor);
    const std::vector<size_t> order = ranking(scores, 0, class_count(tensor));
    if (label >= order.size())
        throw UsageError(
            fmt::format("'{}' has class {}, but the network's are 0 to {}", file, label, order.size() - 1));
    ranks_.push_back(std::isnan(scores[label]) ? SIZE_MAX
                                               : static_cast<size_t>(std::ranges::find(order, label) - order.begin()));
    if (ranks_.size() < images_.size()) return true;
    for (const size_t top : {1, 5}) {
        const auto right = std::ranges::count_if(ranks_, [&](size_t rank) { return rank < top; });
        stream_ << fmt::format("Top {} accuracy : {:.4f} ({} of {})\n", top,
                               static_cast<double>(right) / static_cast<double>(ranks_.size()), right, ranks_.size());
    }
    ranks_.clear();
    return true;
}

graph::ITensorAccessorUPtr get_output_accessor(const utils::CommonGraphParams& params, size_t top_n,
                                               bool /*is_validation*/, std::ostream& output_stream) {
    if (!params.validation_file.empty())
        return std::make_unique<ValidationOutputAccessor>(params.validation_file, output_stream,
                                                          params.validation_range_start, params.validation_range_end);
    if (params.labels.empty()) return std::make_unique<DummyAccessor>(0);
    return std::make_unique<TopNPredictionsAccessor>(params.labels, top_n, output_stream);
}

} // namespace arm_compute::graph_utils
