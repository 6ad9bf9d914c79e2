// Convolutions with the caller's weights.
HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {

/// A matrix in the form that NarrowSums or WideSums takes.
template <class Arithmetic>
struct PackedMatrix {
    explicit PackedMatrix(const filters::Matrix& matrix) : arithmetic(matrix), height(matrix.height) {
        for (size_t y = 0; y < height; ++y) {
            rows[y] = Arithmetic::pack(matrix.separable ? matrix.across : matrix.rows[y]);
            down[y] = Arithmetic::repeated(matrix.down[y]);
        }
    }

    Arithmetic arithmetic;
    size_t height;
    std::array<typename Arithmetic::Weights, filters::Matrix::max_side> rows{};
    filters::Matrix::Row down{};
};

/// Keeps recent rows as they were loaded, or already weighed if the matrix is separable. A 3x3 matrix is `Small`: its
/// rows fit in registers. For any other they go in a ring.
template <class Arithmetic, size_t Width, bool Small, bool Separable, class Out>
class ConvolutionFilter {
public:
    static constexpr size_t rows_at_once = Small ? 3 : 1;
    const size_t radius;

    HWY_INLINE explicit ConvolutionFilter(const PackedMatrix<Arithmetic>& matrix)
        : radius(Small ? 1 : matrix.height / 2), matrix_(matrix) {
        if constexpr (Small) rows_ = zeros<decltype(rows_)>();
    }

    HWY_INLINE void push(const uint8_t* pixels) {
        auto row = zeros<Row>();
        if constexpr (Separable)
            add_row(row, Arithmetic::template load<Width>(pixels), 0);
        else
            row = Arithmetic::template load<Width>(pixels);
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < row.size(); ++i) {
            if constexpr (Small) rows_[0][i] = rows_[1][i], rows_[1][i] = rows_[2][i];
            rows_[Small ? 2 : pushed_ % rows_.size()][i] = row[i];
        }
        ++pushed_;
    }

    template <size_t Step>
    HWY_INLINE auto result() const {
        auto sums = zeros<Sums>();
        if constexpr (Small) {
            ARM_COMPUTE_UNROLL
            for (size_t y = 0; y < 3; ++y) add_kept(sums, rows_[y], y);
        } else {
            const size_t height = 2 * radius + 1;
            for (size_t y = 0; y < height; ++y) add_kept(sums, rows_[(pushed_ - height + y) % rows_.size()], y);
        }
        const EvenOdd pixels = matrix_.arithmetic.template finish<Out>(sums);
        if constexpr (sizeof(Out) == 1)
            return to_bytes<0>(pixels);
        else
            return to_shorts(pixels);
    }

private:
    using Sums = typename Arithmetic::Sums;
    using Loaded = decltype(Arithmetic::template load<Width>(nullptr));
    using Row = std::conditional_t<Separable, Sums, Loaded>;

    HWY_INLINE void add_row(Sums& sums, const Loaded& row, size_t y) const {
        ARM_COMPUTE_UNROLL
        for (size_t pair = 0; pair <= Width / 2; ++pair) Arithmetic::add_pair(sums, row, matrix_.rows[y], pair);
    }

    HWY_INLINE void add_kept(Sums& sums, const Row& row, size_t y) const {
        if constexpr (Separable) {
            const auto weight = hn::BitCast(typename Arithmetic::Tag(), hn::Set(Ints(), matrix_.down[y]));
            ARM_COMPUTE_UNROLL
            for (size_t f = 0; f < sums.size(); ++f) sums[f] = hn::MulAdd(row[f], weight, sums[f]);
        } else {
            add_row(sums, row, y);
        }
    }

    const PackedMatrix<Arithmetic>& matrix_;
    size_t pushed_ = 0;
    std::array<Row, Small ? 3 : 16> rows_;
};

template <class Arithmetic, class Out, size_t Width = 3, bool Small = true>
StencilKernel convolution_kernel(const filters::Matrix& matrix) {
    if constexpr (Small) {
        if (matrix.width * matrix.height > 9) return convolution_kernel<Arithmetic, Out, 3, false>(matrix);
    } else if constexpr (Width < filters::Matrix::max_side) {
        if (matrix.width > Width) return convolution_kernel<Arithmetic, Out, Width + 2, false>(matrix);
    }
    const PackedMatrix<Arithmetic> packed(matrix);
    return matrix.separable ? stencil_kernel<ConvolutionFilter<Arithmetic, Width, Small, true, Out>>(packed)
                            : stencil_kernel<ConvolutionFilter<Arithmetic, Width, Small, false, Out>>(packed);
}

template <class Arithmetic>
PlanPtr plan_sums(const Stencil& stencil, const filters::Matrix& matrix, DataType output) {
    const size_t products = matrix.separable ? matrix.width + matrix.height : matrix.width * matrix.height;
    return plan_stencil(stencil,
                        {output == DataType::U8 ? convolution_kernel<Arithmetic, uint8_t>(matrix)
                                                : convolution_kernel<Arithmetic, int16_t>(matrix)},
                        1 + static_cast<double>(products * sizeof(hn::TFromD<typename Arithmetic::Tag>)) / 12);
}

inline PlanPtr plan_matrix(const Stencil& stencil, const filters::Matrix& matrix) {
    const DataType output = stencil.outputs[0]->info()->data_type();
    return NarrowSums(matrix).suits(matrix, output) ? plan_sums<NarrowSums>(stencil, matrix, output)
                                                    : plan_sums<WideSums>(stencil, matrix, output);
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
