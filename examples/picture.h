// What the vision examples share: their command line, reading a photograph, and drawing on it.
#pragma once

#include "arm_compute/core/IGpuTensor.h"
#include "arm_compute/runtime/CL/CLArray.h"
#include "arm_compute/runtime/GLES_COMPUTE/GCArray.h"
#include "datasets/image_file.h"

#include <CLI/CLI.hpp>
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

#include <iostream>
#include <span>

namespace example {

using namespace arm_compute;
using Colour = std::array<uint8_t, 3>;

struct Options {
    std::string input, output;
    Backend backend = Backend::NEON;
};

/// Parses the command line, to which `app` may have added options, and calls `body`. Returns the exit status.
inline int run(CLI::App& app, int argc, char** argv, const std::function<void(const Options&)>& body) {
    Options options;
    std::string backend = "NEON";
    app.add_option("input", options.input, "A PNG, JPEG, PPM or PGM photograph")->required();
    app.add_option("output", options.output, "The PNG file to write")->required();
    app.add_option("--backend", backend)->check(CLI::IsMember({"NEON", "CL", "GC"}))->capture_default_str();
    try {
        app.parse(argc, argv);
        options.backend = backend == "CL" ? Backend::CL : backend == "GC" ? Backend::GC : Backend::NEON;
        body(options);
        return 0;
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}

inline std::unique_ptr<ITensor> read_grey(const std::string& path, Backend backend) {
    const reference::Array pixels = test::read_grey_image(path);
    auto image = make_tensor(backend, TensorInfo(pixels.shape(), Format::U8));
    const Mapped mapped(*image);
    std::ranges::copy(pixels.bytes(), image->buffer());
    return image;
}

inline std::unique_ptr<IKeyPointArray> make_points(Backend backend, size_t capacity) {
    if (backend == Backend::CL) return std::make_unique<CLKeyPointArray>(capacity);
    if (backend == Backend::GC) return std::make_unique<GCKeyPointArray>(capacity);
    return std::make_unique<KeyPointArray>(capacity);
}

inline std::vector<KeyPoint> read_points(const IKeyPointArray& points) {
    const Mapped mapped(*points.storage());
    return {points.buffer(), points.buffer() + points.num_values()};
}

/// A colour picture that starts as a dense grey image.
class Picture {
public:
    explicit Picture(ITensor& image)
        : width_(static_cast<int>(image.info()->dimension(0))), height_(static_cast<int>(image.info()->dimension(1))) {
        const Mapped mapped(image);
        for (const uint8_t grey : std::span(image.buffer(), image.info()->total_size()))
            pixels_.push_back({grey, grey, grey});
    }

    void dot(int x, int y, Colour colour) {
        if (x >= 0 && x < width_ && y >= 0 && y < height_) pixels_[static_cast<size_t>(y) * width_ + x] = colour;
    }
    void cross(const KeyPoint& at, Colour colour) {
        for (int i = -2; i <= 2; ++i) {
            dot(at.x + i, at.y, colour);
            dot(at.x, at.y + i, colour);
        }
    }
    void line(const KeyPoint& from, const KeyPoint& to, Colour colour) {
        const int dx = to.x - from.x, dy = to.y - from.y, steps = std::max(std::abs(dx), std::abs(dy));
        for (int i = 0; i < steps; ++i) dot(from.x + dx * i / steps, from.y + dy * i / steps, colour);
    }
    void write(const std::string& path) const {
        if (!stbi_write_png(path.c_str(), width_, height_, 3, pixels_.data(), 0))
            throw Error("cannot write '" + path + "'");
    }

private:
    int width_, height_;
    std::vector<Colour> pixels_;
};

} // namespace example
