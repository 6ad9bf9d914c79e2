#pragma once

#include <cstdint>
#include <vector>

namespace arm_compute {

/// real = scale * (q - offset)
struct UniformQuantizationInfo {
    bool empty() const { return scale == 0 && offset == 0; }
    bool operator==(const UniformQuantizationInfo&) const = default;

    float scale = 0;
    int32_t offset = 0;
};

/// One scale and offset, or for QSYMM8_PER_CHANNEL weights a scale for each output channel.
class QuantizationInfo {
public:
    QuantizationInfo() = default;
    QuantizationInfo(float scale) : scale_{scale} {}
    QuantizationInfo(float scale, int offset) : scale_{scale}, offset_{offset} {}
    QuantizationInfo(std::vector<float> scale, std::vector<int32_t> offset = {})
        : scale_(std::move(scale)), offset_(std::move(offset)) {}

    const std::vector<float>& scale() const { return scale_; }
    const std::vector<int32_t>& offset() const { return offset_; }
    bool empty() const { return scale_.empty() && offset_.empty(); }
    /// One scale serves every channel.
    UniformQuantizationInfo uniform(std::size_t channel = 0) const {
        return {scale_.empty() ? 0 : scale_[scale_.size() == 1 ? 0 : channel], offset_.empty() ? 0 : offset_[0]};
    }
    bool operator==(const QuantizationInfo& other) const {
        return scale_ == other.scale_ && uniform().offset == other.uniform().offset;
    }

private:
    std::vector<float> scale_;
    std::vector<int32_t> offset_;
};

} // namespace arm_compute
