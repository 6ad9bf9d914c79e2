#pragma once

#include "datasets/fill.h"

// Drawn U8 images, for the operators that look for structure.
namespace arm_compute::test {

/// Discs and tilted boxes of every contrast on a mottled ground, slightly noisy. Special ones are pure black and white,
/// which makes ties and the largest gradients; for FillKind::Noise it is plain noise.
void draw_shapes(reference::Array& image, FillKind kind, Random& random);

/// Smooth blotches of every size from 4 to 64 pixels, so that any window can be tracked.
void draw_texture(reference::Array& image, Random& random);

/// `source` moved by (dx, dy) and then scaled, each pixel being the mean of its footprint.
void draw_moved(reference::Array& image, const reference::Array& source, double dx, double dy, double scale);

} // namespace arm_compute::test
