// HOG's gradients and descriptors on the CPU, a row of pixels at a time.
HWY_BEFORE_NAMESPACE();
namespace arm_compute::features::HWY_NAMESPACE {

/// Calls use(x, magnitude, phase) for each vector of row y.
template <class Use>
HWY_INLINE void polar_row(const GradientRows<1>& gradients, size_t y, PhaseType type, const Use& use) {
    gradients.row(static_cast<ptrdiff_t>(y), [&](size_t x, GradientVector gx, GradientVector gy) HWY_ATTR {
        use(x, l2_magnitude(gx, gy), type == PhaseType::SIGNED ? signed_phase(gx, gy) : unsigned_phase(gx, gy));
    });
}

class GradientWriter {
public:
    explicit GradientWriter(const HogGradient& job) : job_(job), gradients_(job.image) {}

    HWY_FLATTEN void run(Range rows) {
        gradients_.locate();
        const hn::Rebind<uint8_t, Gradients> bytes;
        for (size_t y = rows.begin; y < rows.end; ++y)
            polar_row(gradients_, y, job_.phase_type,
                      [=, magnitudes = row_of<int16_t>(*job_.magnitude, y), phases = row_of<uint8_t>(*job_.phase, y),
                       width = job_.image.width()](size_t x, GradientVector magnitude, GradientVector phase) HWY_ATTR {
                          store_first(magnitude, Gradients(), magnitudes + x, width - x);
                          store_first(hn::DemoteTo(bytes, phase), bytes, phases + x, width - x);
                      });
    }

private:
    HogGradient job_;
    GradientRows<1> gradients_;
};

/// A cell's bins are the lanes of a vector, so a pixel votes with one multiply-add and no scattered store.
class DescriptorWriter {
public:
    explicit DescriptorWriter(const HogDescriptor& job)
        : job_(job), bins_(job.hog.num_bins()), cell_size_(round_up(bins_, float_lanes)),
          block_(job.hog.num_cells_per_block()), stride_(job.hog.num_cells_per_block_stride()),
          row_size_(job.cells().width * cell_size_), gradients_(job.image), magnitudes_(job.image.width()),
          votes_at_(job.image.width()), votes_(allocate_scratch<float>(256 * cell_size_)),
          cells_(allocate_scratch<float>(row_size_ * block_.height)), parts_(block_.area() * cell_size_ / float_lanes) {
        const size_t whole = 2 * job.period();
        for (size_t phase = 0; phase < 256; ++phase) {
            const size_t position = 2 * phase * bins_ + job.period(), bin = position / whole;
            float* const vote = votes_.get() + phase * cell_size_;
            vote[bin % bins_] += static_cast<float>(whole - position % whole) / static_cast<float>(whole);
            vote[(bin + 1) % bins_] += static_cast<float>(position % whole) / static_cast<float>(whole);
        }
    }

    void run(Range block_rows) {
        gradients_.locate();
        for (size_t y = block_rows.begin, summed = 0; y < block_rows.end; ++y) {
            const size_t top = y * stride_.height;
            for (summed = std::max(summed, top); summed < top + block_.height; ++summed) sum_cells(summed);
            write_blocks(top, row_of<float>(*job_.output, y));
        }
    }

private:
    /// One vector of a block's values.
    struct Part {
        const float* in_first_block;
        size_t channel;
    };

    float* cell_row(size_t y) const { return cells_.get() + y % block_.height * row_size_; }

    HWY_FLATTEN void sum_cells(size_t cell_y) const {
        const Size2D cell = job_.hog.cell_size();
        float* const cells = cell_row(cell_y);
        std::fill_n(cells, row_size_, 0.0F);
        for (size_t y = cell_y * cell.height; y < (cell_y + 1) * cell.height; ++y) {
            polar_row(gradients_, y, job_.hog.phase_type(),
                      [magnitudes = magnitudes_[0], votes_at = votes_at_[0], size = static_cast<uint16_t>(cell_size_)](
                          size_t x, GradientVector magnitude, GradientVector phase) HWY_ATTR {
                          const hn::ScalableTag<int32_t> ints;
                          const hn::ScalableTag<uint16_t> words;
                          hn::Store(hn::ConvertTo(Floats(), hn::PromoteLowerTo(ints, magnitude)), Floats(),
                                    magnitudes + x);
                          hn::Store(hn::ConvertTo(Floats(), hn::PromoteUpperTo(ints, magnitude)), Floats(),
                                    magnitudes + x + float_lanes);
                          hn::Store(hn::Mul(hn::BitCast(words, phase), hn::Set(words, size)), words, votes_at + x);
                      });
            cell.width == 8 ? add_votes(std::integral_constant<size_t, 8>(), cells) : add_votes(cell.width, cells);
        }
    }

