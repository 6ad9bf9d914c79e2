# Unit tests: every tests/*_test.cpp, in one program.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS library/*_test.cpp reference/*_test.cpp datasets/*_test.cpp
     utils/*_test.cpp networks/*_test.cpp instruments/*_test.cpp validation/*_test.cpp benchmark/*_test.cpp)
add_executable(arm_compute_unit_tests ${test_sources})
target_include_directories(arm_compute_unit_tests PRIVATE library/src)
target_compile_options(arm_compute_unit_tests PRIVATE -O0) # Several times quicker to build.
target_link_libraries(arm_compute_unit_tests PRIVATE GTest::gtest_main GTest::gmock arm_compute::benchmark fmt::fmt)
if(ARM_COMPUTE_GLES)
    target_link_libraries(arm_compute_unit_tests PRIVATE ${EGL_LIBRARY} ${GLES_LIBRARY})
endif()

# The runners again, with implementations that are broken on purpose.
add_library(broken_implementations OBJECT validation/tests/broken_implementations.cpp)
target_link_libraries(broken_implementations PUBLIC arm_compute_framework)
foreach(runner validation benchmark)
    add_executable(self_test_${runner} $<TARGET_OBJECTS:broken_implementations>)
    target_link_libraries(self_test_${runner} PRIVATE arm_compute::${runner})
endforeach()

# test_install.py builds this example against the installed tree; here it only enters the compilation database.
file(GLOB own_kernel_sources examples/own_kernel/*.cpp)
add_library(own_kernel_example OBJECT EXCLUDE_FROM_ALL ${own_kernel_sources})
target_link_libraries(own_kernel_example PRIVATE arm_compute_framework)

include(cmake/discover_tests.cmake)
add_test(NAME unit_tests COMMAND arm_compute_unit_tests --gtest_brief=1)
arm_compute_discover_tests(arm_compute_validation)

add_executable(plain_google_benchmark benchmark/tests/plain_google_benchmark.cpp)
target_link_libraries(plain_google_benchmark PRIVATE arm_compute_framework benchmark::benchmark)
