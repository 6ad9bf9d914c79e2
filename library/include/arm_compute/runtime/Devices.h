#pragma once

#include "arm_compute/core/ITensor.h"

// Back-end-neutral control of the GPU devices. The first use of a back end opens its default device.
namespace arm_compute {

struct DeviceOptions {
    /// Part of the device's name, in any case. If empty, a GPU is preferred to a CPU driver.
    std::string name;
    /// Use no more than the smallest conforming GPUs offer, to test portability on a large one.
    bool minimum_limits = false;
};

struct DeviceInfo {
    std::string name, version, driver;
    bool is_gpu = false;
    size_t max_buffer_bytes = 0;
    size_t max_group_size = 0;
};

/// Opens the back end's device unless one is open. Throws BackendUnavailable with the reason.
const DeviceInfo& open_device(Backend backend, const DeviceOptions& options = {});

/// A Tensor, CLTensor or GCTensor; with `allocate`, one that has its memory.
std::unique_ptr<ITensor> make_tensor(Backend backend, const TensorInfo& info, bool allocate = true);

/// Waits for all work queued on the back end.
void sync(Backend backend);

} // namespace arm_compute
