// The detection kernels, compiled once per instruction set.
#include "cpu/activation-inl.h"
#include "cpu/real-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {
namespace {

template <class T>
T* row_of(const ITensor& matrix, size_t row) {
    return reinterpret_cast<T*>(first_element(matrix) + row * matrix.info()->strides_in_bytes()[1]);
}

/// Two vectors of boxes or deltas become one of their first pairs and one of their second pairs, and back again.
HWY_INLINE void swap_pairs(FloatVector& a, FloatVector& b) {
    const hn::Repartition<uint64_t, Floats> pairs;
    const auto first = hn::BitCast(pairs, a), second = hn::BitCast(pairs, b);
    a = hn::BitCast(Floats(), hn::InterleaveLower(pairs, first, second));
    b = hn::BitCast(Floats(), hn::InterleaveUpper(pairs, first, second));
}

template <class T>
class BoxTransformRows {
public:
    explicit BoxTransformRows(const detection::BoxTransform& job)
        : job_(job), width_(job.deltas->info()->dimension(0)) {}

    size_t rows() const { return job_.deltas->info()->dimension(1); }
    double nanoseconds() const { return 3 * nanoseconds_to_move(2 * rows() * width_ * sizeof(float)); }
    size_t scratch_bytes() const { return 0; }

    /// Repeats each box for its classes in a buffer, so that short rows can be taken as one long one.
    void run(Range rows, uint8_t* /*scratch*/) const {
        const bool dense =
            stride_of(*job_.deltas->info(), 1) == width_ && stride_of(*job_.predicted->info(), 1) == width_;
        const size_t together = dense ? rows.size() : 1, box_stride = stride_of(*job_.boxes->info(), 1);
        const hn::FixedTag<T, 4> quad;
        HWY_ALIGN T boxes[chunk];
        for (size_t row = rows.begin; row < rows.end; row += together) {
            const T *box = row_of<T>(*job_.boxes, row), *const deltas = row_of<T>(*job_.deltas, row);
            T* const predicted = row_of<T>(*job_.predicted, row);
            if (width_ == 4 && box_stride == 4) {
                transform(job_, box, deltas, predicted, together * width_);
                continue;
            }
            for (size_t done = 0, row_end = width_; done < together * width_; done += chunk) {
                const size_t count = std::min(chunk, together * width_ - done);
                for (size_t i = 0; i < count;) {
                    if (done + i == row_end) {
                        row_end += width_;
                        box += box_stride;
                    }
                    const auto corners = hn::LoadU(quad, box);
                    for (const size_t end = std::min(count, row_end - done); i < end; i += 4)
                        hn::Store(corners, quad, boxes + i);
                }
                transform(job_, boxes, deltas + done, predicted + done, count);
            }
        }
    }

private:
    static constexpr size_t chunk = 1024;

    /// `job` is a copy, so that the compiler knows that no store changes it.
    static void transform(const detection::BoxTransform job, const T* boxes, const T* deltas, T* predicted,
                          size_t count) {
        const Floats d;
        const auto pair = [](float x, float y) HWY_ATTR { return hn::Dup128VecFromValues(Floats(), x, y, x, y); };
        const auto [wx, wy, ww, wh] = job.inverse_weights;
        const FloatVector one = hn::Set(d, 1.0F), half = hn::Set(d, 0.5F), inverse = hn::Set(d, job.inverse_scale);
        const FloatVector shift_weights = pair(wx, wy), growth_weights = pair(ww, wh),
                          last = pair(job.last_x, job.last_y);
        const auto finished = [&](FloatVector v) HWY_ATTR {
            return hn::Mul(clamp_keeping_nan(v, hn::Zero(d), last), hn::Set(d, job.final_scale));
        };
        const auto step = [&](size_t i, size_t first_count, size_t second_count) HWY_ATTR {
            const size_t next = second_count > 0 ? i + float_lanes : i;
            FloatVector low = Real<T>().load(boxes + i, first_count), high = Real<T>().load(boxes + next, second_count);
            FloatVector shift = Real<T>().load(deltas + i, first_count),
                        growth = Real<T>().load(deltas + next, second_count);
            swap_pairs(low, high);
            swap_pairs(shift, growth);
            const FloatVector size = hn::MulAdd(hn::Sub(high, low), inverse, one);
            const FloatVector centre = hn::MulAdd(hn::MulAdd(shift, shift_weights, half), size, hn::Mul(low, inverse));
            growth = clamp_keeping_nan(hn::Mul(growth, growth_weights), hn::Set(d, -INFINITY), hn::Set(d, job.clip));
            const FloatVector shrink = exp_of_negative<0>(hn::Neg(hn::Abs(growth)));
            const FloatVector reach =
                hn::Mul(hn::Mul(half, size), hn::IfThenElse(hn::Gt(growth, hn::Zero(d)), hn::Div(one, shrink), shrink));
            low = finished(hn::Sub(centre, reach));
            high = finished(hn::Sub(hn::Add(centre, reach), hn::Set(d, job.end_offset)));
            swap_pairs(low, high);
            Real<T>().store(low, predicted + i, first_count);
            Real<T>().store(high, predicted + next, second_count);
        };
        size_t i = 0;
        for (; i + 2 * float_lanes <= count; i += 2 * float_lanes) step(i, float_lanes, float_lanes);
        if (const size_t first = std::min(count - i, float_lanes); first > 0) step(i, first, count - i - first);
    }

