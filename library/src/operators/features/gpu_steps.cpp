#include "operators/features/gpu_steps.h"

#include "arm_compute/runtime/Devices.h"

#include <cstring>

namespace arm_compute::features {
namespace {

/// The two launches of list_picks.kernel.
class Listing final : public Plan {
public:
    Listing(GpuSteps& steps, const Picks& picks, const char* record, const ITensor& list, size_t capacity,
            const DetectionWindow& pattern = {}, bool append = false)
        : kernel_(steps.kernel("ListPicks", {"list_picks.kernel"})) {
        constexpr size_t span = 16, smallest_group = 16;
        const size_t spans_per_row = std::max<size_t>(divide_up(picks.area.x.end, span), 1);
        const size_t spans = spans_per_row * std::max<size_t>(picks.area.y.end, 1);
        const ITensor& marks =
            steps.scratch({TensorShape(spans + 1 + divide_up(spans, smallest_group)), 1, DataType::S32});
        bind_area(kernel_, picks.area)
            .input("scores", *picks.scores, true)
            .output("marks", marks, false)
            .output("list", list, false)
            .define("SPAN", span)
            .define(record, 1)
            .argument("scores_stride", stride_of(*picks.scores->info(), 1))
            .argument("spans_per_row", spans_per_row)
            .argument("spans", spans)
            .argument("threshold", picks.threshold)
            .argument("suppress", size_t{picks.suppress})
            .argument("spacing_x", picks.spacing.width)
            .argument("spacing_y", picks.spacing.height)
            .argument("capacity", capacity)
            .argument("count_index", list.info()->dimension(0) - 1)
            .argument("append", size_t{append})
            .argument("window_size", static_cast<int>(pattern.width | uint32_t{pattern.height} << 16))
            .argument("window_class", size_t{pattern.idx_class})
            .argument("writing", 0)
            .build();
        groups_ = divide_up(spans, kernel_.group_size());
    }

    void run() override {
        for (const int writing : {0, 1}) kernel_.argument("writing", writing).launch(groups_);
    }

private:
    gpu::Kernel kernel_;
    size_t groups_;
};

/// Mapping moves a whole buffer, so a list with room for every candidate is used only when a short one overflows.
class Delivery final : public Plan {
public:
    Delivery(GpuSteps& steps, const Picks& picks, size_t most, CandidateSink sink) : sink_(std::move(sink)) {
        const size_t usual = std::max<size_t>(most / 32, 64);
        for (const size_t capacity : {std::min(usual, most), most}) {
            ITensor& list = steps.kept(ArrayBase::storage_info(capacity, sizeof(Candidate)));
            attempts_.push_back(
                {&list, capacity, std::make_unique<Listing>(steps, picks, "CANDIDATES", list, capacity)});
            if (capacity == most) break;
        }
        candidates_ = reserve_candidates(most);
    }

    void run() override {
        for (const auto& [list, capacity, listing] : attempts_) {
            listing->run();
            const Mapped mapped(*list);
            const size_t count = first_element<uint32_t>(*list)[list->info()->dimension(0) - 1];
            if (count > capacity) continue;
            std::copy_n(first_element<Candidate>(*list), count, candidates_.get()); // Mapped memory may be uncached.
            return sink_({candidates_.get(), count});
        }
    }

private:
    struct Attempt {
        ITensor* list;
        size_t capacity;
        PlanPtr listing;
    };
    std::vector<Attempt> attempts_;
    CandidateSink sink_;
    std::shared_ptr<Candidate[]> candidates_;
};

} // namespace

ITensor& GpuSteps::framed_image(size_t width, size_t height, DataType type) {
    TensorInfo info(TensorShape(round_up(width, 4), height), 1, type);
    info.extend_padding(PaddingSize(1, 4));
    ITensor& image = kept(info);
    const Mapped mapped(image);
    std::memset(image.buffer(), 0, info.total_size());
    return image;
}

void GpuSteps::launch_groups(gpu::Kernel kernel, size_t groups) {
    add(gpu::plan_groups(std::move(kernel), [=](size_t) { return groups; }));
}

gpu::Kernel& bind_source(gpu::Kernel& kernel, const BorderedImage& image) {
    // Aligned loads need a second program, which a small image is not worth.
    const bool aligned = image.width() * image.height() > (1 << 16) && gpu::has_aligned_rows(*image.tensor->info());
    return kernel.input("source", *image.tensor, aligned)
        .argument("width", image.width())
        .argument("height", image.height())
        .argument("source_stride", broadcast_stride_of(*image.tensor->info(), 1))
        .argument("constant_border", size_t{image.has_constant_border()})
        .argument("border_value", size_t{image.border_value});
}

gpu::Kernel& bind_area(gpu::Kernel& kernel, const Area& area) {
    return kernel.argument("area_left", area.x.begin)
        .argument("area_right", area.x.end)
        .argument("area_top", area.y.begin)
        .argument("area_bottom", area.y.end);
}

void list_fast_corners(GpuSteps& steps, const Picks& picks, IKeyPointArray& corners) {
    steps.add(std::make_unique<Listing>(steps, picks, "FAST_CORNERS", *corners.storage(), corners.max_num_values()));
}

void list_windows(GpuSteps& steps, const Picks& picks, IDetectionWindowArray& windows, const DetectionWindow& pattern,
                  bool append) {
    steps.add(std::make_unique<Listing>(steps, picks, "WINDOWS", *windows.storage(), windows.max_num_values(), pattern,
                                        append));
}

void deliver_candidates(GpuSteps& steps, const Picks& picks, size_t most, CandidateSink sink) {
    steps.add(std::make_unique<Delivery>(steps, picks, most, std::move(sink)));
}

} // namespace arm_compute::features
