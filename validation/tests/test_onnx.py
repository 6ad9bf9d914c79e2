"""ONNX import against ONNX's own evaluator, and on files that are unsupported, damaged or hostile."""

import os
import random

import numpy as np
import onnx
import pytest
from onnx.reference import ReferenceEvaluator
from onnx_samples import SAMPLES, Net, residual_classifier, sample

INPUT = np.random.default_rng(2).uniform(-1, 1, (2, 4, 7, 6)).astype(np.float32)
EACH_SAMPLE = pytest.mark.parametrize(("layers", "opset"), SAMPLES)


@pytest.fixture
def infer(build, program, tmp_path):
    def run(path):
        np.save(tmp_path / "x.npy", INPUT)
        done = program(build / "bin/example_classify")(
            f"--model={path}", "--batches=2", "--image=x.npy", "--save=y.npy"
        )
        assert done.returncode == 0, done.stderr
        return np.load(tmp_path / "y.npy")

    return run


@pytest.fixture
def refusal(validation):
    def run(path, *flags):
        done = validation(f"--model={path}", *flags)
        assert done.returncode == 2, done.stdout
        return done.stderr

    return run


@EACH_SAMPLE
def test_results_match_the_evaluator(infer, tmp_path, layers, opset):
    net = sample(layers, opset)
    (expected,) = ReferenceEvaluator(net.model()).run(None, {"x": INPUT})
    got = infer(net.save(tmp_path / "m.onnx"))
    assert np.ptp(expected) > 0.01
    np.testing.assert_allclose(got.squeeze(), expected.squeeze(), rtol=1e-5, atol=1e-5, strict=True)


@EACH_SAMPLE
def test_every_layer_validates(validation, tmp_path, layers, opset):
    path = sample(layers, opset).save(tmp_path / "m.onnx")
    test = validation.one(f"--model={path}", "--model-keys=Batches=2", "--filter=^NEON/")
    assert test["accuracy"]["checked"] == test["accuracy"]["elements"] > 0


def test_old_forms_that_the_evaluator_lacks(infer, tmp_path):
    n = Net(9)
    n.Softmax(n.LRN(n.Clip("x", min=-0.5, max=0.75), size=3, alpha=0.6, bias=2.0), axis=2)
    x = INPUT.clip(-0.5, 0.75)
    squares = np.pad(x**2, [(0, 0), (1, 1), (0, 0), (0, 0)])
    powers = np.exp(x / (2 + 0.2 * (squares[:, :-2] + squares[:, 1:-1] + squares[:, 2:])) ** 0.75)
    expected = powers / powers.sum((2, 3), keepdims=True)
    np.testing.assert_allclose(infer(n.save(tmp_path / "m.onnx")), expected, rtol=1e-5)


def test_weights_may_be_raw_listed_or_external(infer, tmp_path):
    net = sample(residual_classifier)
    expected = infer(net.save(tmp_path / "raw.onnx"))
    (tmp_path / "folder/weights").mkdir(parents=True)
    net.save(tmp_path / "folder/m.onnx", save_as_external_data=True, location="weights/a b", size_threshold=0)
    np.testing.assert_array_equal(infer("folder/m.onnx"), expected)
    net.constants = [
        onnx.helper.make_tensor(c.name, c.data_type, c.dims, onnx.numpy_helper.to_array(c).ravel())
        for c in net.constants
    ]
    np.testing.assert_array_equal(infer(net.save(tmp_path / "listed.onnx")), expected)


@pytest.mark.parametrize(
    ("location", "message"),
    [
        ("../secret", "outside the model's folder"),
        ("../model-2/secret", "outside the model's folder"),
        ("link", "outside the model's folder"),
        ("up/secret", "outside the model's folder"),
        ("missing/../link", "cannot read the external data"),
        ("{}/secret", "not a path from the model's folder"),
        ("absent", "No such file"),
        ("pipe", "not a regular file"),
        ("short", "cut short"),
    ],
)
def test_external_data_stays_in_the_folder(refusal, tmp_path, location, message):
    folder = tmp_path / "model"
    for parent in (folder, tmp_path / "model-2"):
        parent.mkdir()
    for secret in ("secret", "model-2/secret"):
        (tmp_path / secret).write_bytes(bytes(4096))
    (folder / "link").symlink_to("../secret")
    (folder / "up").symlink_to("..")
    (folder / "short").write_bytes(bytes(100))
    os.mkfifo(folder / "pipe")
    model = sample(residual_classifier).model()
    onnx.external_data_helper.set_external_data(model.graph.initializer[0], location.format(tmp_path))
    model.graph.initializer[0].ClearField("raw_data")
    (folder / "m.onnx").write_bytes(model.SerializeToString())
    assert message in refusal("model/m.onnx")


