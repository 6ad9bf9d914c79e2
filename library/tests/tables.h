#pragma once

#include "arm_compute/runtime/CL/CLDistribution1D.h"
#include "arm_compute/runtime/CL/CLLut.h"
#include "arm_compute/runtime/GLES_COMPUTE/GCDistribution1D.h"
#include "arm_compute/runtime/GLES_COMPUTE/GCLut.h"
#include "library/tests/support.h"

namespace arm_compute::test {

/// The back end's form of a container.
template <class Interface, class OnHost, class OnCL, class OnGC, class... Arguments>
std::unique_ptr<Interface> make_for(Backend backend, Arguments... arguments) {
    if (backend == Backend::NEON) return std::make_unique<OnHost>(arguments...);
    if (backend == Backend::CL) return std::make_unique<OnCL>(arguments...);
    return std::make_unique<OnGC>(arguments...);
}

} // namespace arm_compute::test
