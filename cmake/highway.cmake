# Highway 1.3 or later: from the system, else from scripts/setup's copy, else a pinned release.
# Only its headers are used, so neither an installed tree nor a cross-build needs its library.
function(arm_compute_highway_is_recent result folder)
    file(STRINGS ${folder}/hwy/base.h minor REGEX "^#define HWY_MINOR ([3-9]|[1-9][0-9])$")
    if(NOT minor)
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()

find_path(HIGHWAY_INCLUDE_DIR hwy/base.h VALIDATOR arm_compute_highway_is_recent
          PATHS ${PROJECT_SOURCE_DIR}/build/deps/highway/include NO_CMAKE_FIND_ROOT_PATH)
if(NOT HIGHWAY_INCLUDE_DIR)
    include(FetchContent)
    FetchContent_Declare(highway GIT_REPOSITORY https://github.com/google/highway.git GIT_TAG 1.3.0 GIT_SHALLOW ON
                         SOURCE_SUBDIR hwy) # No CMakeLists.txt there: download, but do not build.
    FetchContent_MakeAvailable(highway)
    set(HIGHWAY_INCLUDE_DIR ${highway_SOURCE_DIR})
endif()

list(TRANSFORM ARM_COMPUTE_X86_TARGETS PREPEND HWY_ OUTPUT_VARIABLE highway_targets)
list(JOIN highway_targets "|" highway_targets)
add_library(arm_compute_highway INTERFACE)
target_include_directories(arm_compute_highway SYSTEM INTERFACE ${HIGHWAY_INCLUDE_DIR})
target_compile_definitions(arm_compute_highway INTERFACE HWY_HEADER_ONLY
    "HWY_DISABLED_TARGETS=(~(${highway_targets}|HWY_NEON_WITHOUT_AES|HWY_EMU128|HWY_SCALAR))")
