#include "cpu/pointwise.h"

#include "core/sizes.h"
#include "cpu/parallel.h"

#include <bit>
#include <cstring>

namespace arm_compute::cpu {
namespace {

class PointwisePlan final : public Plan {
public:
    PointwisePlan(const char* name, const PointwiseTensors& tensors, double cost,
                  std::function<void(const PointwiseBlock&)> kernel)
        : name_(name), tensors_(tensors.inputs), walk_(tensors), kernel_(std::move(kernel)),
          elements_(tensors.output->info()->tensor_shape().total_size()) {
        tensors_.push_back(tensors.output);
        for (size_t t = 0; t < tensors_.size(); ++t) {
            const size_t element_size = tensors_[t]->info()->element_size();
            for (size_t& stride : walk_.strides[t]) stride *= element_size;
            whole_.row_strides[t] = walk_.strides[t][1];
            whole_.repeats[t] = walk_.strides[t][0] == 0;
            nanoseconds_ += cost * nanoseconds_to_move(elements_ * element_size);
        }
        whole_.width = walk_.extents[0];
        whole_.height = walk_.extents[1];
        joined_rows_ = rows_to_join();
    }

    void run() override {
        for (size_t t = 0; t < tensors_.size(); ++t) whole_.data[t] = first_element(*tensors_[t]);
        const size_t threads = threads_for(nanoseconds_);
        parallel_for(name_, threads, threads, [&](size_t task, size_t) {
            if (threads == 1 && walk_.rank <= 2) return run_block(whole_);
            // Cuts at multiples of 64 elements keep two threads off one cache line.
            const Range lines = share(divide_up(elements_, 64), threads, task);
            run_elements(lines.begin * 64, std::min(lines.end * 64, elements_));
        });
    }

private:
    static constexpr size_t pattern_bytes = 2048;

    /// Narrow rows leave vectors part empty. If each tensor's rows either follow one another or are all the same row,
    /// as in NHWC with a constant for each channel, several can pass as one.
    size_t rows_to_join() const {
        size_t widest = 0;
        for (size_t t = 0; t < tensors_.size(); ++t) {
            const size_t row_bytes = whole_.width * tensors_[t]->info()->element_size(), stride = whole_.row_strides[t];
            if (stride != 0 && (stride != row_bytes || whole_.repeats[t])) return 1;
            widest = std::max(widest, row_bytes);
        }
        return whole_.width % 64 == 0 ? 1 : std::bit_floor(pattern_bytes / widest);
    }

    void run_block(const PointwiseBlock& block) const {
        if (joined_rows_ < 2 || block.height < 4 * joined_rows_) return kernel_(block);
        alignas(64) uint8_t patterns[PointwiseBlock::max_tensors][pattern_bytes];
        PointwiseBlock joined = block, rest = block;
        joined.width *= joined_rows_;
        joined.height /= joined_rows_;
        rest.height %= joined_rows_;
        rest.position += joined.width * joined.height;
        for (size_t t = 0; t < tensors_.size(); ++t) {
            joined.row_strides[t] *= joined_rows_;
            rest.data[t] += joined.height * joined.row_strides[t];
            if (block.row_strides[t] != 0 || block.repeats[t]) continue;
            const size_t row_bytes = block.width * tensors_[t]->info()->element_size();
            joined.data[t] = patterns[t];
            std::memcpy(patterns[t], block.data[t], row_bytes);
            for (size_t done = row_bytes; done < joined_rows_ * row_bytes; done *= 2)
                std::memcpy(patterns[t] + done, patterns[t], done);
        }
        kernel_(joined);
        kernel_(rest);
    }

    void run_elements(size_t begin, size_t end) const {
        const size_t width = whole_.width;
        while (begin < end) {
            PointwiseBlock block = whole_;
            std::array<size_t, MAX_DIMS> position{};
            for (size_t d = 0, rest = begin; d < walk_.rank; rest /= walk_.extents[d++]) {
                position[d] = rest % walk_.extents[d];
                for (size_t t = 0; t < tensors_.size(); ++t) block.data[t] += position[d] * walk_.strides[t][d];
            }
            block.position = begin;
            block.width = std::min(width - position[0], end - begin);
            block.height = block.width < width ? 1 : std::min(whole_.height - position[1], (end - begin) / width);
            run_block(block);
            begin += block.width * block.height;
        }
    }

    const char* name_;
    std::vector<const ITensor*> tensors_;
    Traversal walk_;
    std::function<void(const PointwiseBlock&)> kernel_;
    size_t elements_, joined_rows_ = 1;
    double nanoseconds_ = 0;
    PointwiseBlock whole_{};
};

} // namespace

PlanPtr plan_pointwise_blocks(const char* name, const PointwiseTensors& tensors, double cost,
                              std::function<void(const PointwiseBlock&)> kernel) {
    return std::make_unique<PointwisePlan>(name, tensors, cost, std::move(kernel));
}

} // namespace arm_compute::cpu
