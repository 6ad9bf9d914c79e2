#include "arm_compute/runtime/Devices.h"
#include "datasets/image_file.h"
#include "datasets/npy.h"
#include "datasets/params.h"
#include "datasets/random.h"
#include "utils/GraphUtils.h"

#include <fmt/format.h>

#include <cmath>

namespace arm_compute::graph_utils {
namespace {

namespace fs = std::filesystem;
using reference::Array;
using test::UsageError;

size_t dimension_of(const ITensor& tensor, DataLayoutDimension which) {
    return get_data_layout_dimension_index(tensor.info()->data_layout(), which);
}

size_t image_channels(const ITensor& tensor) {
    const size_t channels = tensor.info()->dimension(dimension_of(tensor, DataLayoutDimension::CHANNEL));
    if (channels != 1 && channels != 3)
        throw UsageError(fmt::format("an image needs a tensor of 1 or 3 channels, but this one is {} in {}",
                                     to_string(tensor.info()->tensor_shape()),
                                     to_string(tensor.info()->data_layout())));
    return channels;
}

/// Replaces each value with change(value, its channel).
template <class Change>
void change_pixels(ITensor& tensor, const Change& change) {
    const size_t channels = image_channels(tensor),
                 run =
                     tensor.info()->tensor_shape().total_size_lower(dimension_of(tensor, DataLayoutDimension::CHANNEL));
    Array values = test::read_reals(tensor);
    for (size_t i = 0; i < values.size(); ++i) values.set(i, change(values[i], i / run % channels));
    test::write_converted(tensor, values);
}

void load_image(ITensor& tensor, const fs::path& file, bool bgr, IPreprocessor* preprocessor) {
    const TensorInfo& info = *tensor.info();
    const size_t channels = image_channels(tensor);
    const TensorShape interleaved = permute_shape(info.tensor_shape(), info.data_layout(), DataLayout::NHWC);
    const Array picture = test::fit_image(test::read_image(file, channels), channels, {interleaved[1], interleaved[2]});
    Array batch(interleaved, DataType::U8);
    for (size_t i = 0; i < batch.size(); ++i) {
        const size_t channel = i % channels;
        batch.set(i, picture[i % picture.size() - channel + (bgr ? channels - 1 - channel : channel)]);
    }
    batch = test::relaid(batch, DataLayout::NHWC, info.data_layout());
    if (!preprocessor) return test::write_converted(tensor, batch);
    const auto reals =
        make_tensor(Backend::NEON, TensorInfo(info.tensor_shape(), 1, DataType::F32, info.data_layout()));
    test::write_converted(*reals, batch);
    preprocessor->preprocess(*reals);
    test::write_converted(tensor, test::read_tensor(*reals));
}

std::vector<size_t> without_ones(const TensorShape& shape) {
    std::vector<size_t> extents(shape.begin(), shape.end());
    std::erase(extents, 1);
    return extents;
}

std::string as_in_numpy(const TensorShape& shape) {
    std::vector<size_t> axes(shape.begin(), shape.begin() + static_cast<ptrdiff_t>(shape.num_dimensions()));
    std::ranges::reverse(axes);
    return fmt::format("({})", fmt::join(axes, ", "));
}

} // namespace

void CaffePreproccessor::preprocess(ITensor& tensor) {
    const bool reversed = bgr_ && image_channels(tensor) == 3;
    change_pixels(tensor, [&](double value, size_t c) { return (value - mean_[reversed ? 2 - c : c]) * scale_; });
}

void TFPreproccessor::preprocess(ITensor& tensor) {
    change_pixels(tensor, [&](double value, size_t) { return min_ + value / 255 * (max_ - min_); });
}

void TorchPreprocessor::preprocess(ITensor& tensor) {
    change_pixels(tensor, [&](double value, size_t c) { return (value / 255 - mean_[c]) / deviation_[c]; });
}

bool RandomAccessor::access_tensor(ITensor& tensor) {
    const bool whole = !is_data_type_float(tensor.info()->data_type());
    const double lower = lower_.get<double>(), span = upper_.get<double>() - lower + (whole ? 1 : 0);
    Array values(tensor.info()->tensor_shape(), whole ? DataType::S32 : DataType::F32);
    const bool fits = lower >= INT32_MIN && span >= 1 && lower + span - 1 <= INT32_MAX;
    if (whole && !fits) throw UsageError("RandomAccessor: the bounds are reversed, or past 32 bits");
    test::Random random(seed_);
    for (size_t i = 0; i < values.size(); ++i) {
        const double value = lower + span * random.unit();
        values.set(i, whole ? std::floor(value) : value);
    }
    test::write_converted(tensor, values);
    return true;
}

bool NumPyBinLoader::access_tensor(ITensor& tensor) {
    if (!runs_.next()) return false;
    const TensorShape& shape = tensor.info()->tensor_shape();
    const DataLayout layout = tensor.info()->data_layout();
    Array values = test::read_npy(fs::path(filename_));
    try {
        const TensorShape in_file_layout = permute_shape(shape, layout, file_layout_);
        // A matrix or a vector has no layout, whatever its tensor's tag says.
        const bool has_layout = layout != file_layout_ && shape.num_dimensions() > 2;
        if (layout != file_layout_ && values.shape() == in_file_layout)
            values = test::relaid(values, file_layout_, layout);
        else if (without_ones(values.shape()) != without_ones(shape) || (has_layout && without_ones(shape).size() > 1))
            throw UsageError(fmt::format("its shape is {}, but must be {}", as_in_numpy(values.shape()),
                                         as_in_numpy(has_layout ? in_file_layout : shape)));
        test::write_converted(tensor, values);
    } catch (const UsageError& error) {
        throw UsageError(fmt::format("cannot load '{}': {}", filename_, error.what()));
    }
    return true;
}

bool ImageAccessor::access_tensor(ITensor& tensor) {
    if (!runs_.next()) return false;
    load_image(tensor, filename_, bgr_, preprocessor_.get());
    return true;
}

bool ValidationInputAccessor::access_tensor(ITensor& tensor) {
    if (next_ == images_.size()) {
        next_ = 0;
        return false;
    }
    load_image(tensor, fs::path(folder_) / images_[next_++].file, bgr_, preprocessor_.get());
    return true;
}

graph::ITensorAccessorUPtr get_weights_accessor(const std::string& path, const std::string& data_file,
                                                DataLayout file_layout) {
    if (path.empty()) return std::make_unique<DummyAccessor>();
    return std::make_unique<NumPyBinLoader>(fs::path(path) / fs::path(data_file).relative_path(), file_layout);
}

graph::ITensorAccessorUPtr get_input_accessor(const utils::CommonGraphParams& params,
                                              std::unique_ptr<IPreprocessor> preprocessor, bool bgr) {
    if (!params.validation_file.empty())
        return std::make_unique<ValidationInputAccessor>(params.validation_file, params.validation_path,
                                                         std::move(preprocessor), bgr, params.validation_range_start,
                                                         params.validation_range_end);
    if (params.image.empty()) return std::make_unique<DummyAccessor>();
    if (strcasecmp(fs::path(params.image).extension().c_str(), ".npy") == 0)
        return std::make_unique<NumPyBinLoader>(params.image, params.data_layout);
    return std::make_unique<ImageAccessor>(params.image, bgr, std::move(preprocessor));
}

} // namespace arm_compute::graph_utils