def test_one_message_lists_every_unsupported_node(refusal, tmp_path):
    n = Net(20)
    x = n.Relu(n.Gelu(n.Relu(n.Gelu("x"))))
    x = n.Conv(n.MaxPool(x, kernel_shape=[2, 2], dilations=[2, 2]), n.noise(1, 4, 1, 1), domain="com.example")
    n.Slice(n.Relu(x, leak=1), [0], [1])
    assert refusal(n.save(tmp_path / "m.onnx")).splitlines() == [
        f"error: --model: cannot import '{tmp_path}/m.onnx': 6 of its 8 nodes cannot be imported:",
        "  Gelu: this operator is not supported (gelu0, gelu2)",
        "  MaxPool: dilated pooling is not supported (maxpool4)",
        "  Relu: the attribute leak is not supported (relu6)",
        "  Slice: only constants and shapes can be sliced (slice7)",
        "  com.example.Conv: this operator is not supported (conv5)",
    ]


def test_damage_is_named(refusal, tmp_path):
    model = sample(residual_classifier).model()
    whole = model.SerializeToString()
    model.graph.initializer[0].dims[0] = 5
    wrong_size = model.SerializeToString()
    model.graph.initializer[0].dims[0] = 2**40
    for contents, message in [
        (b"", "not an ONNX model"),
        (whole[:500], "cut short"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        (wrong_size, "'data0': it has 576 bytes, but its shape needs 720"),
        (model.SerializeToString(), "past the limit of 2147483647 elements"),
        (sample(residual_classifier, 8).model().SerializeToString(), "opset 8"),
    ]:
        (tmp_path / "m.onnx").write_bytes(contents)
        assert message in refusal("m.onnx")
    os.truncate(tmp_path / "m.onnx", 2**31)
    assert "2 GiB" in refusal("m.onnx")
    assert "No such file" in refusal("absent.onnx")


def test_symbolic_and_fixed_extents(validation, refusal, tmp_path):
    n = Net(20, (1, 4, "height", "width"))
    residual_classifier(n)
    n.save(tmp_path / "m.onnx")
    assert "give the image's size" in refusal("m.onnx")
    assert "batch size is fixed at 1" in refusal("m.onnx", "--model-keys=Size=9:Batches=2")
    assert validation.one("--model=m.onnx", "--model-keys=Size=9x5", "--filter=^NEON/")["status"] == "passed"


def mutated(rng):
    model = sample(*rng.choice(SAMPLES)).model()
    number = rng.choice([-(2**63), -7, -2, -1, 0, 1, 2, 3, 5, 65535, 2**31 - 1, 2**32, 2**63 - 1])
    node, constant = rng.choice(model.graph.node), rng.choice(model.graph.initializer)
    match rng.randrange(7):
        case 0 if node.attribute:
            attribute = rng.choice(node.attribute)
            attribute.i = number
            attribute.ints[:] = [rng.choice([old, number]) for old in attribute.ints]
        case 1 if node.input:
            node.input[rng.randrange(len(node.input))] = rng.choice(["", "x", constant.name])
        case 2:
            node.op_type = rng.choice(sample(*rng.choice(SAMPLES)).nodes).op_type
            del node.attribute[:]
        case 3:
            numbers = np.full(
                rng.choice([(), (0,), (1,), (4,), (2, 0, 2)]), number, rng.choice([np.int64, np.float32])
            )
            constant.CopyFrom(onnx.numpy_helper.from_array(numbers, constant.name))
        case 4:
            rng.choice(model.graph.input[0].type.tensor_type.shape.dim).dim_value = number
        case _:
            contents = bytearray(model.SerializeToString())
            for _ in range(rng.randint(1, 3)):
                contents[rng.randrange(len(contents))] = rng.choice([0, 1, 7, 127, 128, 255])
            return contents
    return model.SerializeToString()


def test_fuzzed_files_are_imported_or_refused(validation, tmp_path):
    rng = random.Random(1)
    refused = 0
    for _ in range(200):
        (tmp_path / "m.onnx").write_bytes(mutated(rng))
        done = validation("--model=m.onnx", "--model-keys=Batches=2", "--list-tests")
        assert done.returncode == 0 or done.stderr.startswith("error: --model: cannot import"), done.stderr
        refused += done.returncode != 0
    assert 40 < refused < 190
