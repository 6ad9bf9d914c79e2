#include "runtime/traversal.h"

#include "core/sizes.h"

namespace arm_compute {

Traversal::Traversal(const PointwiseTensors& tensors) : strides(tensors.inputs.size() + 1, {1}) {
    std::vector<const ITensor*> all = tensors.inputs;
    all.push_back(tensors.output);
    for (size_t d = 0; d < MAX_DIMS; ++d) {
        const size_t extent = tensors.output->info()->dimension(d), last = rank - 1;
        if (extent == 1) continue;
        bool continues = true, adjacent = true;
        for (size_t t = 0; t < all.size(); ++t) {
            const size_t stride = broadcast_stride_of(*all[t]->info(), d);
            continues = continues && stride == strides[t][last] * extents[last];
            adjacent = adjacent && stride <= 1;
        }
        const bool starts_the_rows = extents[last] == 1 && adjacent;
        if (continues && !starts_the_rows) {
            extents[last] *= extent;
            continue;
        }
        if (!starts_the_rows) ++rank;
        extents[rank - 1] = extent;
        for (size_t t = 0; t < all.size(); ++t) strides[t][rank - 1] = broadcast_stride_of(*all[t]->info(), d);
    }
}

} // namespace arm_compute
