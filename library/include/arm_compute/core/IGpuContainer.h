#pragma once

namespace arm_compute {

/// The OpenCL or GLES form of a container whose storage() is one tensor. `GpuTensor` is that back end's interface.
template <class Container, class GpuTensor>
class IGpuContainer : public Container {
public:
    /// Waits for queued work, and makes buffer() valid until unmap().
    void map(bool blocking = true) { tensor().map(blocking); }
    void unmap() { tensor().unmap(); }
    decltype(auto) cl_buffer() const { return tensor().cl_buffer(); }
    decltype(auto) gc_buffer() const { return tensor().gc_buffer(); }

protected:
    using Container::Container;

private:
    GpuTensor& tensor() const { return static_cast<GpuTensor&>(*this->storage()); }
};

} // namespace arm_compute
