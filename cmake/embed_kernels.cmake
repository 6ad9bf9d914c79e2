# Script: writes OUTPUT, which defines gpu::embedded_source() over FILES.
foreach(path IN LISTS FILES)
    cmake_path(GET path FILENAME name)
    file(READ ${path} text)
    string(APPEND entries "        {\"${name}\", R\"kernel(${text})kernel\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include <map>
#include <string_view>

namespace arm_compute::gpu {
std::string_view embedded_source(std::string_view file) {
    static const std::map<std::string_view, std::string_view> sources{
${entries}    };
    return sources.at(file);
}
}
")
