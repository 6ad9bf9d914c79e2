#pragma once

#include "arm_compute/core/ITensor.h"

namespace arm_compute {

/// Counts of the values from offset() up to but not including offset() + range(), in bins of equal width.
class IDistribution1D {
public:
    virtual ~IDistribution1D() = default;

    /// A U32 for each bin.
    virtual ITensor* storage() const = 0;

    size_t num_bins() const { return num_bins_; }
    int32_t offset() const { return offset_; }
    uint32_t range() const { return range_; }
    /// The width of a bin, rounded down.
    uint32_t window() const { return range_ / num_bins_; }
    /// In bytes.
    size_t size() const { return num_bins_ * sizeof(uint32_t); }
    size_t dimensions() const { return 1; }
    /// On a GPU, null unless mapped.
    uint32_t* buffer() const;
    /// Sets every count to 0.
    void clear();

protected:
    /// Throws unless `num_bins` and `range` are from 1 to 65536.
    IDistribution1D(size_t num_bins, int32_t offset, uint32_t range);

private:
    uint32_t num_bins_;
    int32_t offset_;
    uint32_t range_;
};

} // namespace arm_compute
