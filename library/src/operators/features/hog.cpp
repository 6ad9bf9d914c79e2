#include "arm_compute/operators/HOG.h"

#include "arm_compute/runtime/Devices.h"
#include "operators/checks.h"
#include "operators/features/hog_jobs.h"

#include <cmath>

namespace arm_compute {

using namespace features;

Size2D HogDescriptor::cells() const {
    const Size2D block = hog.num_cells_per_block(), stride = hog.num_cells_per_block_stride();
    return {(blocks().width - 1) * stride.width + block.width, (blocks().height - 1) * stride.height + block.height};
}

Size2D HogDetection::positions() const {
    const auto along = [](size_t blocks, size_t span, size_t step) {
        return blocks < span ? 0 : (blocks - span) / step + 1;
    };
    const Size2D window = hog.detection_window_size(), block_stride = hog.block_stride(), step = stride_in_blocks();
    return {along(descriptor->info()->dimension(0), std::max(window.width / block_stride.width, window_blocks().width),
                  step.width),
            along(descriptor->info()->dimension(1),
                  std::max(window.height / block_stride.height, window_blocks().height), step.height)};
}

DetectionWindow HogDetection::pattern() const {
    return {.width = static_cast<uint16_t>(hog.detection_window_size().width),
            .height = static_cast<uint16_t>(hog.detection_window_size().height),
            .idx_class = static_cast<uint16_t>(idx_class)};
}

CandidateSink HogDetection::sink() const {
    std::optional<StrongestFirst> select;
    const Size2D grid = positions();
    if (min_distance && grid.area() > 0)
        select.emplace(Size2D((grid.width - 1) * stride.width + 1, (grid.height - 1) * stride.height + 1),
                       *min_distance, grid.area(), windows->max_num_values() + 1);
    return [select = std::move(select), list = windows, append = append,
            common = pattern()](std::span<Candidate> passed) mutable {
        const Mapped mapped(*list->storage());
        write_list(*list, append ? list->num_values() + list->overflow() : 0, select ? (*select)(passed) : passed,
                   common, [](DetectionWindow& window, const Candidate& found) {
                       window.x = static_cast<uint16_t>(found.x);
                       window.y = static_cast<uint16_t>(found.y);
                       window.score = found.score;
                   });
    };
}

namespace op {
namespace {

std::array<TensorInfo, 2> gradient_outputs(const TensorInfo* input, const TensorInfo* magnitude,
                                           const TensorInfo* phase, PhaseType phase_type, BorderMode border_mode) {
    const TensorInfo& image = checked_image(input, border_mode);
    require(phase_type == PhaseType::SIGNED || phase_type == PhaseType::UNSIGNED, "phase_type {} is unknown",
            static_cast<int>(phase_type));
    return {checked_output("output_magnitude", magnitude, image_output(image, DataType::S16, border_mode, 1)),
            checked_output("output_phase", phase, image_output(image, DataType::U8, border_mode, 1))};
}

const HOGInfo& checked_model(const char* name, const IHOG* hog) {
    if (!hog) fail("{} is null", name);
    require(hog->info()->descriptor_size() > 0, "{} has an empty HOGInfo: call its init()", name);
    return *hog->info();
}

TensorInfo descriptor_of(const TensorInfo& image, const HOGInfo& hog) {
    const size_t width = image.dimension(0), height = image.dimension(1);
    require(hog.num_block_positions_per_image({width, height}).area() > 0,
            "input is {}x{}, but must hold a block of {}x{}", width, height, hog.block_size().width,
            hog.block_size().height);
    return {hog, static_cast<unsigned>(width), static_cast<unsigned>(height)};
}

void check_descriptor(const char* name, const TensorInfo& given, const HOGInfo& hog) {
    const size_t channels = hog.num_cells_per_block().area() * hog.num_bins();
    require(given.data_type() == DataType::F32 && given.num_channels() == channels,
            "{} has {} channels of {}, but the model's blocks are {} of F32", name, given.num_channels(),
            to_string(given.data_type()), channels);
}

TensorInfo descriptor_output(const TensorInfo* input, const TensorInfo* output, const IHOG* hog,
                             BorderMode border_mode) {
    const TensorInfo& image = checked_image(input, border_mode);
    const TensorInfo result = descriptor_of(image, checked_model("hog", hog));
    if (!output) fail("output is null");
    if (output->total_size() == 0) return result;
    check_descriptor("output", *output, *hog->info());
    check_shape("output", *output, result.tensor_shape());
    return result;
}

void check_detection(const TensorInfo* input, const char* model, const IHOG* hog, const IDetectionWindowArray* windows,
                     Size2D stride, float threshold, size_t idx_class) {
    const HOGInfo& info = checked_model(model, hog);
    check_shape(model, checked_input(model, info_of(hog->storage()), {DataType::F32}),
                TensorShape(info.descriptor_size()));
    if (!input) fail("input is null");
    check_descriptor("input", *input, info);
    require(input->tensor_shape().total_size() > 0 && input->num_dimensions() <= 2,
            "input is {}, but must be rows of blocks", to_string(input->tensor_shape()));
    check_list("detection_windows", windows);
    const Size2D unit = info.block_stride();
    require(stride.width - 1 < UINT16_MAX && stride.height - 1 < UINT16_MAX && stride.width % unit.width == 0 &&
                stride.height % unit.height == 0,
            "the detection window stride is {}x{}, but must be whole block strides of {}x{}, under 65536", stride.width,
            stride.height, unit.width, unit.height);
    require<LimitExceeded>(std::max((input->dimension(0) - 1) * unit.width, (input->dimension(1) - 1) * unit.height) <=
                               UINT16_MAX,
                           "input reaches past pixel 65535, the last at which a DetectionWindow can start");
    require(!std::isnan(threshold), "threshold is NaN");
    require(idx_class <= UINT16_MAX, "idx_class is {}, but must be at most 65535", idx_class);
}

bool share_descriptor(const HOGInfo& a, const HOGInfo& b) {
    const auto blocks = [](const HOGInfo& hog) {
        return std::tuple(hog.cell_size(), hog.block_size(), hog.block_stride(), hog.num_bins(),
                          hog.normalization_type(), hog.l2_hyst_threshold(), hog.phase_type());
    };
    return blocks(a) == blocks(b);
}

std::vector<Size2D> copy_of(const ISize2DArray* strides) {
    if (!strides) return {};
    const Mapped mapped(*strides->storage());
    return {strides->buffer(), strides->buffer() + strides->num_values()};
}

} // namespace

Status HOGGradient::validate(const ITensorInfo* input, const ITensorInfo* output_magnitude,
                             const ITensorInfo* output_phase, PhaseType phase_type, BorderMode border_mode,
                             uint8_t /*constant_border_value*/) {
    return status_of("HOGGradient",
                     [&] { gradient_outputs(input, output_magnitude, output_phase, phase_type, border_mode); });
}

void HOGGradient::configure(const ITensor* input, ITensor* output_magnitude, ITensor* output_phase,
                            PhaseType phase_type, BorderMode border_mode, uint8_t constant_border_value) {
    bind("HOGGradient",
         {{"input", input}, {"output_magnitude", output_magnitude, Output}, {"output_phase", output_phase, Output}},
         [=](Backend backend) {
             const auto [magnitude, phase] = gradient_outputs(input->info(), output_magnitude->info(),
                                                              output_phase->info(), phase_type, border_mode);
             complete_output(*output_magnitude, magnitude);
             complete_output(*output_phase, phase);
             return plan_on(
                 backend,
                 HogGradient{{input, border_mode, constant_border_value}, output_magnitude, output_phase, phase_type});
         });
}

Status HOGDescriptor::validate(const ITensorInfo* input, const ITensorInfo* output, const IHOG* hog,
                               BorderMode border_mode, uint8_t /*constant_border_value*/) {
    return status_of("HOGDescriptor", [&] { descriptor_output(input, output, hog, border_mode); });
}

void HOGDescriptor::configure(const ITensor* input, ITensor* output, const IHOG* hog, BorderMode border_mode,
                              uint8_t constant_border_value) {
    bind("HOGDescriptor", {{"input", input}, {"output", output, Output}}, [=](Backend backend) {
        const TensorInfo result = descriptor_output(input->info(), output->info(), hog, border_mode);
        if (output->info()->total_size() == 0)
            output->info()->init(result.tensor_shape(), result.num_channels(), DataType::F32);
        return plan_on(backend, HogDescriptor{{input, border_mode, constant_border_value}, output, *hog->info()});
    });
}

Status HOGDetector::validate(const ITensorInfo* input, const IHOG* hog, const IDetectionWindowArray* detection_windows,
                             const Size2D& detection_window_stride, float threshold, size_t idx_class) {
    return status_of("HOGDetector", [&] {
        check_detection(input, "hog", hog, detection_windows, detection_window_stride, threshold, idx_class);
    });
}

void HOGDetector::configure(const ITensor* input, const IHOG* hog, IDetectionWindowArray* detection_windows,
                            const Size2D& detection_window_stride, float threshold, size_t idx_class) {
    bind("HOGDetector",
         {{"input", input},
          {"hog", hog ? hog->storage() : nullptr},
          {"detection_windows", storage_of(detection_windows), Output}},
         [=](Backend backend) {
             check_detection(input->info(), "hog", hog, detection_windows, detection_window_stride, threshold,
                             idx_class);
             return plan_on(backend, HogDetection{input, hog->storage(), *hog->info(), detection_windows,
                                                  detection_window_stride, threshold, idx_class, true});
         });
}

void HOGMultiDetection::configure(const ITensor* input, const IMultiHOG* multi_hog,
                                  IDetectionWindowArray* detection_windows,
                                  const ISize2DArray* detection_window_strides, BorderMode border_mode,
                                  uint8_t constant_border_value, float threshold, bool non_maxima_suppression,
                                  float min_distance) {
    std::vector<Argument> arguments{{"input", input}, {"detection_windows", storage_of(detection_windows), Output}};
    const size_t models = multi_hog ? multi_hog->num_models() : 0;
    for (size_t i = 0; i < models; ++i) arguments.push_back({"multi_hog", multi_hog->model(i)->storage()});
    bind("HOGMultiDetection", arguments, [=, strides = copy_of(detection_window_strides)](Backend backend) {
        const TensorInfo& image = checked_image(input->info(), border_mode);
        require(models > 0, "multi_hog is null, or has no models");
        require(strides.size() == models, "detection_window_strides has {} values, but multi_hog has {} models",
                strides.size(), models);
        require(!non_maxima_suppression || min_distance >= 0, "min_distance is {}, but must be 0 or more",
                min_distance);
        std::vector<PlanPtr> steps;
        std::vector<std::shared_ptr<ITensor>> descriptors;
        for (size_t i = 0; i < models; ++i) {
            const std::string name = fmt::format("model {} of multi_hog", i);
            const IHOG* const model = multi_hog->model(i);
            const HOGInfo& hog = checked_model(name.c_str(), model);
            size_t twin = 0;
            while (twin < i && !share_descriptor(*multi_hog->model(twin)->info(), hog)) ++twin;
            descriptors.push_back(twin < i ? descriptors[twin] : make_tensor(backend, descriptor_of(image, hog)));
            ITensor* const descriptor = descriptors.back().get();
            check_detection(descriptor->info(), name.c_str(), model, detection_windows, strides[i], threshold, i);
            if (twin == i)
                steps.push_back(
                    plan_on(backend, HogDescriptor{{input, border_mode, constant_border_value}, descriptor, hog}));
            steps.push_back(plan_on(
                backend, HogDetection{descriptor, model->storage(), hog, detection_windows, strides[i], threshold, i,
                                      i > 0, non_maxima_suppression ? std::optional(min_distance) : std::nullopt}));
        }
        return plan_sequence(std::move(steps), {descriptors.begin(), descriptors.end()});
    });
}

} // namespace op
} // namespace arm_compute
