#pragma once

#include "cpu/parallel.h"
#include "operators/features/image.h"
#include "runtime/host_memory.h"

#include <cstring>
#include <functional>

// The scratch of the CPU's row pipelines.
namespace arm_compute::features {

/// The last `Rows` rows of a stage. Each is aligned, and has 64 spare bytes before it, and after its last 64 values.
template <class T, size_t Rows>
class RowRing {
public:
    explicit RowRing(size_t width)
        : width_(width), stride_(round_up(width, 64) + 2 * margin), values_(allocate_scratch<T>(stride_ * Rows)) {}

    /// `y` is at least -8.
    T* operator[](ptrdiff_t y) const { return values_.get() + static_cast<size_t>(y + 8) % Rows * stride_ + margin; }

    /// Writes `Radius` values on either side of a row: its own ends, or else `constant`.
    template <size_t Radius>
    [[gnu::always_inline]] void pad(ptrdiff_t y, bool replicate, T constant) const {
        T* const row = (*this)[y];
        const T first = replicate ? row[0] : constant, last = replicate ? row[width_ - 1] : constant;
        for (size_t i = 0; i < Radius; ++i) {
            (row - Radius)[i] = first;
            row[width_ + i] = last;
        }
    }
    void fill(ptrdiff_t y, T value) const { std::fill_n((*this)[y] - 8, width_ + 16, value); }

private:
    static constexpr size_t margin = 64 / sizeof(T);
    size_t width_, stride_;
    std::shared_ptr<T> values_;
};

/// The rows of a host image, those above and below it included.
class ImageRows {
public:
    explicit ImageRows(const BorderedImage& image)
        : image_(image), border_row_(image.has_constant_border() ? image.width() : 0, image.border_value) {}

    /// Finds the pixels, which may have moved since the last run. `left` is the strip's first column.
    void locate(size_t left = 0) {
        first_ = first_element(*image_.tensor) + left;
        stride_ = image_.tensor->info()->strides_in_bytes()[1];
        last_row_ = static_cast<ptrdiff_t>(image_.height()) - 1;
    }
    const uint8_t* operator[](ptrdiff_t y) const {
        const ptrdiff_t inside = std::clamp<ptrdiff_t>(y, 0, last_row_);
        return inside != y && !border_row_.empty() ? border_row_.data() : first_ + inside * stride_;
    }

private:
    BorderedImage image_;
    std::vector<uint8_t> border_row_;
    const uint8_t* first_ = nullptr;
    size_t stride_ = 0;
    ptrdiff_t last_row_ = 0;
};

/// One worker, with scratch of its own, for each thread. A run allocates only if it has more threads than any before.
template <class Worker, class Job>
class Workers {
public:
    /// `nanoseconds` is about what all the work takes one core.
    Workers(const Job& job, double nanoseconds, size_t most_threads)
        : job_(job), nanoseconds_(nanoseconds), most_threads_(std::max<size_t>(most_threads, 1)) {
        threads();
    }

    size_t threads() {
        const size_t count = std::min(cpu::threads_for(nanoseconds_), most_threads_);
        while (workers_.size() < count) workers_.push_back(std::make_unique<Worker>(job_));
        return count;
    }
    Worker& operator[](size_t thread) const { return *workers_[thread]; }

private:
    Job job_;
    double nanoseconds_;
    size_t most_threads_;
    std::vector<std::unique_ptr<Worker>> workers_;
};

inline double nanoseconds_for(const BorderedImage& image, double per_pixel) {
    return static_cast<double>(image.width() * image.height()) * per_pixel;
}

template <class T>
T* row_of(const ITensor& tensor, size_t y) {
    return reinterpret_cast<T*>(first_element(tensor) + y * tensor.info()->strides_in_bytes()[1]);
}

/// Calls make.operator()<size>() for a size of 3, 5 or 7.
template <class Make>
PlanPtr with_size(int size, const Make& make) {
    return size == 3   ? make.template operator()<3>()
           : size == 5 ? make.template operator()<5>()
                       : make.template operator()<7>();
}

} // namespace arm_compute::features
