# The framework: one shared library with everything the runners have in common, and a static one with each main().
# A program that links arm_compute::validation or ::benchmark is that runner, with its own cases added.
find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 REQUIRED)
find_path(STB_INCLUDE_DIR stb/stb_image.h REQUIRED)

set(framework_folders reference datasets utils networks instruments validation/framework validation/fixtures)
list(TRANSFORM framework_folders APPEND /*.cpp OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
list(FILTER sources EXCLUDE REGEX "/tests/[^/]*$")
add_library(arm_compute_framework SHARED ${sources})
set_target_properties(arm_compute_framework PROPERTIES EXPORT_NAME framework)
target_include_directories(arm_compute_framework PRIVATE ${STB_INCLUDE_DIR} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/arm_compute_framework>)
# The reference must give the same answers on every platform.
target_compile_options(arm_compute_framework PRIVATE -ffp-contract=off $<$<CONFIG:Release>:-O2>)
target_link_libraries(arm_compute_framework PUBLIC arm_compute PRIVATE fmt::fmt nlohmann_json::nlohmann_json CLI11::CLI11)
if(ARM_COMPUTE_PMU)
    find_path(PFM_INCLUDE_DIR perfmon/pfmlib_perf_event.h REQUIRED)
    find_library(PFM_LIBRARY pfm REQUIRED)
    target_include_directories(arm_compute_framework SYSTEM PRIVATE ${PFM_INCLUDE_DIR})
    target_compile_definitions(arm_compute_framework PUBLIC $<BUILD_INTERFACE:ARM_COMPUTE_WITH_PMU>)
    target_link_libraries(arm_compute_framework PRIVATE ${PFM_LIBRARY})
endif()

file(GLOB benchmark_sources CONFIGURE_DEPENDS benchmark/*.cpp)
add_library(arm_compute_validation_main STATIC validation/main.cpp)
add_library(arm_compute_benchmark_main STATIC ${benchmark_sources})
target_link_libraries(arm_compute_validation_main PUBLIC arm_compute_framework PRIVATE GTest::gtest)
target_link_libraries(arm_compute_benchmark_main PUBLIC arm_compute_framework
                      PRIVATE benchmark::benchmark fmt::fmt $<BUILD_INTERFACE:arm_compute_highway>)
target_include_directories(arm_compute_benchmark_main PRIVATE library/src)

if(ARM_COMPUTE_PEERS)
    # Found by path, so that the rest of that environment (its own fmt, its libstdc++) stays out of our build.
    set(ARM_COMPUTE_PEERS_ROOT ${PROJECT_SOURCE_DIR}/build/deps/peers CACHE PATH "Prefix of OpenCV, OpenBLAS and oneDNN")
    file(GLOB peer_sources CONFIGURE_DEPENDS benchmark/peers/*.cpp)
    list(FILTER peer_sources EXCLUDE REGEX "/onnxruntime.cpp$")
    find_library(CLBLAST_LIBRARY clblast)
    if(NOT CLBLAST_LIBRARY OR NOT ARM_COMPUTE_OPENCL)
        list(FILTER peer_sources EXCLUDE REGEX "/clblast.cpp$")
    endif()
    add_library(arm_compute_peers OBJECT ${peer_sources})
    target_link_libraries(arm_compute_peers PUBLIC $<$<BOOL:${CLBLAST_LIBRARY}>:${CLBLAST_LIBRARY}>)
    target_compile_options(arm_compute_peers PRIVATE
        "SHELL:-isystem ${ARM_COMPUTE_PEERS_ROOT}/include" "SHELL:-isystem ${ARM_COMPUTE_PEERS_ROOT}/include/opencv4")
    if(ARM_COMPUTE_OPENCL)
        # That environment has an OpenCL loader too, which would not find the system's drivers.
        file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/opencl-loader)
        file(CREATE_LINK ${OpenCL_LIBRARY} ${PROJECT_BINARY_DIR}/opencl-loader/libOpenCL.so.1 SYMBOLIC)
        target_link_options(arm_compute_peers PUBLIC LINKER:-rpath,${PROJECT_BINARY_DIR}/opencl-loader)
    endif()
    target_link_options(arm_compute_peers PUBLIC LINKER:-rpath,${ARM_COMPUTE_PEERS_ROOT}/lib -L${ARM_COMPUTE_PEERS_ROOT}/lib)
    target_link_libraries(arm_compute_peers PUBLIC arm_compute_framework opencv_core opencv_imgproc opencv_features2d opencv_video
                          openblas dnnl gomp)
    find_path(ONNXRUNTIME_INCLUDE_DIR onnxruntime_cxx_api.h PATH_SUFFIXES include/onnxruntime/core/session include/onnxruntime
              HINTS ${ARM_COMPUTE_PEERS_ROOT} ${PROJECT_SOURCE_DIR}/build/deps/onnxruntime)
    if(ONNXRUNTIME_INCLUDE_DIR)
        string(REGEX REPLACE "/include/onnxruntime.*" "/lib" onnxruntime_libraries ${ONNXRUNTIME_INCLUDE_DIR})
        target_sources(arm_compute_peers PRIVATE benchmark/peers/onnxruntime.cpp)
        set_property(SOURCE benchmark/peers/onnxruntime.cpp PROPERTY COMPILE_OPTIONS -isystem${ONNXRUNTIME_INCLUDE_DIR})
        target_link_libraries(arm_compute_peers PUBLIC ${onnxruntime_libraries}/libonnxruntime.so)
    else()
        message(WARNING "ONNX Runtime is left out of the peers: run scripts/setup peers")
    endif()
endif()

file(CONFIGURE OUTPUT empty.cpp CONTENT "")
foreach(runner validation benchmark)
    add_library(arm_compute::${runner} ALIAS arm_compute_${runner}_main)
    set_target_properties(arm_compute_${runner}_main PROPERTIES EXPORT_NAME ${runner})
    add_executable(arm_compute_${runner} ${PROJECT_BINARY_DIR}/empty.cpp)
    target_link_libraries(arm_compute_${runner} PRIVATE arm_compute::${runner} $<TARGET_NAME_IF_EXISTS:arm_compute_peers>)
endforeach()

add_executable(arm_compute_list_types validation/list_types.cpp)
target_link_libraries(arm_compute_list_types PRIVATE arm_compute_framework)

file(GLOB example_sources CONFIGURE_DEPENDS examples/*.cpp)
if(NOT ARM_COMPUTE_OPENCL)
    list(FILTER example_sources EXCLUDE REGEX "/cl_[^/]*$")
endif()
foreach(source IN LISTS example_sources)
    cmake_path(GET source STEM name)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE arm_compute_framework CLI11::CLI11)
endforeach()
# Under the name of one of ACL's graph examples, example_classify runs that network.
foreach(name lenet alexnet vgg16 googlenet squeezenet resnet50 mobilenet mobilenet_v2)
    add_custom_command(TARGET example_classify POST_BUILD VERBATIM
        COMMAND ${CMAKE_COMMAND} -E create_symlink example_classify $<TARGET_FILE_DIR:example_classify>/graph_${name})
endforeach()

include(cmake/tests.cmake)
