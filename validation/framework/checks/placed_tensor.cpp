#include "validation/framework/checks/placed_tensor.h"

#include "arm_compute/runtime/Devices.h"
#include "arm_compute/runtime/Tensor.h"

#include <fmt/format.h>

#include <sys/mman.h>
#include <unistd.h>

namespace arm_compute::test {
namespace {

const size_t page = static_cast<size_t>(sysconf(_SC_PAGESIZE));

struct GuardedRegion {
    const char* name;
    std::span<const uint8_t> pages, elements;
};
std::vector<GuardedRegion> guarded_regions;

/// Signalling NaNs, as F32 and as F16: reading one spoils a result, and even adding zero to one changes it.
uint8_t pattern_at(const uint8_t* address) {
    return std::array<uint8_t, 4>{0x5A, 0xFD, 0xA5, 0xFF}[reinterpret_cast<uintptr_t>(address) % 4];
}

void lay_out(TensorInfo& info, Placement placement, bool on_gpu) {
    const TensorShape shape = info.tensor_shape();
    const size_t element = info.element_size(), margin = on_gpu ? 256 : 0;
    const bool is_view = placement == Placement::OddView || placement == Placement::AlignedView;
    const size_t gap = !is_view ? 0 : (placement == Placement::OddView ? 3 : 4) * element;
    Strides strides;
    size_t spanned = element;
    for (size_t d = 0; d < MAX_DIMS; ++d) {
        strides.set(d, d == 0 ? element : spanned + gap);
        spanned += strides[d] * (shape[d] - 1);
    }
    const size_t offset = (placement == Placement::AtStart ? 0 : margin) + gap;
    info.init(shape, info.num_channels(), info.data_type(), strides, offset, offset + spanned + margin);
}

} // namespace

std::unique_ptr<ITensor> describe_tensor(const TensorSpec& spec, DataLayout layout, Backend backend) {

    TensorShape shape = spec.shape;
    if (spec.channels > 1 && shape.total_size() > 0) shape.set(0, shape[0] / spec.channels);
    TensorInfo info(shape, spec.channels, spec.type, layout);
    if (spec.format != Format::UNKNOWN) info.set_format(spec.format);
    return make_tensor(backend, info.set_quantization_info(spec.quantization), false);
}

template <class Row, class Gap>
void PlacedTensor::walk(const Row& row, const Gap& gap) const {
    const Mapped mapped(*tensor_);
    const TensorInfo& info = *tensor_->info();
    const std::span all = pages_.empty() ? std::span(tensor_->buffer(), info.total_size())
                                         : pages_.subspan(page, pages_.size() - 2 * page);
    const size_t row_bytes = info.dimension(0) * info.element_size(), rows = spec_.shape.total_size_upper(1);
    uint8_t* done = all.data();
    for (size_t r = 0; r < rows; ++r) {
        uint8_t* start = tensor_->buffer() + info.offset_first_element_in_bytes();
        for (size_t d = 1, rest = r; rest > 0; rest /= spec_.shape[d++])
            start += rest % spec_.shape[d] * info.strides_in_bytes()[d];
        gap(std::span(done, start), r);
        row(std::span(start, row_bytes), r * row_bytes);
        done = start + row_bytes;
    }
    gap(std::span(done, all.data() + all.size()), rows);
}

PlacedTensor::PlacedTensor(const TensorSpec& spec, DataLayout layout, Backend backend, Placement placement)
    : spec_(spec), tensor_(describe_tensor(spec, layout, backend)) {
    if (placement != Placement::Plain) lay_out(*tensor_->info(), placement, backend != Backend::NEON);
    if (backend == Backend::NEON && placement != Placement::Plain)
        map_pages(placement);
    else
        tensor_ = make_tensor(backend, *tensor_->info());
    walk([](auto, size_t) {},
         [](std::span<uint8_t> gap, size_t) {
             for (uint8_t& byte : gap) byte = pattern_at(&byte);
         });
}

void PlacedTensor::map_pages(Placement placement) {
    const size_t size = tensor_->info()->total_size(), usable = (size + page - 1) / page * page;
    void* const memory = mmap(nullptr, usable + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    pages_ = {static_cast<uint8_t*>(memory), usable + 2 * page};
    if (mprotect(&pages_[page], usable, PROT_READ | PROT_WRITE) != 0) throw std::bad_alloc();
    uint8_t* const start =
        &pages_[page + (placement == Placement::AtStart || placement == Placement::AlignedView ? 0 : usable - size)];
    static_cast<Tensor&>(*tensor_).allocator()->import_memory(start).throw_if_error();
    guarded_regions.push_back({spec_.name.c_str(), pages_, {start, size}});
}

PlacedTensor::~PlacedTensor() {
    if (pages_.empty()) return;
    std::erase_if(guarded_regions, [&](const GuardedRegion& region) { return region.pages.data() == pages_.data(); });
    munmap(pages_.data(), pages_.size());
}

void PlacedTensor::write(const Array& values) {
    walk([&](std::span<uint8_t> row, size_t offset) { std::copy_n(&values.bytes()[offset], row.size(), row.begin()); },
         [](auto, size_t) {});
}

Array PlacedTensor::read() const {
    Array values = spec_.make_array();
    const auto check_gap = [&](std::span<uint8_t> gap, size_t next_row) {
        const auto changed = std::ranges::find_if(gap, [](const uint8_t& byte) { return byte != pattern_at(&byte); });
        if (changed == gap.end()) return;
        throw Failure(next_row == 0 ? fmt::format("a byte {} before the start of {} was overwritten",
                                                  gap.end() - changed, spec_.name)
                                    : fmt::format("byte {} past the end of row {} of {} was overwritten",
                                                  changed - gap.begin(), next_row - 1, spec_.name));
    };
    walk([&](std::span<uint8_t> row, size_t offset) { std::ranges::copy(row, &values.bytes()[offset]); }, check_gap);
    return values;
}

size_t describe_fault(const void* address, std::span<char> text) {
    const auto* const byte = static_cast<const uint8_t*>(address);
    for (const auto& [name, pages, elements] : guarded_regions) {
        if (byte < pages.data() || byte >= pages.data() + pages.size()) continue;
        const bool before = byte < elements.data();
        return std::min(text.size(),
                        fmt::format_to_n(text.data(), text.size(), "touching byte {} {} of {}",
                                         before ? elements.data() - byte : byte - (elements.data() + elements.size()),
                                         before ? "before the start" : "past the end", name)
                            .size);
    }
    return 0;
}

} // namespace arm_compute::test
