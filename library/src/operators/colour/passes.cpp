#include "operators/colour/passes.h"

#include "cpu/row_plan.h"

#include <span>

namespace arm_compute::colour {
namespace {

class PassRunner {
public:
    explicit PassRunner(const Pass& pass) : kernel_(pass.kernel), block_(pass.block), units_(pass.units) {
        for (const auto* planes : {&pass.inputs, &pass.outputs})
            for (const ITensor* plane : *planes) height_ = std::min(height_, height_of(plane));
        for (const ITensor* plane : pass.inputs) add_streams(plane);
        inputs_ = streams_.size();
        for (const ITensor* plane : pass.outputs) add_streams(plane);
    }

    size_t height() const { return height_; }
    size_t bytes() const { return bytes_; }

    void run(Range rows) const {
        Band band{.units = units_, .height = rows.size()};
        for (size_t i = 0; i < streams_.size(); ++i) {
            band.rows[i] = first_element(*streams_[i].plane) + streams_[i].offset + rows.begin * streams_[i].stride;
            band.strides[i] = streams_[i].stride;
        }
        if (dense_) band.units *= std::exchange(band.height, 1);
        band.units >= block_ ? kernel_(band) : run_on_copies(band);
    }

private:
    struct Stream {
        const ITensor* plane;
        size_t offset, stride, unit_bytes;
    };

    void add_streams(const ITensor* plane) {
        const size_t count = height_of(plane) / height_, stride = plane->info()->strides_in_bytes()[1];
        for (size_t i = 0; i < count; ++i)
            streams_.push_back({plane, i * stride, count * stride, row_bytes(plane) / units_});
        dense_ = dense_ && count * stride == row_bytes(plane);
        bytes_ += row_bytes(plane) * height_of(plane);
    }

    void run_on_copies(const Band& band) const {
        std::array<std::array<uint8_t, Band::max_block_bytes>, Band::max_streams> copies{};
        Band padded{.units = block_, .height = 1};
        for (size_t i = 0; i < streams_.size(); ++i) padded.rows[i] = copies[i].data();
        for (size_t y = 0; y < band.height; ++y) {
            const auto row = [&](size_t i) {
                return std::span(band.rows[i] + y * band.strides[i], band.units * streams_[i].unit_bytes);
            };
            for (size_t i = 0; i < inputs_; ++i) std::ranges::copy(row(i), padded.rows[i]);
            kernel_(padded);
            for (size_t i = inputs_; i < streams_.size(); ++i)
                std::copy_n(padded.rows[i], row(i).size(), row(i).begin());
        }
    }

    void (*kernel_)(const Band&);
    size_t block_, units_, height_ = SIZE_MAX, inputs_ = 0, bytes_ = 0;
    bool dense_ = true;
    std::vector<Stream> streams_;
};

/// Its rows are bands.
class PassesJob {
public:
    explicit PassesJob(const std::vector<Pass>& passes) : runners_(passes.begin(), passes.end()) {
        for (const PassRunner& runner : runners_) bytes_ += runner.bytes();
        bands_ = std::min(std::max(divide_up(bytes_, band_bytes), fewest_bands), runners_.back().height());
    }

    size_t rows() const { return bands_; }
    double nanoseconds() const { return cpu::nanoseconds_to_move(bytes_); }
    static size_t scratch_bytes() { return 0; }

    void run(Range bands, uint8_t* /*scratch*/) const {
        const size_t step = runners_.size() == 1 ? bands.size() : 1;
        for (size_t band = bands.begin; band < bands.end; band += step)
            for (const PassRunner& runner : runners_)
                runner.run({runner.height() * band / bands_, runner.height() * (band + step) / bands_});
    }

private:
    static constexpr size_t band_bytes = 64 << 10, fewest_bands = 8;

    std::vector<PassRunner> runners_;
    size_t bytes_ = 0, bands_;
};

} // namespace

PlanPtr plan_passes(const char* name, const std::vector<Pass>& passes) {
    return cpu::plan_rows<PassesJob>(name, passes);
}

} // namespace arm_compute::colour
