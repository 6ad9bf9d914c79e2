#include "datasets/npy.h"

#include "datasets/input_file.h"

#include <fmt/core.h>

#include <bit>

namespace arm_compute::test {
namespace {

using reference::Array;

struct Header {
    std::string type; ///< As in "f4".
    bool swapped = false, fortran_order = false;
    std::vector<size_t> axes;
};

size_t bytes_left(std::istream& file) {
    const auto here = file.tellg(), end = file.seekg(0, std::ios::end).tellg();
    if (!file.seekg(here)) throw UsageError("it is not a regular file");
    return static_cast<size_t>(end - here);
}

void read_exactly(std::istream& file, void* bytes, size_t count) {
    if (!file.read(static_cast<char*>(bytes), static_cast<std::streamsize>(count))) throw UsageError("it is cut short");
}

/// The Python dictionary at the start of the file, without its white space.
std::string read_dictionary(std::istream& file) {
    std::string magic(8, 0);
    file.read(magic.data(), 8);
    if (magic.starts_with("PK")) throw UsageError("it is an .npz archive; save each array with numpy.save");
    if (!magic.starts_with("\x93NUMPY")) throw UsageError("it is not a NumPy .npy file");
    if (magic[6] < 1 || magic[6] > 3) throw UsageError(fmt::format("it has version {:d}, not 1, 2 or 3", magic[6]));
    static_assert(std::endian::native == std::endian::little);
    size_t length = 0;
    read_exactly(file, &length, magic[6] == 1 ? 2 : 4);
    if (length > UINT16_MAX) throw UsageError("its header is past the limit of 65535 bytes");
    std::string text(length, 0);
    read_exactly(file, text.data(), length);
    std::erase_if(text, [](unsigned char c) { return std::isspace(c); });
    std::ranges::replace(text, '"', '\'');
    return text;
}

Header read_header(std::istream& file) {
    const std::string text = read_dictionary(file);
    const auto between = [&](std::string_view opening, const char* closing) {
        const size_t key = text.find(opening), start = key + opening.size();
        const size_t end = key == std::string::npos ? key : text.find_first_of(closing, start);
        if (end == std::string::npos) throw UsageError(fmt::format("its header lacks {}", opening));
        return text.substr(start, end - start);
    };
    if (text.find("'descr':[") != std::string::npos) throw UsageError("it holds records, not plain numbers");
    const std::string description = between("'descr':'", "'"), order = between("'fortran_order':", ",}");
    if (order != "True" && order != "False") throw UsageError("its fortran_order is neither True nor False");
    Header header{.type = description.substr(std::min(description.find_first_not_of("<>|="), description.size())),
                  .swapped = description.starts_with('>'),
                  .fortran_order = order == "True"};
    std::string axes = between("'shape':(", ")");
    std::erase(axes, 'L'); // Python 2 wrote 3L.
    if (axes.ends_with(',')) axes.pop_back();
    for (const std::string& axis : split(axes, ',')) {
        header.axes.push_back(parse_count(axis).value_or(0));
        if (header.axes.back() == 0) throw UsageError("its shape has an axis that is empty or not a number");
    }
    if (header.axes.size() > MAX_DIMS) throw UsageError(fmt::format("it has more than {} axes", MAX_DIMS));
    return header;
}

DataType array_type(const std::string& type) {
    using enum DataType;
    static const std::map<std::string, DataType> types{{"b1", U8},  {"u1", U8},  {"i1", S8},  {"u2", U16},
                                                       {"i2", S16}, {"u4", U32}, {"i4", S32}, {"u8", S32},
                                                       {"i8", S32}, {"f2", F16}, {"f4", F32}, {"f8", F32}};
    if (!types.contains(type)) throw UsageError("it holds neither integers nor floats of 2 to 8 bytes");
    return types.at(type);
}

/// Brings 8-byte elements down to the array's 4.
void narrow(std::span<const uint8_t> bytes, char kind, Array& array) {
    for (size_t i = 0; i < array.size(); ++i) {
        int64_t bits = 0;
        std::memcpy(&bits, &bytes[8 * i], 8);
        if (kind != 'f' && (bits > INT32_MAX || bits < (kind == 'u' ? 0 : INT32_MIN)))
            throw UsageError("it holds an integer that does not fit in 32 bits");
        array.set(i, kind == 'f' ? std::bit_cast<double>(bits) : static_cast<double>(bits));
    }
}

Array from_fortran_order(const Array& stored, size_t rank) {
    Array array = stored;
    const TensorShape& shape = stored.shape();
    for (size_t i = 0; i < array.size(); ++i) {
        const reference::Index index = reference::index_in(shape, i);
        size_t position = 0;
        for (size_t d = 0; d < rank; ++d) position = position * shape[d] + index[d];
        array.set(i, stored[position]);
    }
    return array;
}

} // namespace

Array read_npy(std::istream& file) {
    const Header header = read_header(file);
    const DataType type = array_type(header.type);
    const auto width = static_cast<size_t>(header.type[1] - '0');
    TensorShape shape(1);
    size_t room = bytes_left(file) / width, dimension = header.axes.size();
    for (const size_t extent : header.axes) {
        shape.set(--dimension, extent);
        room /= extent;
    }
    if (room == 0) throw UsageError("it is cut short");

    Array array(shape, type);
    std::vector<uint8_t> wide(width == 8 ? 8 * array.size() : 0);
    const std::span<uint8_t> bytes = width == 8 ? wide : array.bytes();
    read_exactly(file, bytes.data(), bytes.size());
    if (header.swapped)
        for (size_t at = 0; at < bytes.size(); at += width) std::ranges::reverse(bytes.subspan(at, width));
    if (width == 8) narrow(wide, header.type[0], array);
    if (header.fortran_order) return from_fortran_order(array, header.axes.size());
    return array;
}

Array read_npy(const std::filesystem::path& path) {
    return read_file(path, [](std::istream& file) { return read_npy(file); });
}

std::string to_npy(const reference::Array& array) {
    const reference::NumberFormat& format = reference::format_of(array.type());
    std::string shape;
    for (size_t d = array.shape().num_dimensions(); d-- > 0;) shape += fmt::format("{},", array.shape()[d]);
    const char kind = format.is_float() ? 'f' : format.lowest < 0 ? 'i' : 'u';
    // Magic, version and length take 10 bytes; the data starts at byte 256.
    const std::string header =
        fmt::format("{{'descr': '<{}{}', 'fortran_order': False, 'shape': ({})}}", kind, format.bytes, shape);
    return fmt::format("\x93NUMPY\x01{0}\xF6{0}{1:<245}\n", '\0', header)
        .append(array.bytes().begin(), array.bytes().end());
}

} // namespace arm_compute::test