    detection::BoxTransform job_;
    size_t width_;
};

/// The score of a candidate that has been picked or dropped.
constexpr float gone = -INFINITY;

/// Where the first of the largest is, among `count` scores that `gone` pads to whole vectors.
size_t place_of_best(const float* scores, size_t count) {
    const Floats d;
    FloatVector best = hn::LoadU(d, scores);
    for (size_t i = float_lanes; i < count; i += float_lanes) best = hn::Max(best, hn::LoadU(d, scores + i));
    best = hn::MaxOfLanes(d, best);
    for (size_t i = 0;; i += float_lanes)
        if (const intptr_t lane = hn::FindFirstTrue(d, hn::Eq(hn::LoadU(d, scores + i), best)); lane >= 0)
            return i + static_cast<size_t>(lane);
}

/// The candidates of one class of one image, in the order of their rows, and those picked so far.
struct CandidateList {
    enum Plane { Score, X1, Y1, X2, Y2, Row, PickedScore, PickedRow, Planes };
    float* operator[](Plane plane) const { return memory + plane * capacity; }

    void add(float score, const std::array<float, 4>& box, size_t row) {
        const std::array values{score, box[0], box[1], box[2], box[3], static_cast<float>(row)};
        for (size_t plane = 0; plane < values.size(); ++plane) memory[plane * capacity + count] = values[plane];
        ++count;
    }
    void close() const {
        hn::StoreU(hn::Set(Floats(), gone), Floats(), memory + count);
        for (size_t plane = X1; plane <= Y2 && count > 0; ++plane)
            hn::StoreU(hn::Zero(Floats()), Floats(), memory + plane * capacity + count);
    }
    /// The score that pick() would give.
    float next_score() { return memory[best = place_of_best(memory, count)]; }

    void pick(const BoxNMSLimitInfo info) {
        const CandidateList list = *this;
        list[PickedScore][picked] = list[Score][best];
        list[PickedRow][picked++] = list[Row][best];
        const Floats d;
        const FloatVector x1 = hn::Set(d, list[X1][best]), y1 = hn::Set(d, list[Y1][best]),
                          x2 = hn::Set(d, list[X2][best]), y2 = hn::Set(d, list[Y2][best]);
        const FloatVector zero = hn::Zero(d), one = hn::Set(d, 1.0F), dropped = hn::Set(d, gone);
        const auto area = [&](FloatVector left, FloatVector top, FloatVector right, FloatVector bottom) HWY_ATTR {
            return hn::Mul(hn::Max(hn::Add(hn::Sub(right, left), one), zero),
                           hn::Max(hn::Add(hn::Sub(bottom, top), one), zero));
        };
        const FloatVector picked_area = area(x1, y1, x2, y2);
        for (size_t i = 0; i < list.count; i += float_lanes) {
            const FloatVector left = hn::LoadU(d, list[X1] + i), top = hn::LoadU(d, list[Y1] + i),
                              right = hn::LoadU(d, list[X2] + i), bottom = hn::LoadU(d, list[Y2] + i);
            const FloatVector shared =
                area(hn::Max(left, x1), hn::Max(top, y1), hn::Min(right, x2), hn::Min(bottom, y2));
            const FloatVector either = hn::Sub(hn::Add(picked_area, area(left, top, right, bottom)), shared);
            const FloatVector overlap = hn::IfThenElseZero(hn::Gt(shared, zero), hn::Div(shared, either));
            const auto too_close = hn::Gt(overlap, hn::Set(d, info.nms()));
            const FloatVector score = hn::LoadU(d, list[Score] + i);
            if (!info.soft_nms_enabled()) {
                hn::StoreU(hn::IfThenElse(too_close, dropped, score), d, list[Score] + i);
                continue;
            }
            const NMSType method = info.soft_nms_method();
            const FloatVector weight =
                method == NMSType::GAUSSIAN
                    ? exp_of_negative<0>(hn::Mul(hn::Mul(overlap, overlap), hn::Set(d, -1 / info.soft_nms_sigma())))
                    : hn::IfThenElse(too_close, method == NMSType::LINEAR ? hn::Sub(one, overlap) : zero, one);
            const FloatVector weighed = hn::Mul(score, weight), least = hn::Set(d, info.soft_nms_min_score_thres());
            hn::StoreU(hn::IfThenElse(hn::And(hn::Ge(weighed, least), hn::Ge(score, least)), weighed, dropped), d,
                       list[Score] + i);
        }
        list[Score][best] = gone;
    }

