#pragma once

#include <array>

namespace arm_compute {

class ROIPoolingLayerInfo {
public:
    ROIPoolingLayerInfo(unsigned pooled_width, unsigned pooled_height, float spatial_scale)
        : width_(pooled_width), height_(pooled_height), scale_(spatial_scale) {}

    unsigned pooled_width() const { return width_; }
    unsigned pooled_height() const { return height_; }
    float spatial_scale() const { return scale_; }

private:
    unsigned width_, height_;
    float scale_;
};

class BoundingBoxTransformInfo {
public:
    BoundingBoxTransformInfo(float img_width, float img_height, float scale, bool apply_scale = false,
                             const std::array<float, 4>& weights = {1, 1, 1, 1}, bool correct_transform_coords = false,
                             float bbox_xform_clip = 4.135166556742356F)
        : width_(img_width), height_(img_height), scale_(scale), apply_scale_(apply_scale), weights_(weights),
          correct_coords_(correct_transform_coords), clip_(bbox_xform_clip) {}

    float img_width() const { return width_; }
    float img_height() const { return height_; }
    float scale() const { return scale_; }
    bool apply_scale() const { return apply_scale_; }
    std::array<float, 4> weights() const { return weights_; }
    bool correct_transform_coords() const { return correct_coords_; }
    float bbox_xform_clip() const { return clip_; }

private:
    float width_, height_, scale_;
    bool apply_scale_;
    std::array<float, 4> weights_;
    bool correct_coords_;
    float clip_;
};

enum class NMSType { LINEAR, GAUSSIAN, ORIGINAL };

class BoxNMSLimitInfo {
public:
    BoxNMSLimitInfo(float score_thresh = 0.05F, float nms = 0.3F, int detections = 100, bool soft_nms_enabled = false,
                    NMSType soft_nms_method = NMSType::LINEAR, float soft_nms_sigma = 0.5F,
                    float soft_nms_min_score_thres = 0.001F, bool suppress_size = false, float min_size = 1,
                    float im_width = 1, float im_height = 1)
        : score_(score_thresh), nms_(nms), detections_(detections), soft_(soft_nms_enabled), method_(soft_nms_method),
          sigma_(soft_nms_sigma), min_score_(soft_nms_min_score_thres), suppress_size_(suppress_size),
          min_size_(min_size), width_(im_width), height_(im_height) {}

    float score_thresh() const { return score_; }
    float nms() const { return nms_; }
    int detections_per_im() const { return detections_; }
    bool soft_nms_enabled() const { return soft_; }
    NMSType soft_nms_method() const { return method_; }
    float soft_nms_sigma() const { return sigma_; }
    float soft_nms_min_score_thres() const { return min_score_; }
    bool suppress_size() const { return suppress_size_; }
    float min_size() const { return min_size_; }
    float im_width() const { return width_; }
    float im_height() const { return height_; }

private:
    float score_, nms_;
    int detections_;
    bool soft_;
    NMSType method_;
    float sigma_, min_score_;
    bool suppress_size_;
    float min_size_, width_, height_;
};

} // namespace arm_compute
