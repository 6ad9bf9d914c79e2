// Resizing. Rows of narrow pixels are gathered by shuffles; wide or scattered pixels go one by one, in vectors of
// channels.
HWY_BEFORE_NAMESPACE();
namespace arm_compute::geometry::HWY_NAMESPACE {

/// What every resizing job needs. Its rows are those of all the output's planes.
template <class T>
class ResizeJob {
public:
    explicit ResizeJob(const Resize& resize)
        : resize_(resize), in_(*resize.input->info(), resize.layout), out_(*resize.output->info(), resize.layout),
          constant_(as_element<T>(resize.border.value)),
          border_row_(resize.border.constant ? (in_.width - 1) * in_.pixel_stride + in_.channels : 0, constant_) {}

    size_t rows() const { return out_.count() * out_.height; }
    double nanoseconds() const {
        return cpu::nanoseconds_to_move(rows() * out_.row_length() * sizeof(T) * (2 + resize_.window_area()));
    }
    size_t scratch_bytes() const { return 0; }

protected:
    /// Calls visit(source_row, taps, output row), where source_row(tap) applies the border.
    template <class Visit>
    HWY_INLINE void for_each_row(Range range, const Visit& visit) const {
        for (size_t plane = range.begin / out_.height; plane * out_.height < range.end; ++plane) {
            const T* const source = first_element<T>(*resize_.input) + in_.offset(plane);
            T* const result = first_element<T>(*resize_.output) + out_.offset(plane);
            const auto source_row = [&](int tap) {
                const int y = resize_.border.resolve(tap, in_.height);
                return y == Border::outside ? border_row_.data() : source + static_cast<size_t>(y) * in_.row_stride;
            };
            const size_t top = plane * out_.height, end = std::min(range.end - top, out_.height);
            for (size_t y = std::max(range.begin, top) - top; y < end; ++y)
                visit(source_row, resize_.rows[y], result + y * out_.row_stride);
        }
    }

    const T* pixel(const T* row, int tap) const {
        const int x = resize_.border.resolve(tap, in_.width);
        return x == Border::outside ? border_row_.data() : row + static_cast<size_t>(x) * in_.pixel_stride;
    }

    Resize resize_;
    Planes in_, out_;
    T constant_;
    std::vector<T> border_row_;
};

template <class T>
class NearestRows : public ResizeJob<T> {
public:
    explicit NearestRows(const Resize& resize)
        : ResizeJob<T>(resize), table_(first_taps<T>(resize.columns, this->in_.width, this->in_.channels)) {}

    void run(Range range, uint8_t* /*scratch*/) const {
        const size_t bytes = this->out_.row_length() * sizeof(T);
        this->for_each_row(range, [&](const auto& source_row, const Taps& taps, T* result)
                                      HWY_ATTR { gather_row(table_, source_row(taps.first), result, bytes); });
    }

private:
    GatherTable table_;
};

/// One level of a Laplacian reconstruction.
template <class Result>
class NearestSums : public ResizeJob<int16_t> {
public:
    explicit NearestSums(const Resize& resize)
        : ResizeJob(resize), table_(first_taps<int16_t>(resize.columns, in_.width)) {}

