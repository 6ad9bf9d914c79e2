// Classifies a photograph with one of our networks or an ONNX model. It takes the flags of ACL's graph examples, and
// under one of their names, such as graph_alexnet, runs that network.
#include "arm_compute/graph.h"
#include "arm_compute/graph/Onnx.h"
#include "arm_compute/runtime/Devices.h"
#include "datasets/output_file.h"
#include "datasets/params.h"
#include "networks/networks.h"
#include "networks/rewrite.h"
#include "utils/GraphUtils.h"

#include <CLI/CLI.hpp>

using namespace arm_compute;
using namespace graph_utils;

namespace {

struct Options : utils::CommonGraphParams {
    std::string network, model, preprocessing, save, dot;
    size_t size = 0, batches = 0, thinning = 1;
    bool verbose = false;
};

template <class Value>
void add_choice(CLI::App& app, const char* name, Value& value,
                const std::vector<std::pair<std::string, Value>>& choices, const char* help) {
    std::vector<std::string> names(choices.size());
    std::ranges::transform(choices, names.begin(), [](const auto& choice) { return choice.first; });
    const auto set = [&value, choices](const std::string& given) {
        for (const auto& [text, choice] : choices)
            if (text == given) value = choice;
    };
    app.add_option_function<std::string>(name, set, help)->transform(CLI::IsMember(names, CLI::ignore_case));
}

void declare_flags(CLI::App& app, Options& o) {
    using graph::Target;
    app.option_defaults()->ignore_case()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    std::string names;
    for (const auto& network : networks::definitions()) names.append(names.empty() ? "" : ", ").append(network.name);
    auto* const model = app.add_option("--model", o.model, "An ONNX file");
    app.add_option("--network", o.network, "One of " + names)->excludes(model);
    app.add_option("--data", o.data_path, "The network's folder of .npy weights [seeded noise]")->excludes(model);
    app.add_option("--thinning", o.thinning, "Divides the network's channels [1]")->excludes(model);
    app.add_option("--size", o.size, "The input's width and height [the network's]")->check(CLI::Range(1, 16384));
    app.add_option("--batches", o.batches, "Copies of the image in one run [1]")->check(CLI::Range(1, 16384));
    add_choice(app, "--target", o.target, {{"neon", Target::NEON}, {"cl", Target::CL}, {"gc", Target::GC}}, "[neon]");
    app.add_option("--threads", o.threads, "CPU threads; 0 for all [1]")->check(CLI::NonNegativeNumber);
    add_choice(app, "--type", o.data_type,
               {{"f32", DataType::F32}, {"f16", DataType::F16}, {"qasymm8", DataType::QASYMM8}},
               "Converts the network; qasymm8 takes its ranges from the first image [f32: as it is]");
    add_choice(app, "--layout", o.data_layout, {{"nhwc", DataLayout::NHWC}, {"nchw", DataLayout::NCHW}},
               "Of the input, and of a .npy image [nhwc; for a model, that of its input]");
    app.add_flag("--fast-math,!--no-fast-math", o.fast_math, "Allow BF16 products");
    app.add_option("--image", o.image, "A PNG, JPEG, PPM or PGM file, or a ready input as .npy [noise]");
    add_choice<std::string>(app, "--preprocess", o.preprocessing,
                            {{"torch", "torch"}, {"caffe", "caffe"}, {"tf", "tf"}, {"unit", "unit"}, {"none", "none"}},
                            "[the network's own; for a model, torch]");
    app.add_option("--labels", o.labels, "Text with a line for each class");
    app.add_option("--validation-file", o.validation_file,
                   "Lines of an image's name and its class, for an accuracy run");
    app.add_option("--validation-path", o.validation_path, "The folder of those images");
    const auto set_range = [&o](const std::string& text) {
        const size_t comma = text.find(',');
        const auto start = test::parse_count(text.substr(0, comma)), end = test::parse_count(text.substr(comma + 1));
        if (!start || !end || *start > *end || *end > UINT_MAX)
            throw CLI::ValidationError("--validation-range", "must be START,END or one number");
        o.validation_range_start = static_cast<unsigned>(*start);
        o.validation_range_end = static_cast<unsigned>(*end);
    };
    app.add_option_function<std::string>("--validation-range", set_range,
                                         "START,END or one entry of the list, from 0 [all]");
    app.add_flag("--enable-tuner,!--no-enable-tuner", o.enable_tuner, "Tune the GPU's kernels");
    app.add_option("--tuner-file", o.tuner_file, "The tuner's choices");
    add_choice(
        app, "--tuner-mode", o.tuner_mode,
        {{"exhaustive", CLTunerMode::EXHAUSTIVE}, {"normal", CLTunerMode::NORMAL}, {"rapid", CLTunerMode::RAPID}},
        "[normal]");
    app.add_option("--save", o.save, "Writes the first output as .npy");
    app.add_option("--dot", o.dot, "Writes the optimised graph for Graphviz");
    app.add_flag("--verbose", o.verbose, "Says what each pass did, and which algorithm each layer got");
}

graph::Graph load(Options& o, bool layout_given) {
    if (o.model.empty()) {
        const networks::Definition& network = networks::definition(o.network);
        if (o.preprocessing.empty()) o.preprocessing = network.preprocessing;
        return network.build({o.size, std::max<size_t>(o.batches, 1), o.thinning, o.data_layout, o.data_path});
    }
    if (o.preprocessing.empty()) o.preprocessing = "torch";
    graph::Graph graph = graph::import_onnx(o.model, {o.batches, {o.size, o.size}});
    if (graph.inputs().size() != 1) throw Error("this example feeds one input, but the model has several");
    const TensorShape& shape = graph.descriptor(graph.inputs()[0]).shape;
    if (!layout_given) o.data_layout = shape[0] <= 3 && shape[2] > 3 ? DataLayout::NHWC : DataLayout::NCHW;
    return graph;
}

graph::ITensorAccessorUPtr input_accessor(const Options& o) {
    std::unique_ptr<IPreprocessor> preprocessor;
    if (o.preprocessing == "torch") preprocessor = std::make_unique<TorchPreprocessor>();
    if (o.preprocessing == "caffe")
        preprocessor = std::make_unique<CaffePreproccessor>(std::array{123.68F, 116.779F, 103.939F});
    if (o.preprocessing == "tf") preprocessor = std::make_unique<TFPreproccessor>();
    if (o.preprocessing == "unit") preprocessor = std::make_unique<TFPreproccessor>(0, 1);
    if (o.image.empty() && o.validation_file.empty()) return get_random_accessor(-1, 1);
    return get_input_accessor(o, std::move(preprocessor), o.preprocessing == "caffe");
}

/// An imported input is always tagged NCHW, so the accessor gets a tensor with the tag that its shape really has.
bool feed(graph::ITensorAccessor& accessor, ITensor& input, DataLayout layout) {
    const auto tagged = make_tensor(Backend::NEON, TensorInfo(*input.info()).set_data_layout(layout));
    if (!accessor.access_tensor(*tagged)) return false;
    test::write_tensor(input, test::read_tensor(*tagged));
    return true;
}

void classify(Options& o, bool layout_given) {
    graph::Graph network = load(o, layout_given);
    std::cout << o << '\n';
    const auto source = input_accessor(o);
    const auto sink =
        o.validation_file.empty() ? std::make_unique<TopNPredictionsAccessor>(o.labels) : get_output_accessor(o);
    if (o.data_type == DataType::F16) network = to_f16(std::move(network));
    if (o.data_type == DataType::QASYMM8)
        network = networks::quantized(std::move(network),
                                      [&](ITensor& input) { feed(*input_accessor(o), input, o.data_layout); });

    graph::GraphConfig config{o.threads, o.fast_math, o.enable_tuner, o.tuner_mode, o.tuner_file};
    if (o.verbose) config.log = [](const std::string& line) { std::cout << line << '\n'; };
    graph::Executor executor(std::move(network), o.target, config);
    if (!o.dot.empty()) {
        test::OutputFile file(o.dot);
        graph::DotGraphPrinter::print(executor.graph(), file.stream());
        file.finish();
    }
    while (feed(*source, executor.input(), o.data_layout)) {
        executor.run();
        get_save_npy_output_accessor(o.save)->access_tensor(executor.output());
        if (!sink->access_tensor(executor.output())) break;
    }
}

} // namespace

int main(int argc, char** argv) {
    Options options;
    const std::string program = std::filesystem::path(argv[0]).filename();
    if (program.starts_with("graph_")) {
        const std::map<std::string, std::string> renamed{
            {"lenet", "LeNet5"}, {"mobilenet", "MobileNetV1"}, {"mobilenet_v2", "MobileNetV2"}};
        options.network = program.substr(6);
        if (renamed.contains(options.network)) options.network = renamed.at(options.network);
    }
    CLI::App app("Classifies a photograph with a well-known network or an ONNX model.");
    declare_flags(app, options);
    try {
        app.parse(argc, argv);
        if (options.network.empty() && options.model.empty()) throw CLI::RequiredError("--network or --model");
        classify(options, app.count("--layout") > 0);
        std::cout << "\nTest passed\n";
        return 0;
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        std::cout << "\nTest FAILED\n";
        return 255;
    }
}
