#pragma once

#include "arm_compute/core/IGpuTensor.h"

#include <deque>
#include <vector>

namespace arm_compute {

/// The tensors of a container such as a pyramid. Their addresses outlast a move and a second init().
template <class TensorType>
class TensorSet {
public:
    void allocate() {
        if (size_ == 0) throw Error("allocate: init() has not been called");
        for (size_t i = 0; i < size_; ++i) tensors_[i].allocator()->allocate();
    }
    void map(bool blocking = true)
        requires std::is_base_of_v<IGpuTensor, TensorType>
    {
        for (size_t i = 0; i < size_; ++i) tensors_[i].map(blocking);
    }
    void unmap()
        requires std::is_base_of_v<IGpuTensor, TensorType>
    {
        for (TensorType& tensor : tensors_) tensor.unmap();
    }

protected:
    void describe(const std::vector<TensorInfo>& infos) {
        size_ = infos.size();
        while (tensors_.size() < size_) tensors_.emplace_back();
        for (size_t i = 0; i < tensors_.size(); ++i) tensors_[i].allocator()->init(i < size_ ? infos[i] : TensorInfo());
    }
    TensorType* at(const char* caller, size_t index) const {
        if (index >= size_)
            throw Error(std::string(caller) + ": index is " + std::to_string(index) + ", but must be below " +
                        std::to_string(size_));
        return &tensors_[index];
    }

private:
    mutable std::deque<TensorType> tensors_;
    size_t size_ = 0;
};

} // namespace arm_compute