    void run(Range range, uint8_t* /*scratch*/) const {
        const Shorts d;
        const Rows<int16_t> sources(resize_.input), addends(resize_.addend);
        const Rows<Result> results(resize_.output);
        const size_t width = out_.width;
        for (size_t y = range.begin; y < range.end; ++y) {
            const int16_t* const source = sources[static_cast<size_t>(resize_.rows[y].first)];
            for (size_t x = 0; x < width; x += short_lanes) {
                const auto sum = hn::SaturatedAdd(Gather(table_, x / short_lanes)(d, source),
                                                  load_first(d, addends[y] + x, width - x));
                const hn::Rebind<Result, Shorts> result;
                if constexpr (std::is_same_v<Result, int16_t>)
                    store_first(sum, result, results[y] + x, width - x);
                else
                    store_first(hn::DemoteTo(result, sum), result, results[y] + x, width - x);
            }
        }
    }

private:
    GatherTable table_;
};

/// Walks down bands of rows in columns two vectors wide, so that shuffles and weights stay in registers. Each source
/// row of a band is blended across once, and then pairs of those are blended down. U8 is blended in 16 bits, 7 of them
/// after the point, with weights of 15 bits. Quantised bytes are rounded, and signed ones have their top bit flipped.
template <class T, bool Quantized = false>
class BilinearRows : public ResizeJob<T> {
    static constexpr bool is_fixed_point = std::is_same_v<T, uint8_t>;
    static constexpr int point = 7;
    using Work = std::conditional_t<is_fixed_point, int16_t, float>;
    using D = hn::ScalableTag<Work>;
    static constexpr size_t lanes = hn::MaxLanes(D());

public:
    explicit BilinearRows(const Resize& resize)
        : ResizeJob<T>(resize), table_(pair_table()),
          weights_(allocate_scratch<Work>(round_up(this->out_.row_length(), 2 * lanes))) {
        for (size_t i = 0; i < this->out_.row_length(); ++i)
            weights_.get()[i] = as_weight(resize.columns[i / this->out_.channels].weight);
    }

    void run(Range range, uint8_t* /*scratch*/) const {
        Band band;
        this->for_each_row(range, [&](const auto& source_row, const Taps& taps, T* result) HWY_ATTR {
            const Row row{band.index_of(source_row(taps.first)), band.index_of(source_row(taps.last)),
                          as_weight(taps.weight), result};
            band.rows[band.height++] = row;
            if (band.height == max_band || band.source_count >= max_band) finish(band);
        });
        if (band.height > 0) finish(band);
    }

private:
    static constexpr size_t max_band = 12;

    struct Row {
        size_t top, bottom; ///< Among the band's sources.
        Work weight;
        T* result;
    };
    struct Band {
        /// Taps only move down, so a source that is there already is one of the last two.
        size_t index_of(const T* source) {
            for (size_t i = source_count - std::min<size_t>(source_count, 2); i < source_count; ++i)
                if (sources[i] == source) return i;
            sources[source_count] = source;
            return source_count++;
        }

        std::array<const T*, max_band + 1> sources;
        std::array<Row, max_band> rows;
        size_t source_count = 0, height = 0;
    };

    static Work as_weight(float weight) {
        return static_cast<Work>(is_fixed_point ? std::min(weight * 32768 + 0.5F, 32767.0F) : weight);
    }

    /// Puts the two taps of each element side by side.
    GatherTable pair_table() const {
        const auto channels = static_cast<int64_t>(this->in_.channels);
        std::vector<int64_t> elements;
        for (const Taps& taps : this->resize_.columns)
            for (int64_t c = 0; c < channels; ++c)
                for (const int tap : {taps.first, taps.last})
                    elements.push_back(this->resize_.border.resolve(tap, this->in_.width) * channels + c);
        return gather_table(elements, this->in_.row_length(), this->constant_);
    }

    static HWY_INLINE hn::Vec<D> mix(hn::Vec<D> a, hn::Vec<D> b, hn::Vec<D> weight) {
        if constexpr (is_fixed_point)
            return hn::Add(a, hn::MulFixedPoint15(hn::Sub(b, a), weight));
        else
            return blend<T>(a, b, weight);
    }

    HWY_INLINE hn::Vec<Bytes> flipped(hn::Vec<Bytes> bytes) const {
        return Quantized ? hn::Xor(bytes, hn::Set(Bytes(), sign_bit_)) : bytes;
    }