    float* memory = nullptr;
    size_t capacity = 0, count = 0, picked = 0, best = 0;
};

/// Picks from whichever class has the best candidate left, so that the work ends as soon as an image has its limit.
template <class T>
class SuppressionPlan final : public Plan {
public:
    SuppressionPlan(const detection::Suppression& job, PlanSteps& steps)
        : job_(job), classes_(job.classes()), padded_classes_(round_up(classes_, float_lanes)),
          memory_(*steps.scratch({size_t{CandidateList::Planes}, classes_, job.rows() + job.images() * float_lanes},
                                 DataType::F32)),
          lists_(job.images() * classes_), next_scores_(job.images() * padded_classes_, gone),
          starts_(job.images() + 1) {}

    void run() override {
        const size_t images = job_.images(), rows = job_.rows();
        for (size_t image = 0; image < images; ++image) {
            const auto left = static_cast<float>(rows - starts_[image]);
            const float given = job_.splits ? value_of(first_element<T>(*job_.splits)[image]) : left;
            starts_[image + 1] = starts_[image] + (given >= 1 ? static_cast<size_t>(std::min(given, left)) : 0);
        }
        const auto nanoseconds = static_cast<double>(rows * classes_ + images * std::min(job_.limit(), rows) * 200) / 4;
        parallel_for(job_.name, images, std::min(images, threads_for(nanoseconds)), [&](size_t image, size_t) HWY_ATTR {
            gather_candidates(image);
            pick_best(image);
        });
        write_results();
    }

private:
    static float value_of(T element) { return hwy::ConvertScalarTo<float>(element); }
    static T element_of(float value) { return hwy::ConvertScalarTo<T>(value); }

    bool has_wanted_size(const std::array<float, 4>& box) const {
        const BoxNMSLimitInfo& info = job_.info;
        const float width = box[2] - box[0] + 1, height = box[3] - box[1] + 1;
        return width >= info.min_size() && height >= info.min_size() && box[0] + width / 2 < info.im_width() &&
               box[1] + height / 2 < info.im_height();
    }

    void gather_candidates(size_t image) {
        const size_t begin = starts_[image], end = starts_[image + 1], capacity = end - begin + float_lanes;
        CandidateList* const lists = &lists_[image * classes_];
        float* const memory =
            first_element<float>(memory_) + (begin + image * float_lanes) * classes_ * CandidateList::Planes;
        for (size_t c = 0; c < classes_; ++c) lists[c] = {memory + c * capacity * CandidateList::Planes, capacity};

        const Floats d;
        const FloatVector threshold = hn::Set(d, job_.info.score_thresh());
        const T *const all_scores = first_element<T>(*job_.scores), *const all_boxes = first_element<T>(*job_.boxes);
        const size_t score_stride = stride_of(*job_.scores->info(), 1), box_stride = stride_of(*job_.boxes->info(), 1);
        const size_t first_class = job_.first_class();
        for (size_t row = begin; row < end; ++row) {
            const T* const scores = all_scores + row * score_stride;
            for (size_t first = first_class; first < classes_; first += float_lanes) {
                const size_t count = std::min(classes_ - first, float_lanes);
                const auto passes =
                    hn::And(hn::Gt(Real<T>().load(scores + first, count), threshold), hn::FirstN(d, count));
                for (uint64_t lanes = hn::BitsFromMask(d, passes); lanes != 0; lanes &= lanes - 1) {
                    const size_t c = first + static_cast<size_t>(std::countr_zero(lanes));
                    const T* const at = all_boxes + row * box_stride + 4 * c;
                    const std::array box{value_of(at[0]), value_of(at[1]), value_of(at[2]), value_of(at[3])};
                    if (!job_.info.suppress_size() || has_wanted_size(box)) lists[c].add(value_of(scores[c]), box, row);
                }
            }
        }
    }

