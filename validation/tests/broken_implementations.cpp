// Kernels that are each wrong in one way. test_self.py requires the precommit datasets to catch every one.
#include "arm_compute/core/IGpuTensor.h"
#include "arm_compute/runtime/Scheduler.h"
#include "networks/rewrite.h"
#include "validation/fixtures/common.h"
#include "validation/fixtures/networks.h"

#include <bit>
#include <thread>

namespace arm_compute::test {
namespace {

/// What a saboteur works with: the case, and the library's own kernel for it.
struct Scene {
    Params p;
    const Tensors& t;
    Kernel library;
    int runs = 0;
    bool prepared = false;

    const TensorInfo& info(const std::string& name) const { return *t[name]->info(); }
    size_t size(const std::string& name) const { return info(name).tensor_shape().total_size(); }
    template <class T>
    T& at(const std::string& name, size_t position) const {
        return t.at<T>(name, reference::index_in(info(name).tensor_shape(), position));
    }
    template <class T>
    T& last(const std::string& name) const {
        return at<T>(name, size(name) - 1);
    }
    bool is(const char* key, const char* value) const { return p.text(key) == value; }

    /// Replaces each output of an F32 activation, if the case has that function.
    void activate_with(const char* function, float (*replacement)(float)) const {
        if (!is("Activation", function) || !is("DataType", "F32")) return library.run();
        for (size_t i = 0; i < size("output"); ++i) at<float>("output", i) = replacement(at<float>("input", i));
    }

