#pragma once

#include "datasets/parameter.h"

namespace arm_compute::test {

/// A lazy list of parameter rows: a row exists only while someone asks for it.
class Dataset {
public:
    using Filler = std::function<void(size_t row, Params& params)>;
    Dataset(size_t size, Filler fill) : size_(size), fill_(std::move(fill)) {}

    size_t size() const { return size_; }
    /// Sets the keys of one row in `params`.
    void fill(size_t row, Params& params) const { fill_(row, params); }

private:
    size_t size_;
    Filler fill_;
};

Dataset values(std::string key, std::vector<std::string> values);
/// first, first + step, ... up to and including `last`.
Dataset range(std::string key, size_t first, size_t last, size_t step = 1);
/// Each row is written as in a case's name: "M=13:N=33".
Dataset rows(std::vector<std::string> rows);

/// Every row of `a` with every row of `b`.
Dataset operator*(const Dataset& a, const Dataset& b);
/// The rows of `a`, then those of `b`.
Dataset operator+(const Dataset& a, const Dataset& b);
/// Row i of `a` with row i of `b`; the shorter one starts over. It covers both at a fraction of a product's size.
Dataset zip(const Dataset& a, const Dataset& b);

} // namespace arm_compute::test