    void pick_best(size_t image) {
        CandidateList* const lists = &lists_[image * classes_];
        float* const next_scores = &next_scores_[image * padded_classes_];
        for (size_t c = 0; c < classes_; ++c) {
            lists[c].close();
            next_scores[c] = lists[c].next_score();
        }
        for (size_t left = job_.limit(); left > 0; --left) {
            const size_t c = place_of_best(next_scores, classes_);
            if (next_scores[c] == gone) return;
            lists[c].pick(job_.info);
            next_scores[c] = lists[c].next_score();
        }
    }

    void write_results() const {
        T *const scores = first_element<T>(*job_.scores_out), *const classes = first_element<T>(*job_.classes_out),
                 *const keeps = job_.keeps ? first_element<T>(*job_.keeps) : nullptr,
                 *const boxes = first_element<T>(*job_.boxes_out);
        const size_t room = job_.room(), box_stride = stride_of(*job_.boxes_out->info(), 1);
        size_t written = 0;
        const auto write = [&](float score, size_t c, float row, const T* box) HWY_ATTR {
            scores[written] = element_of(score);
            classes[written] = element_of(static_cast<float>(c));
            if (keeps) keeps[written] = element_of(row);
            // GCC 12 turns a strided std::copy_n of four floats into aligned stores.
            const hn::FixedTag<T, 4> corners;
            hn::StoreU(hn::LoadU(corners, box), corners, boxes + written++ * box_stride);
        };
        for (size_t image = 0; image < job_.images(); ++image) {
            size_t found = 0;
            for (size_t c = 0; c < classes_; ++c) {
                const CandidateList& list = lists_[image * classes_ + c];
                for (size_t i = 0; i < list.picked && written < room; ++i) {
                    const float row = list[CandidateList::PickedRow][i];
                    write(list[CandidateList::PickedScore][i], c, row,
                          row_of<T>(*job_.boxes, static_cast<size_t>(row)) + 4 * c);
                }
                found += list.picked;
                if (job_.keeps_size)
                    first_element<uint32_t>(*job_.keeps_size)[image * classes_ + c] =
                        static_cast<uint32_t>(list.picked);
            }
            if (job_.splits_out) first_element<T>(*job_.splits_out)[image] = element_of(static_cast<float>(found));
        }
        const std::array<T, 4> no_box{};
        for (size_t left = room - written; left > 0; --left) write(0, 0, 0, no_box.data());
    }

    detection::Suppression job_;
    size_t classes_, padded_classes_;
    const ITensor& memory_;
    std::vector<CandidateList> lists_;
    std::vector<float> next_scores_; ///< By image and class.
    std::vector<size_t> starts_;     ///< Each image's first row.
};

} // namespace

inline PlanPtr plan_box_transform(const detection::BoxTransform& job) {
    return job.boxes->info()->data_type() == DataType::F16 ? plan_rows<BoxTransformRows<hwy::float16_t>>(job.name, job)
                                                           : plan_rows<BoxTransformRows<float>>(job.name, job);
}

inline PlanPtr plan_box_suppression(const detection::Suppression& job) {
    PlanSteps steps(Backend::NEON);
    if (job.scores->info()->data_type() == DataType::F16)
        steps.add(std::make_unique<SuppressionPlan<hwy::float16_t>>(job, steps));
    else
        steps.add(std::make_unique<SuppressionPlan<float>>(job, steps));
    return steps.finish();
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
