#include "cpu/gemm/left_operand.h"

#include <cstring>

namespace arm_compute::cpu {

LeftOperand::LeftOperand(const Matrix& a, const std::optional<Windows>& windows, Arithmetic arithmetic)
    : a_(a), windows_(windows), conversion_(conversion_for(*a.tensor->info(), arithmetic, Side::A)),
      stage_(converters(arithmetic).stage), stored_size_(a.tensor->info()->element_size()),
      element_size_(4 / elements_per_word(arithmetic)), pitch_(round_up(a.columns.size() * element_size_, 4)),
      staged_(stored_size_ != element_size_ || conversion_.shift != 0 || pitch_ != a.columns.size() * element_size_ ||
              (a.columns.is_linear() && !a.columns.is_contiguous())),
      rows_(a.rows), taps_(a.taps) {
    const size_t pixel = pitch_ / element_size_;
    if (!windows) {
        if (staged_) rows_ = {{a.rows.size(), pixel}};
        return;
    }
    const auto& [x, y, images, kernel, stride, dilation, padding, outputs] = *windows;
    reach_ = {(kernel.width - 1) * dilation.width + 1, (kernel.height - 1) * dilation.height + 1};
    padded_ = {(outputs.width - 1) * stride.width + reach_.width, (outputs.height - 1) * stride.height + reach_.height};
    staged_ = staged_ || padding != Size2D() || padded_.width > x.extent || padded_.height > y.extent;
    if (!staged_) return;
    const size_t line = checked_product(padded_.width, pixel);
    rows_ = {{outputs.width, stride.width * pixel},
             {outputs.height, stride.height * line},
             {images.extent, checked_product(padded_.height, line)}};
    taps_ = {{kernel.width, dilation.width * pixel}, {kernel.height, dilation.height * line}};

    const auto zero =
        static_cast<uint8_t>(is_integer(arithmetic) ? a.tensor->info()->quantization_info().uniform().offset : 0);
    const std::vector<uint8_t> zeros(a.columns.size() * stored_size_, zero);
    zero_pixel_.resize(pitch_);
    stage_({zeros.data(), conversion_, 1, a.columns.size(), 0, 1}, zero_pixel_.data());
}

size_t LeftOperand::staged_size(size_t rows) const {
    if (!staged_) return 0;
    if (!windows_) return rows * pitch_;
    const size_t steps = divide_up(rows - 1, windows_->outputs.width),
                 images = divide_up(steps, windows_->outputs.height) + 1;
    const size_t lines =
        std::min(steps * windows_->stride.height + images * reach_.height, windows_->images.extent * padded_.height);
    return checked_product(lines, padded_.width * pitch_);
}

std::vector<Run> LeftOperand::runs(Range channels) const {
    const IndexMap columns = staged_ ? IndexMap{{pitch_ / element_size_, 1}} : a_.columns;
    std::vector<Run> runs;
    auto taps = taps_.from(0);
    for (size_t tap = 0; tap < taps_.size(); ++tap) {
        const size_t start = taps.next();
        auto column = columns.from(channels.begin);
        for (size_t left = round_up(channels.size(), 4 / element_size_); left > 0;) {
            const Run run = column.next_run(left);
            left -= run.length;
            if (const size_t offset = (start + run.offset) * element_size_;
                runs.empty() || offset != runs.back().offset + runs.back().length)
                runs.push_back({offset, 0});
            runs.back().length += run.length * element_size_;
        }
    }
    return runs;
}

size_t LeftOperand::line_of(size_t row) const {
    const size_t output_line = row / windows_->outputs.width, height = windows_->outputs.height;
    return output_line / height * padded_.height + output_line % height * windows_->stride.height;
}

void LeftOperand::stage_line(const uint8_t* data, size_t line, uint8_t* to) const {
    const Windows& w = *windows_;
    if (line % padded_.height % w.stride.height >= reach_.height) return; // No window holds it.
    const size_t y = line % padded_.height - w.padding_before.height;     // Above the image, this wraps around.
    const size_t left = y < w.y.extent ? std::min(w.padding_before.width, padded_.width) : padded_.width;
    const size_t inside = std::min(w.x.extent, padded_.width - left);
    for (const Range pixels : {Range{0, left}, Range{left + inside, padded_.width}})
        for (size_t x = pixels.begin; x < pixels.end; ++x) std::memcpy(to + x * pitch_, zero_pixel_.data(), pitch_);
    if (inside == 0) return;
    data += (line / padded_.height * w.images.stride + y * w.y.stride) * stored_size_;
    stage_({data, conversion_, inside, a_.columns.size(), w.x.stride, a_.columns.stride()}, to + left * pitch_);
}

std::span<const std::byte> LeftOperand::source_of(size_t batch, Range rows) const {
    if (!staged_ || !a_.columns.is_contiguous()) return {};
    const TensorInfo& info = *a_.tensor->info();
    const std::span all(a_.tensor->buffer(), info.total_size());
    const size_t first = a_.rows[rows.begin], last = a_.rows[rows.end - 1] + a_.taps[a_.taps.size() - 1];
    const size_t start = static_cast<size_t>(a_.data(batch) - all.data()) + first * stored_size_,
                 bytes = (last - first) * stored_size_;
    if (start >= all.size() || bytes / stored_size_ > 2 * staged_size(rows.size()) / element_size_) return {};
    return std::as_bytes(all.subspan(start, std::min(bytes, all.size() - start)));
}

Rows LeftOperand::read(size_t batch, Range rows, uint8_t* scratch) const {
    uint8_t* const data = a_.data(batch);
    if (!staged_) return {data, &rows_, rows.begin, element_size_};
    if (windows_) {
        const size_t first = line_of(rows.begin), end = line_of(rows.end - 1) + reach_.height,
                     bytes = padded_.width * pitch_;
        for (size_t line = first; line < end; ++line) stage_line(data, line, scratch + (line - first) * bytes);
        return {scratch, &rows_, rows.begin, element_size_, first * bytes};
    }
    auto source = a_.rows.from(rows.begin);
    for (size_t done = 0; done < rows.size();) {
        const size_t count =
            std::min(rows.size() - done, a_.columns.is_contiguous() ? source.evenly_spaced() : source.adjacent());
        stage_({data + source.skip(count) * stored_size_, conversion_, count, a_.columns.size(), a_.rows.stride(),
                a_.columns.stride()},
               scratch + done * pitch_);
        done += count;
    }
    return {scratch, &rows_, 0, element_size_};
}

} // namespace arm_compute::cpu
