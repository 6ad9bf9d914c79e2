#include "runtime/plan.h"

namespace arm_compute {
namespace {

class Sequence final : public Plan {
public:
    Sequence(std::vector<PlanPtr> steps, std::vector<std::shared_ptr<void>> owned)
        : owned_(std::move(owned)), steps_(std::move(steps)) {}

    void prepare() override {
        for (const PlanPtr& step : steps_) step->prepare();
    }
    void run() override {
        for (const PlanPtr& step : steps_) step->run();
    }

private:
    std::vector<std::shared_ptr<void>> owned_;
    std::vector<PlanPtr> steps_;
};

} // namespace

PlanPtr plan_sequence(std::vector<PlanPtr> steps, std::vector<std::shared_ptr<void>> owned) {
    return std::make_unique<Sequence>(std::move(steps), std::move(owned));
}

} // namespace arm_compute