    template <class Width>
    HWY_INLINE void add_votes(Width cell_width, float* cells) const {
        const Floats d;
        const size_t cell_size = cell_size_, row_size = row_size_;
        for (size_t bin = 0; bin < cell_size; bin += float_lanes) {
            const float *const votes = votes_.get() + bin, *magnitudes = magnitudes_[0];
            const uint16_t* votes_at = votes_at_[0];
            for (size_t at = bin; at < row_size; at += cell_size, magnitudes += cell_width, votes_at += cell_width) {
                FloatVector sum = hn::Load(d, cells + at);
                for (size_t x = 0; x < cell_width; ++x)
                    sum = hn::MulAdd(hn::Set(d, magnitudes[x]), hn::Load(d, votes + votes_at[x]), sum);
                hn::Store(sum, d, cells + at);
            }
        }
    }

    void write_blocks(size_t top, float* output) {
        auto part = parts_.begin();
        for (size_t cell = 0; cell < block_.area(); ++cell)
            for (size_t bin = 0; bin < bins_; bin += float_lanes)
                *part++ = {cell_row(top + cell / block_.width) + cell % block_.width * cell_size_ + bin,
                           cell * bins_ + bin};

        // A vector of blocks at a time, so that their roots and quotients are one operation each.
        const Floats d;
        const std::span<const Part> parts = parts_;
        const HOGNormType norm = job_.hog.normalization_type();
        const size_t blocks = job_.blocks().width, channels = block_.area() * bins_, pitch = stride_.width * cell_size_;
        const FloatVector clip = hn::Set(d, norm == HOGNormType::L2HYS_NORM ? job_.hog.l2_hyst_threshold() : INFINITY);
        for (size_t first = 0; first < blocks; first += float_lanes) {
            const size_t count = std::min(blocks - first, float_lanes);
            HWY_ALIGN float sums[float_lanes] = {}, before[float_lanes], after[float_lanes];
            const auto raw = [&](size_t i, const Part& of)
                                 HWY_ATTR { return hn::Load(d, of.in_first_block + (first + i) * pitch); };
            const auto clipped = [&](size_t i, const Part& of)
                                     HWY_ATTR { return hn::Min(hn::Mul(raw(i, of), hn::Set(d, before[i])), clip); };
            const auto find_scales = [&](const auto& values, bool squared, float floor, float* scales) HWY_ATTR {
                for (size_t i = 0; i < count; ++i) {
                    FloatVector sum = hn::Zero(d);
                    for (const Part& of : parts)
                        sum = squared ? hn::MulAdd(values(i, of), values(i, of), sum) : hn::Add(values(i, of), sum);
                    sums[i] = hn::ReduceSum(d, sum);
                }
                hn::Store(hn::Div(hn::Set(d, 1), hn::Add(hn::Sqrt(hn::Load(d, sums)), hn::Set(d, floor))), d, scales);
            };
            find_scales(raw, norm != HOGNormType::L1_NORM,
                        HogDescriptor::floor_per_channel * static_cast<float>(channels), before);
            hn::Store(hn::Set(d, 1), d, after);
            if (norm == HOGNormType::L2HYS_NORM) find_scales(clipped, true, HogDescriptor::floor_after_clipping, after);
            for (size_t i = 0; i < count; ++i)
                for (const Part& of : parts) {
                    // A whole vector is quicker, and what follows overwrites its surplus.
                    const size_t at = (first + i) * channels + of.channel;
                    store_first(hn::Mul(clipped(i, of), hn::Set(d, after[i])), d, output + at, blocks * channels - at);
                }
        }
    }

    HogDescriptor job_;
    size_t bins_, cell_size_; ///< The second is rounded up to whole vectors.
    Size2D block_, stride_;   ///< In cells.
    size_t row_size_;
    GradientRows<1> gradients_;
    RowRing<float, 1> magnitudes_;
    RowRing<uint16_t, 1> votes_at_;
    std::shared_ptr<float> votes_; ///< For each phase, every bin's share.
    std::shared_ptr<float> cells_; ///< The last rows of cells, as many as a block has.
    std::vector<Part> parts_;
};

/// Shares `rows` among threads, each with a Writer of its own.
template <class Writer, class Job>
class BandPlan final : public Plan {
public:
    BandPlan(const char* name, const Job& job, size_t rows)
        : name_(name), rows_(rows), writers_(job, nanoseconds_for(job.image, 0.3), rows) {}

    void run() override {
        const size_t threads = writers_.threads();
        cpu::parallel_for(name_, threads, threads,
                          [&](size_t task, size_t thread) { writers_[thread].run(share(rows_, threads, task)); });
    }

private:
    const char* name_;
    size_t rows_;
    Workers<Writer, Job> writers_;
};

inline PlanPtr plan_hog_gradient(const HogGradient& job) {
    return std::make_unique<BandPlan<GradientWriter, HogGradient>>("HOGGradient", job, job.image.height());
}

inline PlanPtr plan_hog_descriptor(const HogDescriptor& job) {
    return std::make_unique<BandPlan<DescriptorWriter, HogDescriptor>>("HOGDescriptor", job, job.blocks().height);
}

} // namespace arm_compute::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
