#pragma once

#include "arm_compute/core/ITensor.h"

namespace arm_compute {

/// A box inside another tensor, usable before that one is allocated. Its own edge is a filter's border.
template <class Interface>
class BasicSubTensor : public Interface {
public:
    BasicSubTensor() = default;
    BasicSubTensor(Interface* parent, const TensorShape& shape, const Coordinates& origin)
        : parent_(parent), shape_(shape), origin_(origin) {
        if (!parent) throw Error("SubTensor: parent is null");
        follow_parent();
    }

    Interface* parent() const { return parent_; }
    ITensorInfo* info() const override {
        if (parent_ && parent_->info()->revision() != parent_revision_) follow_parent();
        return &info_;
    }
    ITensorInfo* info() override { return std::as_const(*this).info(); }
    uint8_t* buffer() const override { return parent_ ? parent_->buffer() : nullptr; }

private:
    void follow_parent() const {
        info_ = parent_->info()->view(shape_, origin_);
        parent_revision_ = parent_->info()->revision();
    }

    Interface* parent_ = nullptr;
    TensorShape shape_;
    Coordinates origin_;
    mutable TensorInfo info_;
    mutable uint64_t parent_revision_ = 0;
};

} // namespace arm_compute
