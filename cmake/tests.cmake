# Unit tests: every tests/*_test.cpp, in one program.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS library/*_test.cpp reference/*_test.cpp datasets/*_test.cpp
     instruments/*_test.cpp validation/*_test.cpp benchmark/*_test.cpp)
add_executable(arm_compute_unit_tests ${test_sources})
target_include_directories(arm_compute_unit_tests PRIVATE library/src)
target_compile_options(arm_compute_unit_tests PRIVATE -O0) # Several times quicker to build.
target_link_libraries(arm_compute_unit_tests PRIVATE GTest::gtest_main GTest::gmock arm_compute::benchmark fmt::fmt)
