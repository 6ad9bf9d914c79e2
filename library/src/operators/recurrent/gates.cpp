#include "operators/recurrent/gates.h"

#include "core/sizes.h"
#include "cpu/row_plan.h"
#include "gpu/kernel.h"
#include "operators/movement/copy.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "operators/recurrent/gates-inl.h"
#include <hwy/foreach_target.h>

#include "operators/recurrent/gates-inl.h"

namespace arm_compute::recurrent {

void add_on_cpu(PlanSteps& steps, const Gates& job) {
    using namespace cpu;
    steps.add(ARM_COMPUTE_FOR_ISA(plan_gates)(job));
}

void add_on_gpu(PlanSteps& steps, const Gates& job) {
    const TensorInfo &sums = *job.sums->info(), &old_cell = *job.old_cell->info(), &new_cell = *job.new_cell->info();
    const size_t units = new_cell.dimension(0), quads_per_row = divide_up(units, 4),
                 quads = quads_per_row * new_cell.dimension(1);
    // The peepholes are joined, since the kernel has only one buffer left.
    ITensor& peepholes = *steps.scratch({units, size_t{gate_count}}, sums.data_type());
    size_t peephole_bits = 0;
    for (size_t g = 0; g < gate_count; ++g) {
        if (!job.peepholes[g]) continue;
        peephole_bits |= size_t{1} << g;
        steps.add(plan_permute(*job.peepholes[g], steps.view(peepholes, peepholes.info()->view(units, {0, g})), {},
                               job.name));
    }
    const bool aligned =
        gpu::has_aligned_rows(sums) && gpu::has_aligned_rows(old_cell) && gpu::has_aligned_rows(new_cell);
    gpu::Kernel kernel(steps.backend(), job.name, {"lstm_gates.kernel"});
    kernel.output("sums", *job.sums, aligned)
        .input("old_cell", *job.old_cell, aligned)
        .output("new_cell", *job.new_cell, aligned)
        .input("peepholes", peepholes, aligned)
        .activation(job.activation)
        .argument("sum_stride", stride_of(sums, 1))
        .argument("old_stride", stride_of(old_cell, 1))
        .argument("new_stride", stride_of(new_cell, 1))
        .argument("peephole_bits", peephole_bits)
        .argument("has_input_gate", size_t{job.has_input_gate})
        .argument("clip", job.clip)
        .argument("units", units)
        .argument("quads_per_row", quads_per_row)
        .argument("quads", quads);
    steps.add(gpu::plan_launch(std::move(kernel), quads));
}

} // namespace arm_compute::recurrent