    /// The vector `index` of every source row.
    HWY_INLINE void blend_across(const Band& band, size_t index, hn::Vec<D>* values) const {
        const D d;
        const size_t first = sizeof(T) == 4 ? 2 * index : index;
        const Gather gather(table_, first);
        [[maybe_unused]] const Gather second(table_, sizeof(T) == 4 ? first + 1 : first);
        const auto weights = hn::Load(d, weights_.get() + index * lanes);
        for (size_t i = 0, count = band.source_count; i < count; ++i) {
            gather.prefetch(band.sources[i]);
            const auto pairs = gather(hn::ScalableTag<T>(), band.sources[i]);
            if constexpr (is_fixed_point) {
                const auto both = hn::BitCast(hn::RebindToUnsigned<D>(), flipped(pairs));
                const auto mask = hn::Set(d, 0xFF << point);
                values[i] = mix(hn::And(hn::BitCast(d, hn::ShiftLeft<point>(both)), mask),
                                hn::And(hn::BitCast(d, hn::ShiftRight<8 - point>(both)), mask), weights);
            } else if constexpr (std::is_same_v<T, int16_t>) {
                values[i] = mix(hn::ConvertTo(d, hn::PromoteEvenTo(Ints(), pairs)),
                                hn::ConvertTo(d, hn::PromoteOddTo(Ints(), pairs)), weights);
            } else if constexpr (std::is_same_v<T, HalfBits>) {
                const hn::ScalableTag<T> whole;
                values[i] = mix(to_floats(hn::LowerHalf(hn::ConcatEven(whole, pairs, pairs))),
                                to_floats(hn::LowerHalf(hn::ConcatOdd(whole, pairs, pairs))), weights);
            } else {
                const auto more = second(d, band.sources[i]);
                values[i] = mix(hn::ConcatEven(d, more, pairs), hn::ConcatOdd(d, more, pairs), weights);
            }
        }
    }

    HWY_NOINLINE void finish(Band& band) const {
        const D d;
        for (size_t x = 0, length = this->out_.row_length(); x < length; x += 2 * lanes) {
            hn::Vec<D> values[2][max_band + 1];
            const size_t count = length - x;
            blend_across(band, x / lanes, values[0]);
            blend_across(band, x / lanes + (count > lanes ? 1 : 0), values[1]);
            for (const Row row : std::span(band.rows).first(band.height)) {
                for (size_t line = 0; line < 2 * lanes; line += 64 / sizeof(T))
                    hwy::Prefetch(row.result + x + line + prefetch_bytes / sizeof(T));
                const auto down = [&](size_t i) HWY_ATTR {
                    return mix(values[i][row.top], values[i][row.bottom], hn::Set(d, row.weight));
                };
                if constexpr (is_fixed_point) {
                    // The two blends may each fall short by a unit, which would truncate a whole number to the one
                    // below. A quantised result goes to the nearest instead, and a tie to the even one.
                    const auto whole = [&](size_t i) HWY_ATTR {
                        const auto value = down(i), odd = hn::And(hn::ShiftRight<point>(value), hn::Set(d, 1));
                        const auto lift = Quantized ? hn::Add(odd, hn::Set(d, (1 << (point - 1)) - 1)) : hn::Set(d, 2);
                        return hn::ShiftRight<point>(hn::Add(value, lift));
                    };
                    store_first(flipped(hn::OrderedDemote2To(Bytes(), whole(0), whole(1))), Bytes(), row.result + x,
                                count);
                } else {
                    store_floats(down(0), row.result + x, count);
                    if (count > lanes) store_floats(down(1), row.result + x + lanes, count - lanes);
                }
            }
        }
        band.source_count = band.height = 0;
    }

    GatherTable table_;
    std::shared_ptr<Work> weights_;
    uint8_t sign_bit_ = this->resize_.input->info()->data_type() == DataType::QASYMM8_SIGNED ? 0x80 : 0;
};

/// floor(sum / count). The reciprocal is rounded up, so the first guess is right or one too large.
template <class D>
class Divisor {
    using Sum = hn::TFromD<D>;

public:
    explicit Divisor(size_t count)
        : count_(static_cast<Sum>(count)), reciprocal_(static_cast<Sum>(hwy::LimitsMax<Sum>() / count + 1)) {}

