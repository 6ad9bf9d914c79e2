"""The tuner's flags, and the OpenCL examples."""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

CASES = [f"--case={api}/BitwiseNot@Shape=64x8" for api in ("CL", "GC")]
Run = Callable[..., subprocess.CompletedProcess[str]]


@pytest.fixture
def run(build: Path) -> Run:
    return lambda name, *flags: subprocess.run([build / "bin" / name, *flags], capture_output=True, text=True)


@pytest.mark.parametrize("runner", ["arm_compute_validation", "arm_compute_benchmark"])
def test_workers_share_one_tuner_file(runner: str, run: Run, tmp_path: Path) -> None:
    file = tmp_path / "tuned.json"
    flags = [*CASES, "--jobs=2", "--iterations=1", f"--tuner-file={file}"]
    missing = run(runner, *flags)
    assert missing.returncode == 2
    assert "No such file" in missing.stderr
    assert run(runner, *flags, "--enable-tuner", "--tuner-mode=rapid").returncode == 0
    tuned = file.read_text()
    assert [any("BitwiseNot" in key for key in keys) for keys in json.loads(tuned)["devices"].values()] == [
        True
    ] * 2
    assert run(runner, *flags).returncode == 0
    assert file.read_text() == tuned


def test_a_foreign_tuner_file_is_left_alone(run: Run, tmp_path: Path) -> None:
    file = tmp_path / "acl_tuner.csv"
    file.write_text("activation_layer_f32_56_56;4;2;1\n")
    refused = run("arm_compute_validation", *CASES, "--enable-tuner", f"--tuner-file={file}")
    assert refused.returncode == 2
    assert "not a tuner file" in refused.stderr
    assert file.read_text().startswith("activation")


def test_the_sgemm_example_tunes_once(run: Run, tmp_path: Path) -> None:
    first, second = (run("example_cl_sgemm", tmp_path / "tuned.json").stdout for _ in range(2))
    assert first.startswith("d(95, 63) = 576,")
    assert "after 0 new" not in first
    assert second == "d(95, 63) = 576, after 0 new tunings\n"


def test_the_interop_examples(run: Run) -> None:
    assert run("example_cl_convolution").stdout == "spot = 200\n"
    assert run("example_cl_events").stdout.startswith("last pixel = 200,")
