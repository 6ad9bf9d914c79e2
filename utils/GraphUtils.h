#pragma once

#include "arm_compute/core/PixelValue.h"
#include "arm_compute/graph/ITensorAccessor.h"
#include "utils/CommonGraphOptions.h"
#include "utils/host_arrays.h"

#include <iostream>

// Accessors that feed a graph and read its results, under ACL's names. Those that read a file throw a
// std::runtime_error that names it and the cause.
namespace arm_compute::graph_utils {

/// Changes an image whose values run from 0 to 255, in place.
class IPreprocessor {
public:
    virtual ~IPreprocessor() = default;
    virtual void preprocess(ITensor& tensor) = 0;
};

/// (value - mean) * scale. The means are in RGB order; `bgr` says that the tensor's channels are not.
class CaffePreproccessor : public IPreprocessor {
public:
    CaffePreproccessor(std::array<float, 3> mean = {}, bool bgr = true, float scale = 1)
        : mean_(mean), bgr_(bgr), scale_(scale) {}
    void preprocess(ITensor& tensor) override;

private:
    std::array<float, 3> mean_;
    bool bgr_;
    float scale_;
};

/// Takes 0 to `min_range`, and 255 to `max_range`.
class TFPreproccessor : public IPreprocessor {
public:
    TFPreproccessor(float min_range = -1, float max_range = 1) : min_(min_range), max_(max_range) {}
    void preprocess(ITensor& tensor) override;

private:
    float min_, max_;
};

/// (value / 255 - mean) / deviation, on RGB. The defaults are ImageNet's, as torchvision and timm use them.
class TorchPreprocessor : public IPreprocessor {
public:
    TorchPreprocessor(std::array<float, 3> mean = {0.485F, 0.456F, 0.406F},
                      std::array<float, 3> deviation = {0.229F, 0.224F, 0.225F})
        : mean_(mean), deviation_(deviation) {}
    void preprocess(ITensor& tensor) override;

private:
    std::array<float, 3> mean_, deviation_;
};

/// Answers true `maximum` times, then false, and starts over. With 0 it always answers true.
class Countdown {
public:
    explicit Countdown(size_t maximum) : maximum_(maximum) {}
    bool next() {
        done_ = done_ == maximum_ ? 0 : done_ + 1;
        return maximum_ == 0 || done_ > 0;
    }

private:
    size_t maximum_, done_ = 0;
};

/// Touches nothing, and lets a stream run `maximum` times.
class DummyAccessor final : public graph::ITensorAccessor {
public:
    DummyAccessor(unsigned maximum = 1) : runs_(maximum) {}
    bool access_tensor(ITensor& /*tensor*/) override { return runs_.next(); }

private:
    Countdown runs_;
};

/// Uniform stored values from `lower` to `upper`: the same ones at each call, on every platform. It never ends a run.
class RandomAccessor final : public graph::ITensorAccessor {
public:
    RandomAccessor(PixelValue lower, PixelValue upper, unsigned seed = 0) : lower_(lower), upper_(upper), seed_(seed) {}
    bool access_tensor(ITensor& tensor) override;

private:
    PixelValue lower_, upper_;
    unsigned seed_;
};

/// Fills a tensor from a .npy file, for one run. Feature maps and filters are reordered from `file_layout` to the
/// tensor's; otherwise the shapes may differ only in axes of size 1. Numbers convert as in write_converted().
class NumPyBinLoader final : public graph::ITensorAccessor {
public:
    NumPyBinLoader(std::string filename, DataLayout file_layout = DataLayout::NCHW)
        : filename_(std::move(filename)), file_layout_(file_layout) {}
    bool access_tensor(ITensor& tensor) override;

private:
    std::string filename_;
    DataLayout file_layout_;
    Countdown runs_{1};
};

/// Fills each image of a batch from a PNG, JPEG, PPM or PGM file, for one run. The tensor has 1 or 3 channels. A
/// picture of another size is cut to the tensor's proportions around its centre, and scaled. A quantised tensor gets
/// the preprocessed values, quantised; without a preprocessor, the file's own bytes.
class ImageAccessor final : public graph::ITensorAccessor {
public:
    ImageAccessor(std::string filename, bool bgr = true, std::unique_ptr<IPreprocessor> preprocessor = nullptr)
        : filename_(std::move(filename)), bgr_(bgr), preprocessor_(std::move(preprocessor)) {}
    bool access_tensor(ITensor& tensor) override;

private:
    std::string filename_;
    bool bgr_;
    std::unique_ptr<IPreprocessor> preprocessor_;
    Countdown runs_{1};
};

/// Prints the highest scores of each image of a batch, with their lines of the labels file. It ends the run.
class TopNPredictionsAccessor final : public graph::ITensorAccessor {
public:
    /// Without a labels file, classes have only their numbers.
    TopNPredictionsAccessor(const std::string& labels_path, size_t top_n = 5, std::ostream& output_stream = std::cout);
    bool access_tensor(ITensor& tensor) override;

private:
    std::vector<std::string> labels_;
    size_t top_n_;
    std::ostream& stream_;
};

/// Prints the stored values: dimension 0 along each line, and an empty line after each plane. It ends the run.
class PrintAccessor final : public graph::ITensorAccessor {
public:
    PrintAccessor(std::ostream& output_stream = std::cout) : stream_(output_stream) {}
    bool access_tensor(ITensor& tensor) override;

private:
    std::ostream& stream_;
};

/// Writes the stored values as a .npy file. It ends the run.
class SaveNumPyAccessor final : public graph::ITensorAccessor {
public:
    SaveNumPyAccessor(std::string npy_name) : filename_(std::move(npy_name)) {}
    bool access_tensor(ITensor& tensor) override;

private:
    std::string filename_;
};

/// One line of a validation list: an image's file name, white space, and the number of its class.
struct LabelledImage {
    std::string file;
    size_t label;
};
/// Entries `start` to `end`, both included and counted from 0. An `end` past the list means its last.
std::vector<LabelledImage> read_image_list(const std::string& image_list, unsigned start, unsigned end);

/// Feeds the images of a list, one for each run.
class ValidationInputAccessor final : public graph::ITensorAccessor {
public:
    ValidationInputAccessor(const std::string& image_list, std::string images_path,
                            std::unique_ptr<IPreprocessor> preprocessor = nullptr, bool bgr = true, unsigned start = 0,
                            unsigned end = UINT_MAX)
        : images_(read_image_list(image_list, start, end)), folder_(std::move(images_path)),
          preprocessor_(std::move(preprocessor)), bgr_(bgr) {}
    bool access_tensor(ITensor& tensor) override;

private:
    std::vector<LabelledImage> images_;
    std::string folder_;
    std::unique_ptr<IPreprocessor> preprocessor_;
    bool bgr_;
    size_t next_ = 0;
};

/// After the last image of a list, prints the top-1 and top-5 accuracy.
class ValidationOutputAccessor final : public graph::ITensorAccessor {
public:
    ValidationOutputAccessor(const std::string& image_list, std::ostream& output_stream = std::cout, unsigned start = 0,
                             unsigned end = UINT_MAX)
        : images_(read_image_list(image_list, start, end)), stream_(output_stream) {}
    bool access_tensor(ITensor& tensor) override;

private:
    std::vector<LabelledImage> images_;
    std::ostream& stream_;
    std::vector<size_t> ranks_; ///< The place of the right class, for each image so far.
};

/// A NumPyBinLoader for `data_file` under `path`, or a DummyAccessor if `path` is empty.
graph::ITensorAccessorUPtr get_weights_accessor(const std::string& path, const std::string& data_file,
                                                DataLayout file_layout = DataLayout::NCHW);
/// For the validation list, or the image, which may be a .npy file in `data_layout`; without either, a DummyAccessor.
graph::ITensorAccessorUPtr get_input_accessor(const utils::CommonGraphParams& params,
                                              std::unique_ptr<IPreprocessor> preprocessor = nullptr, bool bgr = true);
/// For the validation list, or the labels; without either, a DummyAccessor that never ends the run.
graph::ITensorAccessorUPtr get_output_accessor(const utils::CommonGraphParams& params, size_t top_n = 5,
                                               bool is_validation = false, std::ostream& output_stream = std::cout);

inline graph::ITensorAccessorUPtr get_random_accessor(PixelValue lower, PixelValue upper, unsigned seed = 0) {
    return std::make_unique<RandomAccessor>(lower, upper, seed);
}
inline graph::ITensorAccessorUPtr get_print_output_accessor(std::ostream& output_stream = std::cout) {
    return std::make_unique<PrintAccessor>(output_stream);
}
inline graph::ITensorAccessorUPtr get_save_npy_output_accessor(const std::string& npy_name) {
    if (npy_name.empty()) return std::make_unique<DummyAccessor>(0);
    return std::make_unique<SaveNumPyAccessor>(npy_name);
}

} // namespace arm_compute::graph_utils
