# Writes the header of `class`, which is `operator` of the header `family` on one back end, and adds it to an umbrella.
function(arm_compute_generate_class subfolder class operator backend)
    set(path arm_compute/runtime/${subfolder}/functions/${class}.h)
    set(umbrella_${subfolder} "${umbrella_${subfolder}}#include \"${path}\"\n" PARENT_SCOPE)
    set(others "")
    foreach(other IN LISTS along_with_${operator})
        string(REPLACE ${operator} ${other} other_path ${path})
        string(APPEND others "#include \"${other_path}\"\n")
    endforeach()
    file(CONFIGURE OUTPUT ${folder}/${path} @ONLY CONTENT "${banner}${others}#include \"arm_compute/operators/on/${family}\"\n
namespace arm_compute {\nclass ${class} : public on::${operator}<Backend::${backend}> {\npublic:\n    using ${operator}::${operator};\n};\n}\n")
endfunction()

# Writes NEGEMM, CLGEMM, GCGEMM and so on, under ACL's include paths, for each operator class in `headers`.
# The declarations of validate() are copied, so that default and braced arguments work as they do on the operator.
function(arm_compute_generate_functions folder headers)
    set(backends NEON CL GC)
    set(prefixes NE CL GC)
    set(subfolders NEON CL GLES_COMPUTE)
    # ACL's functions in plain C++, which here are the NEON ones under another name.
    set(cpp_name_of_Permute CPPPermute)
    set(cpp_name_of_DeconvolutionLayerUpsample CPPUpsample)
    set(cpp_name_of_BoxWithNonMaximaSuppressionLimit CPPBoxWithNonMaximaSuppressionLimit)
    set(banner "// Generated from arm_compute/operators/ by cmake/generate_functions.cmake.\n#pragma once\n\n")
    # ACL declares these in the header of another function.
    set(along_with_DepthwiseConvolutionLayer DepthwiseConvolutionLayer3x3)
    set(along_with_GEMMLowpOutputStage GEMMLowpQuantizeDownInt32ToUint8Scale
                                       GEMMLowpQuantizeDownInt32ToUint8ScaleByFixedPoint)
    foreach(header IN LISTS headers)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
        cmake_path(GET header FILENAME family)
        file(READ ${header} text)
        string(REPLACE ";" "@" text "${text}") # CMake would split at semicolons.
        string(REGEX MATCHALL "\nclass [A-Za-z0-9]+ : public (Operator|AnyConvolution)|static Status validate\\([^@]*\\)@" declarations "${text}")
        set(templates "")
        foreach(declaration IN LISTS declarations)
            if(declaration MATCHES "class ([A-Za-z0-9]+)")
                set(name ${CMAKE_MATCH_1})
                if(templates)
                    string(APPEND templates "};\n")
                endif()
                string(APPEND templates "\ntemplate <Backend Where>\nclass ${name} : public op::${name} {\npublic:\n"
                                        "    ${name}() { fix_backend(Where); }\n"
                                        "    ${name}(std::shared_ptr<IMemoryManager> memory_manager) : ${name}() {\n"
                                        "        set_memory_manager(std::move(memory_manager));\n    }\n")
                foreach(backend prefix subfolder IN ZIP_LISTS backends prefixes subfolders)
                    arm_compute_generate_class(${subfolder} ${prefix}${name} ${name} ${backend})
                endforeach()
                if(DEFINED cpp_name_of_${name})
                    arm_compute_generate_class(CPP ${cpp_name_of_${name}} ${name} NEON)
                endif()
            else()
                string(REGEX REPLACE "^[^(]*\\((.*)\\)@$" "\\1" parameters "${declaration}")
                string(REGEX REPLACE " = ({[^}]*}|[^,]*)" "" arguments "${parameters}")
                string(REGEX REPLACE "[^,]*[ *&]([a-z0-9_]+)(,|$)" "\\1\\2" arguments "${arguments}")
                string(REPLACE "," "\", \"" names "${arguments}")
                string(APPEND templates "    static Status validate(${parameters}) {\n        return within_limits(\"${name}\", "
                       "Where, op::${name}::validate(${arguments}), {\"${names}\"}, ${arguments});\n    }\n")
            endif()
        endforeach()
        file(CONFIGURE OUTPUT ${folder}/arm_compute/operators/on/${family} @ONLY CONTENT
             "${banner}#include \"arm_compute/operators/${family}\"\n\nnamespace arm_compute::on {\n${templates}};\n\n}\n")
    endforeach()
    foreach(prefix subfolder IN ZIP_LISTS prefixes subfolders)
        string(APPEND umbrella_${subfolder} "#include \"arm_compute/runtime/${subfolder}/functions/${prefix}Convolution.h\"\n")
        file(CONFIGURE OUTPUT ${folder}/arm_compute/runtime/${subfolder}/${prefix}Functions.h @ONLY
             CONTENT "${banner}${umbrella_${subfolder}}")
    endforeach()
    file(CONFIGURE OUTPUT ${folder}/arm_compute/runtime/CPP/CPPFunctions.h @ONLY CONTENT "${banner}${umbrella_CPP}")
endfunction()
