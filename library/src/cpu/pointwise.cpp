#include "cpu/pointwise.h"

#include "core/sizes.h"
#include "cpu/parallel.h"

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
    }

    void run() override {
        for (size_t t = 0; t < tensors_.size(); ++t) whole_.data[t] = first_element(*tensors_[t]);
        const size_t threads = threads_for(nanoseconds_);
        parallel_for(name_, threads, threads, [&](size_t task, size_t) {
            if (threads == 1 && walk_.rank <= 2) return kernel_(whole_);
            // Cuts at multiples of 64 elements keep two threads off one cache line.
            const Range lines = share(divide_up(elements_, 64), threads, task);
            run_elements(lines.begin * 64, std::min(lines.end * 64, elements_));
        });
    }

private:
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
            kernel_(block);
            begin += block.width * block.height;
        }
    }

    const char* name_;
    std::vector<const ITensor*> tensors_;
    Traversal walk_;
    std::function<void(const PointwiseBlock&)> kernel_;
    size_t elements_;
    double nanoseconds_ = 0;
    PointwiseBlock whole_{};
};

} // namespace

PlanPtr plan_pointwise_blocks(const char* name, const PointwiseTensors& tensors, double cost,
                              std::function<void(const PointwiseBlock&)> kernel) {
    return std::make_unique<PointwisePlan>(name, tensors, cost, std::move(kernel));
}

} // namespace arm_compute::cpu
