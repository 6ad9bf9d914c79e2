#pragma once

#include "cpu/gemm/conversions.h"
#include "cpu/gemm/gemm.h"

namespace arm_compute::cpu {

/// The GEMM's a. The kernels read it in place if they can. Otherwise a task stages the rows that it is about to use:
/// converted, with the channels adjacent, and with the padding written out so that no kernel tests a border.
/// Windows overlap there as they do in the tensor, so no pixel is copied once for each tap.
class LeftOperand {
public:
    LeftOperand(const Matrix& a, const std::optional<Windows>& windows, Arithmetic arithmetic);

    const Conversion& conversion() const { return conversion_; }
    bool is_staged() const { return staged_; }
    /// The most bytes that so many rows can take to stage.
    size_t staged_size(size_t rows) const;
    /// The bytes of a row that hold these channels of every tap.
    std::vector<Run> runs(Range channels) const;

    Rows read(size_t batch, Range rows, uint8_t* scratch) const;
    /// About the bytes that staging these rows will read; empty if they are scattered.
    std::span<const std::byte> source_of(size_t batch, Range rows) const;

private:
    /// The line of the padded images at which this row's window starts.
    size_t line_of(size_t row) const;
    void stage_line(const uint8_t* data, size_t line, uint8_t* to) const;

    Matrix a_;
    std::optional<Windows> windows_;
    Conversion conversion_;
    decltype(Converters::stage) stage_;
    size_t stored_size_, element_size_, pitch_; ///< In bytes. The pitch is a staged pixel's.
    bool staged_;
    Size2D reach_, padded_;
    IndexMap rows_, taps_;
    std::vector<uint8_t> zero_pixel_;
};

} // namespace arm_compute::cpu
