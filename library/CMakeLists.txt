set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)

include(${PROJECT_SOURCE_DIR}/cmake/generate_functions.cmake)
file(GLOB operator_headers CONFIGURE_DEPENDS include/arm_compute/operators/*.h)
arm_compute_generate_functions(${generated}/include "${operator_headers}")

file(GLOB_RECURSE kernels CONFIGURE_DEPENDS src/*.kernel src/*.cl src/*.glsl)
add_custom_command(OUTPUT ${generated}/kernels.cpp DEPENDS ${kernels} VERBATIM
    COMMAND ${CMAKE_COMMAND} "-DFILES=${kernels}" -DOUTPUT=${generated}/kernels.cpp
            -P ${PROJECT_SOURCE_DIR}/cmake/embed_kernels.cmake)

add_custom_target(arm_compute_version BYPRODUCTS ${generated}/version.cpp VERBATIM
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION} -DBUILD_TYPE=$<CONFIG>
            "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
            "-DOPTIONS={'neon': '1', 'opencl': '$<BOOL:${ARM_COMPUTE_OPENCL}>', 'gles_compute': '$<BOOL:${ARM_COMPUTE_GLES}>'}"
            -DINPUT=${CMAKE_CURRENT_SOURCE_DIR}/src/core/version.cpp.in -DOUTPUT=${generated}/version.cpp
            -P ${PROJECT_SOURCE_DIR}/cmake/stamp_version.cmake)

file(GLOB sources CONFIGURE_DEPENDS src/*/*.cpp src/cpu/*/*.cpp src/graph/*/*.cpp src/operators/*/*.cpp)
add_library(arm_compute SHARED ${sources} ${generated}/kernels.cpp ${generated}/version.cpp)
add_library(arm_compute::arm_compute ALIAS arm_compute)
set_target_properties(arm_compute PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_compile_features(arm_compute PUBLIC cxx_std_20)
target_include_directories(arm_compute PRIVATE src PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<BUILD_INTERFACE:${generated}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# Results must not depend on where the compiler happens to fuse a multiply with an add.
target_compile_options(arm_compute PRIVATE -ffp-contract=off)
# On Arm, GCC's first scheduling pass hoists so many loads that the register tile spills.
set_source_files_properties(src/cpu/gemm/kernels.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-schedule-insns>)
target_link_options(arm_compute PRIVATE LINKER:-Bsymbolic-functions)

find_package(OpenMP REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
target_link_libraries(arm_compute PRIVATE OpenMP::OpenMP_CXX fmt::fmt nlohmann_json::nlohmann_json arm_compute_highway)

if(ARM_COMPUTE_OPENCL)
    find_package(OpenCL REQUIRED)
    target_sources(arm_compute PRIVATE src/gpu/opencl/opencl.cpp src/gpu/opencl/interop.cpp)
    target_compile_definitions(arm_compute PUBLIC ARM_COMPUTE_WITH_OPENCL)
    target_link_libraries(arm_compute PUBLIC OpenCL::OpenCL PRIVATE ${CMAKE_DL_LIBS}) # The interop header calls it inline.
endif()
if(ARM_COMPUTE_GLES)
    find_library(EGL_LIBRARY EGL REQUIRED)
    find_library(GLES_LIBRARY GLESv2 REQUIRED)
    target_sources(arm_compute PRIVATE src/gpu/gles/gles.cpp src/gpu/gles/egl_context.cpp src/gpu/gles/interop.cpp)
    target_compile_definitions(arm_compute PUBLIC ARM_COMPUTE_WITH_GLES)
    target_link_libraries(arm_compute PRIVATE ${EGL_LIBRARY} ${GLES_LIBRARY})
endif()
if(ARM_COMPUTE_ONNX)
    find_path(ONNX_INCLUDE_DIR onnx/onnx_pb.h)
    find_library(ONNX_PROTO_LIBRARY onnx_proto)
    find_library(PROTOBUF_LIBRARY protobuf)
    if(NOT ONNX_INCLUDE_DIR OR NOT ONNX_PROTO_LIBRARY OR NOT PROTOBUF_LIBRARY)
        message(FATAL_ERROR "ONNX import needs libonnx-dev and libprotobuf-dev; -DARM_COMPUTE_ONNX=OFF builds without it")
    endif()
    set_property(SOURCE src/graph/onnx/model_file.cpp PROPERTY COMPILE_DEFINITIONS ARM_COMPUTE_WITH_ONNX ONNX_ML=1 ONNX_NAMESPACE=onnx)
    target_include_directories(arm_compute SYSTEM PRIVATE ${ONNX_INCLUDE_DIR})
    target_link_libraries(arm_compute PRIVATE ${ONNX_PROTO_LIBRARY} ${PROTOBUF_LIBRARY})
endif()

install(DIRECTORY include/ ${generated}/include/ TYPE INCLUDE)
