"""Records real timings for calibrate.py: one benchmark process after another, each with its own log."""

import argparse
import multiprocessing
import subprocess
import time
from pathlib import Path

import numpy as np

from arm_compute_report.verdicts.program import DEFAULT_FLAGS

# Each case has a twin with 5% more work, which plays the part of a slower build.
_SIZES = {
    "NEON/GEMM@M=64:N=64:K={}": 200,
    "NEON/GEMM@M=256:N=256:K={}": 200,
    "NEON/GEMM@M=1:N=1000:K={}": 400,
    "NEON/ConvolutionLayer@In=28x{}x32:Kernel=3x3:Filters=32:Pad=1": 40,
    "NEON/Gaussian5x5@Shape=640x{}": 400,
    "NEON/ActivationLayer@Shape=256x{}:DataType=F32:Activation=LOGISTIC": 200,
    "NEON/ArithmeticAddition@Shape=320x{}:DataType=U8": 240,
    "NEON/ArithmeticAddition@Shape=640x{}:DataType=F32": 400,
}
TWINS = {name.format(size): name.format(size * 21 // 20) for name, size in _SIZES.items()}


def neighbour():
    """Sweeps 256 MiB through the shared cache, in bursts of up to a second."""
    memory, random = np.ones(32 << 20), np.random.default_rng()
    while True:
        end = time.monotonic() + random.uniform(0, 1)
        while time.monotonic() < end:
            memory += 1
        time.sleep(random.uniform(0, 0.5))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", help="path of arm_compute_benchmark")
    parser.add_argument("folder", type=Path, help="logs are added to this folder")
    parser.add_argument("--seconds", type=float, default=55)
    parser.add_argument("--neighbour", action="store_true", help="keep another core and the memory busy")
    options = parser.parse_args()

    options.folder.mkdir(parents=True, exist_ok=True)
    if options.neighbour:
        multiprocessing.Process(target=neighbour, daemon=True).start()
    cases = [f"--case={name}" for pair in TWINS.items() for name in pair]
    end = time.monotonic() + options.seconds
    while time.monotonic() < end:
        log = f"--json-file={options.folder / str(time.time_ns())}.json"
        subprocess.run([options.benchmark, *DEFAULT_FLAGS, *cases, log], check=True, capture_output=True)
