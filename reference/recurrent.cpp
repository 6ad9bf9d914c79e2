#include "reference/recurrent.h"

#include "reference/pointwise.h"

namespace arm_compute::reference {
namespace {

using Function = ActivationLayerInfo::ActivationFunction;

/// A value on its way through `type`. Once one may be out of that type's range, nothing that follows is defined.
Expected held_in(DataType type, Expected x) {
    return std::abs(x.value) + x.bound < format_of(type).highest ? stored_in(type, x) : Expected::anything();
}

Expected times(const Expected& a, const Expected& b) {
    return held_in(DataType::F32,
                   {a.value * b.value, std::abs(a.value) * b.bound + (std::abs(b.value) + b.bound) * a.bound});
}

Expected plus(const Expected& a, const Expected& b) {
    return held_in(DataType::F32, {a.value + b.value, a.bound + b.bound});
}

Expected through(const Expected& x, const ActivationLayerInfo& function) {
    return held_in(DataType::F32, activated(x, function));
}

Expected clipped(const Expected& x, double clip) {
    return clip > 0 ? through(x, {Function::LU_BOUNDED_RELU, static_cast<float>(clip), static_cast<float>(-clip)}) : x;
}

/// One unit of one batch.
struct Unit {
    const Arrays& tensors;
    const LstmSettings& settings;
    size_t unit, batch;

    /// The sum is stored twice: after the input's terms, and after the recurrent ones.
    Expected sum(const std::string& gate) const {
        Expected total{tensors.at(gate == "cell" ? "cell_bias" : gate + "_gate_bias")[unit]};
        for (const auto& [source, kind] : {std::pair("input", "input_to_"), {"output_state_in", "recurrent_to_"}}) {
            const Array &values = tensors.at(source), &weights = tensors.at(kind + gate + "_weights");
            Sum terms;
            terms.add(total.value);
            for (size_t k = 0; k < values.shape()[0]; ++k) terms.add(values.at({k, batch}) * weights.at({k, unit}));
            total = held_in(values.type(), {terms.expected().value, terms.expected().bound + total.bound});
        }
        return total;
    }

    Expected gate(const std::string& name, const Expected& cell) const {
        const Array* const peephole = tensors.optional("cell_to_" + name + "_weights");
        return through(peephole ? plus(sum(name), times({(*peephole)[unit]}, cell)) : sum(name), Function::LOGISTIC);
    }

    Expected cell() const {
        const Expected old{tensors.at("cell_state_in").at({unit, batch})}, forget = gate("forget", old);
        const Expected admit =
            tensors.contains("input_gate_bias") ? gate("input", old) : plus({1}, {-forget.value, forget.bound});
        return clipped(plus(times(forget, old), times(admit, through(sum("cell"), settings.activation))),
                       settings.cell_clip);
    }

    Expected hidden() const {
        const Expected state = cell();
        return held_in(tensors.at("input").type(), times(gate("output", state), through(state, settings.activation)));
    }
};

} // namespace

Oracle lstm_cell_state(const Arrays& tensors, const LstmSettings& settings) {
    return [&tensors, settings](const Index& i) {
        return held_in(tensors.at("input").type(), Unit{tensors, settings, i[0], i[1]}.cell());
    };
}

Oracle lstm_output(const Arrays& tensors, const LstmSettings& settings) {
    const Array *const weights = tensors.optional("projection_weights"), *const bias =
                                                                             tensors.optional("projection_bias");
    if (!weights) return [&tensors, settings](const Index& i) { return Unit{tensors, settings, i[0], i[1]}.hidden(); };

    const size_t units = weights->shape()[0];
    std::vector<Expected> hidden(tensors.at("cell_state_in").size());
    for (size_t i = 0; i < hidden.size(); ++i) hidden[i] = Unit{tensors, settings, i % units, i / units}.hidden();
    return [=](const Index& i) {
        Sum sum;
        double inherited = 0;
        for (size_t unit = 0; unit < units; ++unit) {
            const double weight = weights->at({unit, i[0]});
            sum.add(weight * hidden[i[1] * units + unit].value);
            inherited += std::abs(weight) * hidden[i[1] * units + unit].bound;
        }
        if (bias) sum.add((*bias)[i[0]]);
        const Expected total = held_in(DataType::F32, {sum.expected().value, sum.expected().bound + inherited});
        return held_in(weights->type(), clipped(total, settings.projection_clip));
    };
}

} // namespace arm_compute::reference