    /// Sums the first `depth` terms of the product, passing each factor through `read`.
    void multiply_with(size_t depth, float (*read)(float)) const {
        if (!is("Activation", "NONE") || !is("DataType", "F32") || size("d") > 10'000) return library.run();
        for (size_t i = 0; i < size("d"); ++i) {
            const Index at_d = reference::index_in(info("d").tensor_shape(), i);
            float sum = 0;
            for (size_t k = depth; k-- > 0;)
                sum += read(t.at<float>("a", {k, at_d[1], at_d[2]})) * read(t.at<float>("b", {at_d[0], k, at_d[2]}));
            t.at<float>("d", at_d) =
                p.real("Alpha") * sum + (t["c"] && !is("Beta", "0") ? p.real("Beta") * t.at<float>("c", at_d) : 0);
        }
    }
};

const Implementation& library_for(const std::string& fixture, Backend backend) {
    static const auto all = implementations();
    return **std::ranges::find_if(
        all, [&](const Implementation* it) { return it->fixture == fixture && it->name == to_string(backend); });
}

void add(const std::string& name, const std::string& fixture, void (*run)(Scene&), Backend backend = Backend::NEON) {
    const auto configure = [=](const Params& p, const Tensors& t) {
        const auto scene = std::make_shared<Scene>(Scene{p, t, library_for(fixture, backend).configure(p, t)});
        return Kernel{[=] { run(*scene), ++scene->runs; }, [=] { scene->prepared = true; }};
    };
    add_implementation({name, fixture, configure, backend});
}

void touch(const uint8_t* address) {
    [[maybe_unused]] const uint8_t value = *static_cast<const volatile uint8_t*>(address);
}
float unchanged(float x) {
    return x;
}

void add_memory_faults() {
    add("WrongTail", "Gaussian5x5", [](Scene& s) {
        s.library.run();
        const size_t width = s.info("output").dimension(0);
        for (size_t y = 0; y < s.info("output").dimension(1) && width % 64 == 1; ++y)
            s.t.at<uint8_t>("output", {width - 1, y}) ^= 1;
    });
    add("OneUnwritten", "ArithmeticAddition", [](Scene& s) {
        auto& element = s.at<uint8_t>("output", s.size("output") / 2);
        const uint8_t before = element;
        s.library.run();
        if (s.is("DataType", "U8")) element = before;
    });
    add("WritesPastEnd", "Gaussian5x5", [](Scene& s) { s.library.run(), (&s.last<uint8_t>("output"))[1] = 0; });
    add("WritesBeforeStart", "Gaussian5x5", [](Scene& s) { s.library.run(), (&s.at<uint8_t>("output", 0))[-1] = 0; });
    add("ReadsPastEnd", "Gaussian5x5", [](Scene& s) { s.library.run(), touch(&s.last<uint8_t>("input") + 1); });
    add("ReadsBeforeStart", "Gaussian5x5", [](Scene& s) { s.library.run(), touch(&s.at<uint8_t>("input", 0) - 1); });
    add("AddsZeroToPadding", "GEMM", [](Scene& s) {
        s.library.run();
        const size_t width = s.info("d").dimension(0);
        volatile float zero = 0;
        if (s.info("d").dimension(1) > 1 && s.t.stride("d", 1) > width) (&s.at<float>("d", 0))[width] += zero;
    });
    add("ChangesInput", "GEMM", [](Scene& s) { s.library.run(), s.last<float>("b") = 0; });
    add("IgnoresStrides", "ActivationLayer", [](Scene& s) {
        s.library.run();
        if (!s.is("Activation", "IDENTITY") || s.t["input"] == s.t["output"]) return;
        const size_t element = s.info("input").element_size();
        for (size_t i = 0; i < s.size("output"); ++i)
            std::memcpy(&s.at<uint8_t>("output", i), &s.at<uint8_t>("input", 0) + i * element, element);
    });
    add("NeedsAlignment", "ActivationLayer", [](Scene& s) {
        if (reinterpret_cast<uintptr_t>(&s.at<uint8_t>("input", 0)) % 16 == 0 || s.size("input") % 8 != 0)
            s.library.run();
    });
    add("NotInPlace", "ActivationLayer", [](Scene& s) {
        for (size_t i = 0; i < s.size("output"); ++i) s.at<uint16_t>("output", i) = 0;
        s.library.run();
    });
    for (const Backend backend : {Backend::CL, Backend::GC})
        add(
            "WritesPastEndOn" + std::string(to_string(backend)), "Gaussian5x5",
            [](Scene& s) {
                s.library.run();
                const Mapped mapped(*s.t["output"]);
                (&s.last<uint8_t>("output"))[1] = 0;
            },
            backend);
}

void add_arithmetic_faults() {
    add("TruncatesToHalf", "ActivationLayer", [](Scene& s) {
        if (!s.is("Activation", "SQUARE") || !s.is("DataType", "F16")) return s.library.run();
        Array half(1, DataType::F16);
        for (size_t i = 0; i < s.size("output"); ++i) {
            std::memcpy(half.bytes().data(), &s.at<uint16_t>("input", i), 2);
            const double square = half[0] * half[0];
            half.set(0, square - std::fmod(square, reference::format_of(DataType::F16).spacing(square)));
            std::memcpy(&s.at<uint16_t>("output", i), half.bytes().data(), 2);
        }
    });
    add("HalfPrecision", "GEMM", [](Scene& s) {
        s.multiply_with(s.p.count("K"), [](float x) {
            return std::bit_cast<float>((std::bit_cast<uint32_t>(x) + 0x1000U) & ~0x1FFFU);
        });
    });
    add("DropsATermOfLongSums", "GEMM",
        [](Scene& s) { s.multiply_with(s.p.count("K") - (s.p.count("K") > 5000), unchanged); });
    add("Biased", "ActivationLayer", [](Scene& s) {
        s.activate_with("SQRT", [](float x) { return static_cast<float>(std::sqrt(double{x}) * (1 + 0x1.8p-22)); });
    });
    add("LosesNan", "ActivationLayer",
        [](Scene& s) { s.activate_with("RELU", [](float x) { return x > 0 ? x : 0; }); });
    add("Overflows", "ActivationLayer",
        [](Scene& s) { s.activate_with("SOFT_RELU", [](float x) { return std::log1p(std::exp(x)); }); });
    add("Cancels", "ActivationLayer",
        [](Scene& s) { s.activate_with("LOGISTIC", [](float x) { return 0.5F + 0.5F * std::tanh(x / 2); }); });
    add("WrapsAround", "ArithmeticAddition", [](Scene& s) {
        Params wrapping = s.p;
        wrapping.set("ConvertPolicy", "WRAP");
        library_for("ArithmeticAddition", Backend::NEON).configure(wrapping, s.t).run();
    });
    add("ReadsCWhenBetaIsZero", "GEMM", [](Scene& s) {
        s.library.run();
        for (size_t i = 0; i < s.size("d") && s.is("Beta", "0") && s.is("C", "full"); ++i)
            s.at<float>("d", i) += 0 * s.at<float>("c", i);
    });
    add("DependsOnThreads", "ActivationLayer", [](Scene& s) {
        s.library.run();
        if (Scheduler::get().num_threads() > 1 && s.is("Activation", "LOGISTIC") && s.is("DataType", "F32"))
            s.last<uint32_t>("output") ^= 1;
    });
}

void add_state_faults() {
    add("AddsToOutput", "GEMM", [](Scene& s) {
        const float before = s.last<float>("d");
        s.library.run();
        s.last<float>("d") += before;
    });
    add("RunsOnlyOnce", "Gaussian5x5", [](Scene& s) {
        if (s.runs == 0) s.library.run();
    });
    add("FreezesWeights", "GEMM", [](Scene& s) { s.library.prepare(), s.library.run(); });
    add("WrongAfterPrepare", "ConvolutionLayer",
        [](Scene& s) { s.library.run(), s.last<float>("output") += s.prepared ? 0.01F : 0; });
    add("Aborts", "Gaussian5x5", [](Scene& s) { s.size("input") == 256 ? std::abort() : s.library.run(); });
    add("Exits", "Gaussian5x5", [](Scene&) { std::exit(0); });
    add("Throws", "Gaussian5x5",
        [](Scene&) { throw std::runtime_error("a \"quoted\" <b>&\\ \x01 \xFF message\nof two lines"); });
    add("Hangs", "Gaussian5x5", [](Scene& s) {
        s.size("input") == 256 ? std::this_thread::sleep_for(std::chrono::hours(1)) : s.library.run();
    });
    add_implementation({"AcceptsAnything", "ConvolutionLayer",
                        [](const Params& p, const Tensors& t) {
                            return library_for("ConvolutionLayer", Backend::NEON).configure(p, t);
                        },
                        Backend::NEON, [](const Params&, const Tensors&) { return Status(); }});
}

/// Right, though not the way the library does it: a check that failed these would be too tight.
void add_honest_kernels() {
    add("HonestBackwardSum", "GEMM", [](Scene& s) { s.multiply_with(s.p.count("K"), unchanged); });
    add("HonestLibm", "ActivationLayer",
        [](Scene& s) { s.activate_with("LOGISTIC", [](float x) { return 1 / (1 + std::exp(-x)); }); });
    // Quick to check but slow to run, by a known amount.
    add("HonestSpin", "Gaussian5x5", [](Scene& s) {
        for (const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(2);
             std::chrono::steady_clock::now() < end;) {
        }
        s.library.run();
    });
}

/// One convolution in the middle of ResNet-50 has all of its padding on the right and below.
void add_wrong_layer() {
    const auto shifted = [](graph::Graph& to, graph::NodeID, graph::Node node) {
        if (node.name == "block2_unit2_conv2")
            std::get<graph::node::Convolution>(node.operation).info.conv_info = {
                1, 1, 0, 2, 0, 2, DimensionRoundingType::FLOOR};
        return networks::copy_node(to, node);
    };
    add_implementation({"WrongLayer", "Network", [=](const Params& p, const Tensors& t) {
                            return graph_kernel(networks::rewritten(network_graph(p), shifted), p, t);
                        }});
}

/// A hundred thousand cases, for the speed of listing.
void add_wide_fixture() {
    if (!std::getenv("SELF_TEST_WIDE")) return;
    add_fixture({"Wide",
                 {count("X", 1, 9), count("Y", 1, 9)},
                 [](const Params&) { return Problem(); },
                 {small(range("X", 1, 1000) * range("Y", 1, 100))}});
    add_implementation({"Wide", "Wide", [](const Params&, const Tensors&) { return Kernel(); }});
}

const bool registered = (add_memory_faults(), add_arithmetic_faults(), add_state_faults(), add_wrong_layer(),
                         add_honest_kernels(), add_wide_fixture(), true);

} // namespace
} // namespace arm_compute::test