    HWY_INLINE void store_mean(hn::Vec<D> sum, uint8_t* to, size_t count) const {
        const D d;
        const hn::Rebind<uint8_t, D> bytes;
        const auto guess = hn::MulHigh(sum, hn::Set(d, reciprocal_));
        const auto excess = hn::VecFromMask(d, hn::Gt(hn::Mul(guess, hn::Set(d, count_)), sum));
        store_first(hn::TruncateTo(bytes, hn::Add(guess, excess)), bytes, to, count);
    }

private:
    Sum count_, reciprocal_;
};

/// Sums each window's rows into one, with the border written out to either side. That row is summed across at every
/// position, since whole vectors cost less than gathering each tap, and only the results are gathered.
template <class Sum>
class AreaRows : public ResizeJob<uint8_t> {
    using D = hn::ScalableTag<Sum>;
    static constexpr size_t lanes = hn::MaxLanes(D());

public:
    explicit AreaRows(const Resize& resize)
        : ResizeJob(resize), across_(resize.columns.front().count()), margin_(round_up(across_, lanes)),
          table_(first_taps<Sum>(resize.columns, in_.width + margin_, 1, margin_)), divisor_(resize.window_area()) {}

    size_t scratch_bytes() const { return (in_.width + 2 * margin_ + lanes) * sizeof(Sum); }

    void run(Range range, uint8_t* scratch) const {
        Sum *const padded = reinterpret_cast<Sum*>(scratch), *const sums = padded + margin_;
        for_each_row(range, [&](const auto& source_row, const Taps& taps, uint8_t* result) HWY_ATTR {
            // A window has an odd number of rows: they are added in pairs to the first.
            add_rows(source_row(taps.first), source_row(taps.first + 1), source_row(taps.first + 2), sums);
            for (int tap = taps.first + 3; tap < taps.last; tap += 2)
                add_rows(sums, source_row(tap), source_row(tap + 1), sums);
            const auto outside = static_cast<Sum>(constant_ * taps.count());
            std::fill_n(sums - across_, across_, resize_.border.constant ? outside : sums[0]);
            std::fill_n(sums + in_.width, across_, resize_.border.constant ? outside : sums[in_.width - 1]);
            add_across(sums + resize_.columns.front().first, sums + resize_.columns.back().first, across_);
            for (size_t x = 0; x < out_.width; x += lanes)
                divisor_.store_mean(Gather(table_, x / lanes)(D(), padded), result + x, out_.width - x);
        });
    }

private:
    template <class First>
    HWY_INLINE void add_rows(const First* first, const uint8_t* second, const uint8_t* third, Sum* sums) const {
        for_each_vector<lanes>(in_.width, [=](size_t x, size_t count) HWY_ATTR {
            const auto load = [&]<class T>(const T* row) HWY_ATTR {
                if constexpr (std::is_same_v<T, Sum>)
                    return hn::Load(D(), row + x);
                else
                    return hn::PromoteTo(D(), load_first(hn::Rebind<T, D>(), row + x, count));
            };
            hn::Store(hn::Add(load(first), hn::Add(load(second), load(third))), D(), sums + x);
        });
    }

    /// In place: each sum from `first` to `last` becomes that of the window that starts there.
    static HWY_INLINE void add_across(Sum* first, const Sum* last, size_t window) {
        for (Sum* at = first; at <= last; at += lanes) {
            auto sum = hn::LoadU(D(), at);
            for (size_t i = 1; i < window; i += 2)
                sum = hn::Add(sum, hn::Add(hn::LoadU(D(), at + i), hn::LoadU(D(), at + i + 1)));
            hn::StoreU(sum, D(), at);
        }
    }

    size_t across_, margin_;
    GatherTable table_;
    Divisor<D> divisor_;
};

template <class T, InterpolationPolicy Policy, bool Quantized = false>
class PixelByPixel : public ResizeJob<T> {
public:
    using ResizeJob<T>::ResizeJob;

