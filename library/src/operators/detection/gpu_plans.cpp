#include "core/sizes.h"
#include "gpu/kernel.h"
#include "gpu/pointwise.h"
#include "operators/detection/jobs.h"
#include "operators/movement/copy.h"
#include "runtime/plan_steps.h"

namespace arm_compute::detection {
namespace {

/// The steps of a suppression. All that they pass on is in one tensor of words, which box_lists.kernel describes.
class SuppressionSteps {
public:
    explicit SuppressionSteps(const Suppression& job)
        : job_(job), steps_(job.scores->backend()), lists_(job.images() * job.classes()),
          lists_at_(3 * job.classes() * job.rows()), results_at_(lists_at_ + 3 * lists_),
          work_(*steps_.scratch(results_at_ + 7 * job.room() + job.images(), DataType::S32)) {}

    PlanPtr plan() {
        add_picking();
        add_for_each_list(kernel("box_ranking.kernel").argument("limit", job_.limit()));

        const size_t room = job_.room();
        steps_.add(movement::plan_copies(job_.name,
                                         {{.to = &work_, .axes = {{7 * room, 4, 4}}, .to_offset = 4 * results_at_}}));
        add_for_each_list(kernel("box_results.kernel")
                              .input("boxes", *job_.boxes, false)
                              .argument("box_stride", stride_of(*job_.boxes->info(), 1))
                              .argument("results_at", results_at_)
                              .argument("room", room));
        size_t at = results_at_;
        for (ITensor* const output : {job_.scores_out, job_.classes_out, job_.keeps})
            add_output(output, std::exchange(at, at + room));
        add_output(job_.boxes_out, at);
        add_output(job_.splits_out, at + 4 * room);
        add_output(job_.keeps_size, lists_at_ + 2 * lists_);
        return steps_.finish();
    }

private:
    gpu::Kernel kernel(std::string_view file) const {
        gpu::Kernel result(steps_.backend(), job_.name, {"box_lists.kernel", file});
        return result.output("work", work_, false)
            .argument("classes", job_.classes())
            .argument("rows", job_.rows())
            .argument("lists", lists_);
    }

    void add_for_each_list(gpu::Kernel kernel) {
        if (kernel.group_size() == 0) kernel.build();
        steps_.add(gpu::plan_groups(std::move(kernel), [lists = lists_](size_t) { return lists; }));
    }

    void add_picking() {
        const BoxNMSLimitInfo& info = job_.info;
        gpu::Kernel picking = kernel("box_picking.kernel");
        picking.input("scores", *job_.scores, false)
            .input("boxes", *job_.boxes, false)
            .input("splits", job_.splits ? *job_.splits : *job_.scores, false)
            .argument("has_splits", size_t{job_.splits != nullptr})
            .argument("score_stride", stride_of(*job_.scores->info(), 1))
            .argument("box_stride", stride_of(*job_.boxes->info(), 1))
            .argument("first_class", job_.first_class())
            .argument("threshold", info.score_thresh())
            .argument("nms", info.nms())
            .argument("method", info.soft_nms_enabled() ? static_cast<int>(info.soft_nms_method()) : -1)
            .argument("inverse_sigma", 1 / info.soft_nms_sigma())
            .argument("least_score", info.soft_nms_min_score_thres())
            .argument("checks_size", size_t{info.suppress_size()})
            .argument("least_size", info.min_size())
            .argument("image_width", info.im_width())
            .argument("image_height", info.im_height())
            .argument("first_pick", 0)
            .argument("last_pick", 0)
            .build();
        // Each launch stays well within the loop iterations that llvmpipe allows.
        const size_t picks = std::min(job_.limit(), job_.rows()),
                     each = std::max<size_t>(32768 / (job_.rows() / picking.group_size() + 16), 1);
        for (size_t first = 0; first < picks; first += each)
            add_for_each_list(
                picking.argument("first_pick", first).argument("last_pick", std::min(first + each, picks) - 1));
    }

    void add_output(ITensor* output, size_t at) {
        if (!output) return;
        const TensorShape& shape = output->info()->tensor_shape();
        const bool is_half = output->info()->data_type() == DataType::F16;
        TensorInfo words(shape, 1, DataType::F32);
        words.init(shape, 1, DataType::F32, Strides(words.strides_in_bytes()), 4 * at, work_.info()->total_size());
        const ITensor& source = steps_.view(work_, words);
        steps_.add(is_half ? gpu::plan_formula(job_.name, {{&source}, output}, {"x0"})
                           : plan_permute(source, *output, {}, job_.name));
    }

    const Suppression& job_;
    PlanSteps steps_;
    size_t lists_, lists_at_, results_at_;
    ITensor& work_;
};

} // namespace

PlanPtr plan_on_gpu(const BoxTransform& job) {
    const TensorInfo &boxes = *job.boxes->info(), &deltas = *job.deltas->info(), &predicted = *job.predicted->info();
    const bool aligned =
        gpu::has_aligned_rows(boxes) && gpu::has_aligned_rows(deltas) && gpu::has_aligned_rows(predicted);
    const size_t count = deltas.tensor_shape().total_size() / 4;
    gpu::Kernel kernel(job.boxes->backend(), job.name, {"box_transform.kernel"});
    kernel.input("boxes", *job.boxes, aligned)
        .input("deltas", *job.deltas, aligned)
        .output("predicted", *job.predicted, aligned)
        .argument("box_stride", stride_of(boxes, 1))
        .argument("delta_stride", stride_of(deltas, 1))
        .argument("predicted_stride", stride_of(predicted, 1))
        .argument("classes", deltas.dimension(0) / 4)
        .argument("count", count)
        .argument("inverse_scale", job.inverse_scale)
        .argument("clip", job.clip)
        .argument("end_offset", job.end_offset)
        .argument("last_x", job.last_x)
        .argument("last_y", job.last_y)
        .argument("final_scale", job.final_scale);
    for (size_t i = 0; i < 4; ++i) kernel.argument("inverse_weight" + std::to_string(i), job.inverse_weights[i]);
    return gpu::plan_launch(std::move(kernel), count);
}

PlanPtr plan_on_gpu(const Suppression& job) {
    return SuppressionSteps(job).plan();
}

} // namespace arm_compute::detection
