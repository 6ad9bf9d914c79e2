#pragma once

#include "arm_compute/core/IPyramid.h"
#include "operators/checks.h"

namespace arm_compute {

/// `arguments` for Operator::bind, with every level of `pyramid` added. bind() then reports a null one.
template <class Argument>
std::vector<Argument> with_levels(std::vector<Argument> arguments, const char* name, const IPyramid* pyramid,
                                  unsigned roles = 0) {
    const size_t levels = pyramid ? pyramid->info()->num_levels() : 0;
    if (!pyramid) arguments.push_back({name, nullptr});
    for (size_t i = 0; i < levels; ++i) arguments.push_back({name, pyramid->get_pyramid_level(i), roles});
    return arguments;
}

/// The levels of a pyramid that has some, each an image of `type` with the shape that its info promises.
inline std::vector<ITensor*> checked_levels(const char* name, const IPyramid& pyramid, DataType type) {
    std::vector<ITensor*> levels(pyramid.info()->num_levels());
    require(!levels.empty(), "{} has no levels: call its init()", name);
    for (size_t i = 0; i < levels.size(); ++i) {
        levels[i] = pyramid.get_pyramid_level(i);
        const std::string level = fmt::format("level {} of {}", i, name);
        check_shape(level.c_str(), checked_input(level.c_str(), info_of(levels[i]), {type}, 2),
                    pyramid.info()->level_shape(i));
    }
    return levels;
}

} // namespace arm_compute