    void run(Range range, uint8_t* /*scratch*/) const {
        this->for_each_row(range, [&](const auto& source_row, const Taps& down, T* result) HWY_ATTR {
            const T *const top = source_row(down.first), *const bottom = source_row(down.last);
            for (size_t x = 0; x < this->out_.width; ++x) {
                const Taps across = this->resize_.columns[x];
                T* const to = result + x * this->out_.pixel_stride;
                if constexpr (Policy == InterpolationPolicy::NEAREST_NEIGHBOR)
                    std::memcpy(to, this->pixel(top, across.first), this->in_.channels * sizeof(T));
                else if constexpr (Policy == InterpolationPolicy::BILINEAR)
                    bilinear(top, bottom, across, down.weight, to);
                else
                    area(source_row, across, down, to);
            }
        });
    }

private:
    HWY_INLINE void bilinear(const T* top, const T* bottom, Taps across, float down, T* to) const {
        const std::array corners{this->pixel(top, across.first), this->pixel(top, across.last),
                                 this->pixel(bottom, across.first), this->pixel(bottom, across.last)};
        for (size_t c = 0, channels = this->in_.channels; c < channels; c += float_lanes) {
            const auto row = [&](size_t i) HWY_ATTR {
                return blend<T>(load_floats(corners[i] + c, channels - c),
                                load_floats(corners[i + 1] + c, channels - c), hn::Set(Floats(), across.weight));
            };
            const FloatVector result = blend<T>(row(0), row(2), hn::Set(Floats(), down));
            store_floats(Quantized ? hn::Round(result) : result, to + c, channels - c);
        }
    }

    template <class SourceRow>
    HWY_INLINE void area(const SourceRow& source_row, Taps across, Taps down, T* to) const {
        using D = hn::ScalableTag<uint32_t>;
        const Divisor<D> divisor(this->resize_.window_area());
        for (size_t c = 0, channels = this->in_.channels; c < channels; c += float_lanes) {
            auto sum = hn::Zero(D());
            for (int y = down.first; y <= down.last; ++y)
                for (int x = across.first; x <= across.last; ++x) {
                    const T* const from = this->pixel(source_row(y), x) + c;
                    sum = hn::Add(sum, hn::PromoteTo(D(), load_first(hn::Rebind<T, D>(), from, channels - c)));
                }
            divisor.store_mean(sum, to + c, channels - c);
        }
    }
};

template <class T>
PlanPtr plan_resize_of(const char* name, const Resize& resize) {
    using enum InterpolationPolicy;
    const Planes in(*resize.input->info(), resize.layout), out(*resize.output->info(), resize.layout);
    const bool by_rows = in.has_dense_rows() && out.has_dense_rows() && in.channels * sizeof(T) < vector_bytes;
    if constexpr (std::is_same_v<T, uint8_t>) {
        const DataType type = resize.input->info()->data_type();
        if (resize.policy == BILINEAR && type != DataType::U8)
            return by_rows                     ? plan_rows<BilinearRows<T, true>>(name, resize)
                   : type == DataType::QASYMM8 ? plan_rows<PixelByPixel<T, BILINEAR, true>>(name, resize)
                                               : plan_rows<PixelByPixel<int8_t, BILINEAR, true>>(name, resize);
        if (resize.policy == AREA && (!by_rows || in.channels > 1))
            return plan_rows<PixelByPixel<T, AREA>>(name, resize);
        if (resize.policy == AREA)
            return resize.window_area() < 256 ? plan_rows<AreaRows<uint16_t>>(name, resize)
                                              : plan_rows<AreaRows<uint32_t>>(name, resize);
    }
    if (resize.policy == BILINEAR)
        return by_rows ? plan_rows<BilinearRows<T>>(name, resize) : plan_rows<PixelByPixel<T, BILINEAR>>(name, resize);
    using Bits = hwy::MakeUnsigned<T>; // Copying needs only the size, and reads no border.
    Resize copy = resize;
    copy.border = {};
    return by_rows ? plan_rows<NearestRows<Bits>>(name, copy)
                   : plan_rows<PixelByPixel<Bits, NEAREST_NEIGHBOR>>(name, copy);
}

inline PlanPtr plan_resize(const char* name, const Resize& resize) {
    const DataType type = resize.output->info()->data_type();
    if (resize.addend)
        return type == DataType::U8 ? plan_rows<NearestSums<uint8_t>>(name, resize)
                                    : plan_rows<NearestSums<int16_t>>(name, resize);
    switch (type) {
    case DataType::QASYMM8:
    case DataType::QASYMM8_SIGNED:
    case DataType::U8: return plan_resize_of<uint8_t>(name, resize);
    case DataType::S16: return plan_resize_of<int16_t>(name, resize);
    case DataType::F16: return plan_resize_of<HalfBits>(name, resize);
    default: return plan_resize_of<float>(name, resize);
    }
}

} // namespace arm_compute::geometry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
