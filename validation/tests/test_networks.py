"""Whole networks in the runners, the report tool and the example."""

import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from onnx_samples import residual_classifier, sample
from PIL import Image

AWKWARD_NAME = "my: <net> 100%41@é.onnx"


@pytest.fixture
def example(build, program):
    return program(build / "bin/example_classify")


@pytest.mark.parametrize("data_type", ["F32", "F16", "QASYMM8"])
def test_the_first_layer_that_diverges_is_named(broken_validation, data_type):
    case = f"WrongLayer/Network@Name=ResNet50:Size=48:Thinning=16:DataType={data_type}"
    (error,) = broken_validation.one(f"--case={case}", "--no-shrink", status=1)["errors"]
    assert "the first layer that diverges is 'block2_unit2_conv2' (Convolution), run together with" in error


def test_a_model_runs_on_every_back_end(validation, tmp_path):
    sample(residual_classifier).save(tmp_path / AWKWARD_NAME)
    log = validation.log(f"--model={AWKWARD_NAME}", "--filter=^(NEON|CL|GC)/", "--require=CL,GC")
    assert [test["status"] for test in log["tests"].values()] == ["passed"] * 3
    assert validation.one(f"--case={next(iter(log['tests']))}")["status"] == "passed"


def test_time_is_labelled_by_layer_up_to_the_report(benchmark, tmp_path):
    net = sample(residual_classifier)
    net.nodes[0].name = "/stem/<b>conv #1"
    net.save(tmp_path / "m.onnx")
    timers = "--instruments=wall_clock_timer,scheduler_timer,opencl_timer,gles_timer"
    flags = (
        "--filter=^(NEON|CL|GC)/",
        "--iterations=3",
        "--no-roofline",
        "--json-file=log.json",
        "--trace-file=trace.json",
    )
    tests = benchmark.log("--model=m.onnx", timers, *flags)["tests"].values()
    for test, timer in zip(tests, ("SchedulerTimer", "OpenCLTimer", "GLESTimer"), strict=True):
        assert any(key.startswith(f"{timer}//stem/<b>conv #1/") for key in test["measurements"])
        assert test["measurements"]["Start-up/Load to first result"]["raw"][0] > 0
    events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    assert len({event["tid"] for event in events if event["name"].startswith("/stem/<b>conv #1/")}) == 3

    report = Path(sys.executable).with_name("arm_compute_report")
    subprocess.run([report, "html", "log.json", "--output", "report"], cwd=tmp_path, check=True)
    pages = "".join(page.read_text() for page in (tmp_path / "report").rglob("*.html"))
    assert all(f"Layers ({timer})" in pages for timer in ("SchedulerTimer", "OpenCLTimer", "GLESTimer"))
    assert "/stem/&lt;b&gt;conv #1<" in pages


def test_acl_names_and_flags(build, program):
    done = program(build / "bin/graph_mobilenet_v2")(
        "--Target=NEON", "--type=f16", "--layout=nchw", "--size=32", "--thinning=8"
    )
    assert done.returncode == 0
    assert done.stdout.startswith("Threads : 1\nTarget : NEON\nData type : F16\nData layout : NCHW\n")
    assert done.stdout.endswith("Test passed\n")
    failed = program(build / "bin/graph_lenet")("--data=absent")
    assert (failed.returncode, failed.stdout.splitlines()[-1]) == (255, "Test FAILED")
    assert re.search(r"absent/conv1_\w.npy': No such file", failed.stderr)


def lenet_in_numpy(image, weights):
    x = image[None] / 255
    for name in ("conv1", "conv2"):
        windows = np.lib.stride_tricks.sliding_window_view(x, (5, 5), (1, 2))
        x = np.einsum("cyxij,fcij->fyx", windows, weights[f"{name}_w"]) + weights[f"{name}_b"][:, None, None]
        x = x.reshape(len(x), -1, 2, x.shape[2] // 2, 2).max((2, 4))
    hidden = np.maximum(weights["ip1_w"] @ x.ravel() + weights["ip1_b"], 0)
    powers = np.exp(weights["ip2_w"] @ hidden + weights["ip2_b"])
    return powers / powers.sum()


@pytest.fixture
def lenet(tmp_path):
    """Saves weights in every form that NumPy writes, and a picture. Returns the picture's probabilities."""
    rng = np.random.default_rng(1)
    shapes = {"conv1": (20, 1, 5, 5), "conv2": (50, 20, 5, 5), "ip1": (500, 800), "ip2": (10, 500)}
    forms = [("<f4", "F", 1), (">f4", "F", 2), (">f8", "C", 3), ("<f2", "C", 1)]
    weights = {}
    for (layer, shape), (dtype, order, version) in zip(shapes.items(), forms, strict=True):
        for name, extents in ((f"{layer}_w", shape), (f"{layer}_b", shape[:1])):
            weights[name] = rng.normal(0, np.sqrt(2 / np.prod(shape[1:])), extents).astype(dtype, order)
            with (tmp_path / f"{name}.npy").open("wb") as file:
                np.lib.format.write_array(file, weights[name], (version, 0))
    image = rng.integers(0, 256, (28, 28), np.uint8)
    Image.fromarray(image).save(tmp_path / "a digit.png")
    return lenet_in_numpy(image, weights)


@pytest.mark.parametrize(
    ("flag", "error"), [("--layout=nhwc", 1e-5), ("--layout=nchw", 1e-5), ("--type=qasymm8", 0.03)]
)
def test_weights_picture_and_labels(example, lenet, tmp_path, flag, error):
    (tmp_path / "labels.txt").write_text("\ufeff" + "".join(f"digit {i}\r\n" for i in range(10)) + "\r\n")
    done = example(
        "--network=lenet5", "--data=.", "--image=a digit.png", "--labels=labels.txt", "--save=p.npy", flag
    )
    np.testing.assert_allclose(np.load(tmp_path / "p.npy"), lenet, atol=error)
    assert f"[id = {lenet.argmax()}], digit {lenet.argmax()}\n" in done.stdout.split("----------\n\n")[1][:30]


def test_an_accuracy_run(example, lenet, tmp_path):
    ranking = np.argsort(-lenet)
    (tmp_path / "list.txt").write_text("".join(f"a digit.png\t{ranking[rank]}\n" for rank in (0, 0, 4, 5, 0)))
    done = example("--network=lenet5", "--data=.", "--validation-file=list.txt", "--validation-range=1,3")
    assert "Top 1 accuracy : 0.3333 (1 of 3)\nTop 5 accuracy : 0.6667 (2 of 3)\n" in done.stdout
