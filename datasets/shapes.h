#pragma once

#include "datasets/dataset.h"

// Shapes that several fixtures share, under the key "Shape".
namespace arm_compute::test {

/// Below, at and above each vector width, and of every rank.
inline Dataset small_shapes() {
    return values("Shape", {"9", "31", "64", "27x13", "1x33", "65x3x2", "257x5", "8x5x3x2", "3x2x2x3x2x2", "1027x3"});
}

/// From L1 to main memory.
inline Dataset typical_shapes() {
    return values("Shape", {"320x240", "1283x717", "1920x1080"});
}
inline Dataset large_shapes() {
    return values("Shape", {"3840x2160", "4161x3121", "7680x4320"});
}

/// Narrower and shorter than a filter, and either side of a vector's width and a band's height.
inline Dataset small_images() {
    return values("Shape", {"7x7", "5x9", "16x16", "27x13", "33x17", "63x5", "64x8", "65x6", "66x33", "129x19",
                            "132x35", "200x7"});
}
inline Dataset tiny_images() {
    return values("Shape", {"1x1", "1x9", "9x1", "2x3", "4x4"});
}

} // namespace arm_compute::test
