#include "arm_compute/operators/Detection.h"

#include "operators/checks.h"
#include "operators/detection/jobs.h"

#include <cmath>

namespace arm_compute::op {
namespace {

using namespace detection;
using enum DataType;

/// The last whole coordinate of the image, before it was scaled.
float last_coordinate(float size, float scale) {
    return std::floor(size / scale + 0.5F) - 1;
}

TensorInfo predicted_boxes(const TensorInfo* boxes, const TensorInfo* pred_boxes, const TensorInfo* deltas,
                           const BoundingBoxTransformInfo& info) {
    const DataType type = checked_input("boxes", boxes, {F16, F32}, 2).data_type();
    check_shape("boxes", *boxes, {4, boxes->dimension(1)});
    const TensorShape& shape = checked_input("deltas", deltas, {type}, 2).tensor_shape();
    require(shape[0] % 4 == 0 && shape[1] == boxes->dimension(1), "deltas is {}, but must be [4 * classes, {}]",
            to_string(shape), boxes->dimension(1));
    require(std::isnormal(info.scale()) && info.scale() > 0, "the scale is {}, but must be positive", info.scale());
    require(last_coordinate(info.img_width(), info.scale()) >= 0 &&
                last_coordinate(info.img_height(), info.scale()) >= 0,
            "the image is {} by {} at a scale of {}, but needs at least one pixel", info.img_width(), info.img_height(),
            info.scale());
    for (const float weight : info.weights())
        require(std::isnormal(weight), "a weight is {}, but must be finite and not 0", weight);
    require(!std::isnan(info.bbox_xform_clip()), "bbox_xform_clip is NaN");
    return checked_output("pred_boxes", pred_boxes, dense_like(*deltas, shape, type));
}

void check_settings(const BoxNMSLimitInfo& info) {
    require(!std::isnan(info.score_thresh()), "score_thresh is NaN");
    require(info.nms() >= 0, "nms is {}, but must be 0 or more", info.nms());
    require(!info.suppress_size() || !std::isnan(info.min_size() + info.im_width() + info.im_height()),
            "min_size, im_width or im_height is NaN");
    if (!info.soft_nms_enabled()) return;
    const NMSType method = info.soft_nms_method();
    require(method >= NMSType::LINEAR && method <= NMSType::ORIGINAL, "soft_nms_method {} is unknown",
            static_cast<int>(method));
    require(method != NMSType::GAUSSIAN || (std::isnormal(info.soft_nms_sigma()) && info.soft_nms_sigma() > 0),
            "soft_nms_sigma is {}, but must be positive", info.soft_nms_sigma());
    require(info.soft_nms_min_score_thres() >= 0, "soft_nms_min_score_thres is {}, but must be 0 or more",
            info.soft_nms_min_score_thres());
}

/// scores_out, boxes_out, classes, batch_splits_out, keeps and keeps_size; the last three may be null.
constexpr size_t result_count = 6;

std::array<TensorInfo, result_count> suppression_outputs(const TensorInfo* scores, const TensorInfo* boxes,
                                                         const TensorInfo* splits,
                                                         const std::array<const TensorInfo*, result_count>& outputs,
                                                         const BoxNMSLimitInfo& info) {
    const DataType type = checked_input("scores_in", scores, {F16, F32}, 2).data_type();
    const size_t classes = scores->dimension(0), rows = scores->dimension(1);
    check_shape("boxes_in", checked_input("boxes_in", boxes, {type}), {4 * classes, rows});
    const size_t images = splits ? checked_input("batch_splits_in", splits, {type}, 1).dimension(0) : 1;
    check_settings(info);
    const auto check_limit = [](const char* what, size_t count, size_t limit) {
        require<LimitExceeded>(count <= limit, "there are {} {}, but the limit is {}", count, what, limit);
    };
    check_limit("rows", rows, 1 << 20);
    check_limit("classes", classes, 1 << 13);
    check_limit("images", images, 1 << 12);
    check_limit("classes in all images", classes * images, 1 << 17);

    const auto [scores_out, boxes_out, classes_out, splits_out, keeps, keeps_size] = outputs;
    const size_t candidates = rows * std::max<size_t>(classes - 1, 1),
                 most = info.detections_per_im() > 0
                            ? std::min(candidates, static_cast<size_t>(info.detections_per_im()))
                            : candidates;
    // Indices and counts are stored as floats, which must hold them exactly.
    const size_t exact = type == F16 ? 1 << 11 : 1 << 24;
    check_limit("classes to number in this type", classes, exact);
    if (keeps) check_limit("rows for keeps to number in this type", rows, exact);
    if (splits_out) check_limit("detections for batch_splits_out to count in this type", most, exact);

    size_t room = std::min(candidates, most * images);
    for (const TensorInfo* given : {classes_out, boxes_out, scores_out})
        if (given && given->tensor_shape().total_size() > 0) room = given->dimension(given == boxes_out ? 1 : 0);
    const std::array<TensorShape, result_count> shapes{room, {4, room}, room, images, room, classes * images};
    const std::array names{"scores_out", "boxes_out", "classes", "batch_splits_out", "keeps", "keeps_size"};
    std::array<TensorInfo, result_count> results;
    for (size_t i = 0; i < result_count; ++i)
        if (i < 3 || outputs[i])
            results[i] = checked_output(names[i], outputs[i], {shapes[i], 1, i + 1 == result_count ? U32 : type});
    return results;
}

} // namespace

Status BoundingBoxTransform::validate(const ITensorInfo* boxes, const ITensorInfo* pred_boxes,
                                      const ITensorInfo* deltas, const BoundingBoxTransformInfo& info) {
    return status_of(BoxTransform::name, [&] { predicted_boxes(boxes, pred_boxes, deltas, info); });
}

void BoundingBoxTransform::configure(const ITensor* boxes, ITensor* pred_boxes, const ITensor* deltas,
                                     const BoundingBoxTransformInfo& info) {
    bind(BoxTransform::name, {{"boxes", boxes}, {"pred_boxes", pred_boxes, Output}, {"deltas", deltas, MayBeOutput}},
         [=](Backend backend) {
             complete_output(*pred_boxes, predicted_boxes(boxes->info(), pred_boxes->info(), deltas->info(), info));
             const std::array weights = info.weights();
             const BoxTransform job{.boxes = boxes,
                                    .deltas = deltas,
                                    .predicted = pred_boxes,
                                    .inverse_weights = {1 / weights[0], 1 / weights[1], 1 / weights[2], 1 / weights[3]},
                                    .inverse_scale = 1 / info.scale(),
                                    .clip = info.bbox_xform_clip(),
                                    .end_offset = info.correct_transform_coords() ? 1.0F : 0.0F,
                                    .last_x = last_coordinate(info.img_width(), info.scale()),
                                    .last_y = last_coordinate(info.img_height(), info.scale()),
                                    .final_scale = info.apply_scale() ? info.scale() : 1};
             return backend == Backend::NEON ? plan_on_cpu(job) : plan_on_gpu(job);
         });
}

Status BoxWithNonMaximaSuppressionLimit::validate(const ITensorInfo* scores_in, const ITensorInfo* boxes_in,
                                                  const ITensorInfo* batch_splits_in, const ITensorInfo* scores_out,
                                                  const ITensorInfo* boxes_out, const ITensorInfo* classes,
                                                  const ITensorInfo* batch_splits_out, const ITensorInfo* keeps,
                                                  const ITensorInfo* keeps_size, const BoxNMSLimitInfo& info) {
    return status_of(Suppression::name, [&] {
        suppression_outputs(scores_in, boxes_in, batch_splits_in,
                            {scores_out, boxes_out, classes, batch_splits_out, keeps, keeps_size}, info);
    });
}

void BoxWithNonMaximaSuppressionLimit::configure(const ITensor* scores_in, const ITensor* boxes_in,
                                                 const ITensor* batch_splits_in, ITensor* scores_out,
                                                 ITensor* boxes_out, ITensor* classes, ITensor* batch_splits_out,
                                                 ITensor* keeps, ITensor* keeps_size, const BoxNMSLimitInfo& info) {
    bind(Suppression::name,
         {{"scores_in", scores_in},
          {"boxes_in", boxes_in},
          {"batch_splits_in", batch_splits_in, Optional},
          {"scores_out", scores_out, Output},
          {"boxes_out", boxes_out, Output},
          {"classes", classes, Output},
          {"batch_splits_out", batch_splits_out, Output | Optional},
          {"keeps", keeps, Output | Optional},
          {"keeps_size", keeps_size, Output | Optional}},
         [=](Backend backend) {
             const std::array outputs{scores_out, boxes_out, classes, batch_splits_out, keeps, keeps_size};
             std::array<const TensorInfo*, result_count> infos{};
             std::ranges::transform(outputs, infos.begin(), info_of);
             const std::array results =
                 suppression_outputs(scores_in->info(), boxes_in->info(), info_of(batch_splits_in), infos, info);
             for (size_t i = 0; i < result_count; ++i)
                 if (outputs[i]) complete_output(*outputs[i], results[i]);
             const Suppression job{scores_in, boxes_in,         batch_splits_in, scores_out, boxes_out,
                                   classes,   batch_splits_out, keeps,           keeps_size, info};
             return backend == Backend::NEON ? plan_on_cpu(job) : plan_on_gpu(job);
         });
}

} // namespace arm_compute::op
