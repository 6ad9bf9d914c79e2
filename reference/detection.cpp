#include "reference/detection.h"

namespace arm_compute::reference {
namespace {

using Box = std::array<double, 4>;

Box box_at(const Array& boxes, size_t label, size_t row) {
    return {boxes.at({4 * label, row}), boxes.at({4 * label + 1, row}), boxes.at({4 * label + 2, row}),
            boxes.at({4 * label + 3, row})};
}

double area(const Box& box) {
    return std::max(box[2] - box[0] + 1, 0.0) * std::max(box[3] - box[1] + 1, 0.0);
}

double intersection_over_union(const Box& a, const Box& b) {
    const double both = area({std::max(a[0], b[0]), std::max(a[1], b[1]), std::min(a[2], b[2]), std::min(a[3], b[3])});
    return both == 0 ? 0 : both / (area(a) + area(b) - both);
}

bool has_wanted_size(const Box& box, const BoxNMSLimitInfo& info) {
    const double width = box[2] - box[0] + 1, height = box[3] - box[1] + 1;
    return std::min(width, height) >= info.min_size() && box[0] + width / 2 < info.im_width() &&
           box[1] + height / 2 < info.im_height();
}

bool may_swap(const Expected& a, const Expected& b) {
    return a.bound + b.bound > 0 && std::abs(a.value - b.value) <= a.bound + b.bound;
}

/// Suppresses within one image, and notes the highest score that hangs on a doubtful comparison.
class Suppressor {
public:
    Suppressor(const Array& boxes, const BoxNMSLimitInfo& info)
        : boxes_(boxes), info_(info),
          limit_(info.detections_per_im() > 0 ? static_cast<size_t>(info.detections_per_im()) : SIZE_MAX) {}

    void add_class(std::vector<Detection> left) {
        for (size_t count = 0; count < limit_ && !left.empty(); ++count) {
            const auto best = std::ranges::max_element(left, {}, score_of);
            const Detection picked = picks_.emplace_back(*best);
            left.erase(best);
            std::vector<Detection> staying;
            for (Detection other : left) {
                if (may_swap(other.score, picked.score)) doubt(picked);
                if (stays(other, picked)) staying.push_back(other);
            }
            left = staying;
        }
    }

    std::optional<std::vector<Detection>> best() {
        std::ranges::stable_sort(picks_, std::greater<>(), score_of);
        const bool is_full = picks_.size() >= limit_;
        if (doubtful_ && (!is_full || *doubtful_ >= picks_[limit_ - 1].score.value)) return std::nullopt;
        for (size_t i = limit_; i < picks_.size(); ++i)
            if (may_swap(picks_[i].score, picks_[limit_ - 1].score)) return std::nullopt;
        if (is_full) picks_.resize(limit_);
        std::ranges::stable_sort(picks_, {}, &Detection::label);
        return picks_;
    }

private:
    static double score_of(const Detection& detection) { return detection.score.value; }
    void doubt(const Detection& d) {
        doubtful_ = std::max(doubtful_.value_or(-INFINITY), d.score.value + d.score.bound);
    }

    /// Lowers the score of `other`. A GPU's quotient may be 2.5 ulp off, and its exp(x) 3 + 2|x| ulp.
    bool stays(Detection& other, const Detection& picked) {
        const double overlap =
            intersection_over_union(box_at(boxes_, other.label, other.row), box_at(boxes_, picked.label, picked.row));
        const bool too_close = overlap > info_.nms();
        if (overlap != info_.nms() && std::abs(overlap - info_.nms()) <= 2 * unit_roundoff * overlap) doubt(other);
        if (!info_.soft_nms_enabled()) return !too_close;

        Expected weight{1};
        const double power = overlap * overlap / info_.soft_nms_sigma();
        if (info_.soft_nms_method() != NMSType::GAUSSIAN) {
            if (too_close)
                weight =
                    info_.soft_nms_method() == NMSType::LINEAR ? Expected{1 - overlap, 7 * unit_roundoff} : Expected{0};
        } else if (overlap > 0) {
            weight = {std::exp(-power), std::exp(-power) * (8 + 18 * power) * unit_roundoff};
        }
        const Expected before = other.score, least{info_.soft_nms_min_score_thres()};
        other.score = {before.value * weight.value,
                       before.bound * weight.value + std::abs(before.value) * weight.bound};
        if (may_swap(other.score, least)) doubt(other);
        return std::min(before.value, other.score.value) >= least.value;
    }

    const Array& boxes_;
    BoxNMSLimitInfo info_;
    size_t limit_;
    std::vector<Detection> picks_;
    std::optional<double> doubtful_;
};

} // namespace

Oracle bounding_box_transform(const Array& boxes, const Array& deltas, const BoundingBoxTransformInfo& info) {
    return [&boxes, &deltas, info](const Index& i) {
        const size_t axis = i[0] % 2, first = i[0] / 4 * 4, row = i[1];
        const bool is_end = i[0] % 4 >= 2;
        const double scale = info.scale(), low = boxes.at({axis, row}) / scale,
                     high = boxes.at({2 + axis, row}) / scale;
        const double shift = deltas.at({first + axis, row}) / info.weights()[axis];
        const double power =
            std::min(deltas.at({first + 2 + axis, row}) / info.weights()[2 + axis], double{info.bbox_xform_clip()});
        const double size = high - low + 1, centre = low + size / 2 + shift * size, reach = size * std::exp(power) / 2;
        const double corner = is_end ? centre + reach - (info.correct_transform_coords() ? 1 : 0) : centre - reach;

        // The size may cancel, so its three roundings count against the coordinates. exp(x) may be 3 + 2|x| ulp off.
        const double error = unit_roundoff * (std::abs(low) + std::abs(high) + 1) *
                             (8 + 9 * std::abs(shift) + std::exp(power) * (8 + 4 * std::abs(power)));
        if (!(error < 1e20)) return Expected::anything();
        const double last =
            std::round(static_cast<float>((axis == 0 ? info.img_width() : info.img_height()) / scale)) - 1;
        const auto finished = [&](double value) {
            return std::clamp(value, 0.0, last) * (info.apply_scale() ? scale : 1);
        };
        const double value = finished(corner);
        return stored_in(deltas.type(),
                         {value, std::max(finished(corner + error) - value, value - finished(corner - error))});
    };
}

std::optional<std::vector<Detection>> suppress_boxes(const Array& scores, const Array& boxes, const Array* splits,
                                                     const BoxNMSLimitInfo& info) {
    const size_t classes = scores.shape()[0], rows = scores.shape()[1];
    std::vector<Detection> result;
    for (size_t image = 0, begin = 0; image < (splits ? splits->size() : 1); ++image) {
        const size_t end = splits ? std::min(rows, begin + static_cast<size_t>(std::max((*splits)[image], 0.0))) : rows;
        Suppressor suppressor(boxes, info);
        for (size_t label = classes == 1 ? 0 : 1; label < classes; ++label) {
            std::vector<Detection> candidates;
            for (size_t row = begin; row < end; ++row)
                if (scores.at({label, row}) > info.score_thresh() &&
                    (!info.suppress_size() || has_wanted_size(box_at(boxes, label, row), info)))
                    candidates.push_back({image, label, row, {scores.at({label, row})}});
            suppressor.add_class(candidates);
        }
        const auto best = suppressor.best();
        if (!best) return std::nullopt;
        result.insert(result.end(), best->begin(), best->end());
        begin = end;
    }
    return result;
}

} // namespace arm_compute::reference
