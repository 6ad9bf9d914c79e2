"""The checks against kernels that are wrong on purpose (broken_implementations.cpp), and honest ones."""

import re
import shlex
import subprocess
from pathlib import Path

import numpy as np
import pytest

CAUGHT_BY = {
    "WrongTail": "dimension 0 is 64 (the last)",
    "OneUnwritten": "1 of them never written",
    "WritesPastEnd": "touching byte 0 past the end of output",
    "WritesBeforeStart": "before the start of output",
    "ReadsPastEnd": "touching byte 0 past the end of input",
    "ReadsBeforeStart": "touching byte 1 before the start of input",
    "WritesPastEndOnCL": "past the end of row",
    "WritesPastEndOnGC": "past the end of row",
    "AddsZeroToPadding": "past the end of row 0 of d was overwritten",
    "ChangesInput": "the input b was changed",
    "IgnoresStrides": "In unaligned views",
    "NeedsAlignment": "In unaligned views",
    "NotInPlace": "in place on input",
    "TruncatesToHalf": "are wrong",
    "HalfPrecision": "are wrong",
    "DropsATermOfLongSums": "are wrong",
    "Biased": "are biased",
    "LosesNan": "In special values",
    "Overflows": "In special values",
    "Cancels": "are wrong",
    "WrapsAround": "are wrong",
    "ReadsCWhenBetaIsZero": "In special values",
    "DependsOnThreads": "differs from that of 1 thread",
    "AddsToOutput": "got -nan",
    "RunsOnlyOnce": "In a second run",
    "FreezesWeights": "In a second run",
    "WrongAfterPrepare": "after prepare()",
    "WrongLayer": "the first layer that diverges is 'block2_unit2_conv2'",
    "Aborts": "signal 6",
    "Exits": "exited with status 0",
    "Throws": "exception",
    "Hangs": "still running after 2 seconds",
    "AcceptsAnything": "validate() accepts",
}


def test_every_broken_kernel_is_listed(broken_validation):
    names = {
        entry["name"].split("/")[0] for entry in broken_validation.log("--list-tests")["list_tests"].values()
    }
    assert {name for name in names if not name.startswith("Honest")} - {"NEON", "CL", "GC"} == set(CAUGHT_BY)


@pytest.mark.parametrize(("name", "message"), CAUGHT_BY.items())
def test_precommit_catches(broken_validation, name, message):
    timeout = 2 if name == "Hangs" else 120
    log = broken_validation.log(
        f"--filter=^{name}/", "--stop-on-error", "--no-shrink", f"--timeout={timeout}", status=1
    )
    *_, last = log["tests"].values()
    assert message in last["errors"][0].replace("got nan", "got -nan")
    assert last["measurements"] == {}


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_honest_kernels_pass(broken_validation, seed):
    summary = broken_validation.log("--filter=^Honest(BackwardSum|Libm)/", f"--seed={seed}", "--jobs=2")[
        "summary"
    ]
    assert summary["passed"] == summary["total"] > 100


@pytest.mark.parametrize(
    "case", ["ActivationLayer@Activation=TANH:A=0", "Gaussian5x5@Shape=4x4:BorderMode=UNDEFINED"]
)
def test_a_pass_that_proves_nothing_is_no_pass(validation, case):
    test = validation.one(f"--case=NEON/{case}", status=2)
    assert test["status"] == "skipped"
    assert "prove nothing" in test["infos"][0]


def test_a_failure_names_the_worst_element_and_replays(broken_validation):
    test = broken_validation.one("--case=HalfPrecision/GEMM@M=5", "--seed=random", "--no-shrink", status=1)
    assert re.search(r"Worst at \[\d+, \d+\]: expected \S+, got \S+, allowed \S+", test["errors"][0])
    again = subprocess.run(test["replay"], shell=True, capture_output=True, text=True)
    assert again.returncode == 1
    assert test["errors"][0] in again.stdout


@pytest.mark.parametrize(
    ("case", "smallest"),
    [
        ("DropsATermOfLongSums/GEMM@M=9:N=6:K=9000:Alpha=2", "DropsATermOfLongSums/GEMM@M=1:N=1:K=5001"),
        ("ReadsPastEnd/Gaussian5x5@Shape=40x30:BorderMode=CONSTANT", "ReadsPastEnd/Gaussian5x5@Shape=1x1"),
    ],
)
def test_failures_and_crashes_shrink(broken_validation, case, smallest):
    (info,) = broken_validation.one(f"--case={case}", status=1)["infos"]
    assert f"--case={smallest}" in shlex.split(info.splitlines()[0])


def test_tensors_are_dumped_on_request(broken_validation, tmp_path):
    broken_validation("--case=HalfPrecision/GEMM@M=5:N=7:K=3", "--no-shrink", "--dump-dir=dump")
    (folder,) = Path(tmp_path, "dump").iterdir()
    a, b, expected, got = (np.load(folder / f"{name}.npy") for name in ("a", "b", "d-expected", "d-got"))
    np.testing.assert_allclose(expected, a @ b, atol=1e-6)
    assert got.shape == (5, 7)
    assert 1e-6 < np.abs(got - expected).max() < 1e-2


def test_accuracy_table_shows_the_share_of_the_bound(validation):
    output = validation("--filter=^NEON/(GEMM|Gaussian5x5)/", "--log-format=none", "--accuracy").stdout
    assert re.search(r"^ 0\.000  NEON/Gaussian5x5/U8$", output, re.M)
    assert 0.05 < float(re.search(r"^ (\S+)  NEON/GEMM/", output, re.M)[1]) <= 1
