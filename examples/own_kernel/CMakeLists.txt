cmake_minimum_required(VERSION 3.25)
project(own_kernel CXX)
find_package(arm_compute REQUIRED)

add_library(own OBJECT own_kernel.cpp own_operator.cpp own_instrument.cpp)
target_link_libraries(own PUBLIC arm_compute::framework)

# Each is the whole runner, with the cases and the instrument above added.
foreach(runner validation benchmark)
    add_executable(own_${runner} $<TARGET_OBJECTS:own>)
    target_link_libraries(own_${runner} PRIVATE arm_compute::${runner})
endforeach()

enable_testing()
arm_compute_discover_tests(own_validation --filter=^Mine/)
