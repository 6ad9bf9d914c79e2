// HOG's linear detector on the CPU.
HWY_BEFORE_NAMESPACE();
namespace arm_compute::features::HWY_NAMESPACE {

/// Scores a square tile of windows at once. Those side by side share their weights, and those above each other share
/// the descriptor's rows, so each load feeds several multiply-adds.
class DetectorPlan final : public Plan {
public:
    explicit DetectorPlan(const HogDetection& job)
        : job_(job), positions_(job.positions()), step_(job.stride_in_blocks()),
          window_rows_(job.window_blocks().height), channels_(job.descriptor->info()->num_channels()),
          length_(job.window_blocks().width * channels_), pitch_(round_up(length_, float_lanes)),
          weights_(allocate_scratch<float>((window_rows_ + 1) * pitch_)), scores_(positions_.area()),
          passed_(reserve_candidates(positions_.area())), sink_(job.sink()) {}

    void run() override {
        const float* const model = first_element<float>(*job_.weights);
        for (size_t row = 0; row < window_rows_; ++row)
            std::copy_n(model + row * length_, length_, weights_.get() + row * pitch_);
        const size_t threads = cpu::threads_for(static_cast<double>(scores_.size() * window_rows_ * length_) / 100);
        if (!scores_.empty())
            cpu::parallel_for("HOGDetector", divide_up(positions_.height, tile), threads, [&](size_t task, size_t) {
                for (size_t x = 0; x < positions_.width; x += tile)
                    score_tile(x, task * tile, model[window_rows_ * length_]);
            });
        size_t count = 0;
        for (size_t y = 0; y < positions_.height; ++y)
            for (size_t x = 0; x < positions_.width; ++x)
                if (const float score = scores_[y * positions_.width + x]; score > job_.threshold)
                    passed_.get()[count++] = {static_cast<int32_t>(x * job_.stride.width),
                                              static_cast<int32_t>(y * job_.stride.height), score};
        sink_({passed_.get(), count});
    }

private:
    static constexpr size_t tile = HWY_TARGET == HWY_AVX3 || HWY_ARCH_ARM_A64 ? 4 : 3; // By the number of registers.

    void score_tile(size_t left, size_t top, float bias) {
        const Floats d;
        const size_t across = std::min(tile, positions_.width - left), down = std::min(tile, positions_.height - top),
                     length = length_;
        FloatVector sums[tile * tile];
        ARM_COMPUTE_UNROLL
        for (FloatVector& sum : sums) sum = hn::Zero(d);
        for (size_t row = 0; row < (down - 1) * step_.height + window_rows_; ++row) {
            const float* const descriptor = row_of<float>(*job_.descriptor, top * step_.height + row);
            const float *blocks[tile], *weights[tile];
            for (size_t i = 0; i < tile; ++i) {
                blocks[i] = descriptor + (left + std::min(i, across - 1)) * step_.width * channels_;
                weights[i] =
                    weights_.get() + std::min(row - i * step_.height, window_rows_) * pitch_; // Wraps above a window.
            }
            const auto accumulate = [&](size_t at, const auto& load) HWY_ATTR {
                FloatVector values[tile];
                ARM_COMPUTE_UNROLL
                for (size_t x = 0; x < tile; ++x) values[x] = load(blocks[x] + at);
                ARM_COMPUTE_UNROLL
                for (size_t y = 0; y < tile; ++y) {
                    const FloatVector weight = hn::Load(d, weights[y] + at);
                    ARM_COMPUTE_UNROLL
                    for (size_t x = 0; x < tile; ++x)
                        sums[y * tile + x] = hn::MulAdd(values[x], weight, sums[y * tile + x]);
                }
            };
            size_t at = 0;
            for (; at + float_lanes <= length; at += float_lanes)
                accumulate(at, [&](const float* from) HWY_ATTR { return hn::LoadU(d, from); });
            if (at < length)
                accumulate(at, [&](const float* from) HWY_ATTR { return hn::LoadN(d, from, length - at); });
        }
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < tile * tile; ++i)
            if (i % tile < across && i / tile < down)
                scores_[(top + i / tile) * positions_.width + left + i % tile] = hn::ReduceSum(d, sums[i]) + bias;
    }

    HogDetection job_;
    Size2D positions_, step_;
    size_t window_rows_, channels_, length_, pitch_; ///< `length_` is the values in one row of a window.
    std::shared_ptr<float> weights_;                 ///< Aligned rows, and then one of zeros for rows outside a window.
    std::vector<float> scores_;
    std::shared_ptr<Candidate[]> passed_;
    CandidateSink sink_;
};

inline PlanPtr plan_hog_detection(const HogDetection& job) {
    return std::make_unique<DetectorPlan>(job);
}

} // namespace arm_compute::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
