"""Times the vision operators on both GPU APIs, beside OpenCV's OpenCL path, as a Markdown table.

Needs opencv-python, since conda-forge's OpenCV has no OpenCL. Further flags go to the benchmark.
"""

import argparse
import functools
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2  # type: ignore[import-not-found, unused-ignore]
import numpy as np

BATCH = 20
EDGE = {"borderType": cv2.BORDER_REPLICATE}
BOX = np.ones((3, 3), np.uint8)
WEIGHTS = np.arange(25, dtype=np.float32).reshape(5, 5) / 300
TILT = np.array([[0.94, -0.34, 900], [0.34, 0.94, -900], [1e-6, 2e-6, 1]])
SMALLER = 5 / 12


@dataclass
class Work:
    """Our case, and OpenCV's call on the same sizes: call(inputs, output or None, (width, height))."""

    case: str
    call: Callable[[Any, Any, tuple[int, int]], Any] | None = None
    channels: tuple[int, ...] = (1,)
    rows: float = 1  # Of each input, per row of the picture.
    dtype: Any = np.uint8
    even: bool = False


def smaller(size: tuple[int, int]) -> tuple[int, int]:
    return int(size[0] * SMALLER), int(size[1] * SMALLER)


def converting(formats: str, code: int, channels: int, rows: float = 1) -> Work:
    case = f"ColorConvert:Conversion={formats}"
    return Work(
        case, lambda x, y, _: cv2.cvtColor(x[0], code, y), (channels,), rows, even="YU" in formats or rows > 1
    )


WORKS = [
    Work("ArithmeticAddition:DataType=U8", lambda x, y, _: cv2.add(x[0], x[1], y), (1, 1)),
    Work("ArithmeticAddition:DataType=F32", lambda x, y, _: cv2.add(x[0], x[1], y), (1, 1), dtype=np.float32),
    Work("AbsoluteDifference:DataType=U8", lambda x, y, _: cv2.absdiff(x[0], x[1], y), (1, 1)),
    Work("PixelWiseMultiplication:DataType=U8", lambda x, y, _: cv2.multiply(x[0], x[1], y), (1, 1)),
    Work("BitwiseNot", lambda x, y, _: cv2.bitwise_not(x[0], y)),
    Work(
        "Threshold:Threshold=127:True=200",
        lambda x, y, _: cv2.threshold(x[0], 127, 200, cv2.THRESH_BINARY, y)[1],
    ),
    Work("TableLookup"),
    Work("AccumulateWeighted", lambda x, y, _: cv2.addWeighted(x[0], 0.3, x[1], 0.7, 0, y), (1, 1)),
    Work("DepthConvertLayer:From=U8:DataType=S16"),
    Work("Magnitude:Type=L2NORM"),
    Work("Phase"),
    converting("RGB888-RGBA8888", cv2.COLOR_RGB2RGBA, 3),
    converting("RGB888-U8", cv2.COLOR_RGB2GRAY, 3),
    converting("NV12-RGB888", cv2.COLOR_YUV2RGB_NV12, 1, 1.5),
    converting("YUYV422-RGBA8888", cv2.COLOR_YUV2RGBA_YUYV, 2),
    Work("ColorConvert:Conversion=RGB888-NV12", even=True),
    Work("ChannelExtract:Channel=RGB888-G", lambda x, y, _: cv2.extractChannel(x[0], 1, y), (3,)),
    Work("ChannelCombine:Format=RGB888", lambda x, y, _: cv2.merge(x, y), (1, 1, 1)),
    Work("ChannelCombine:Format=RGBA8888", lambda x, y, _: cv2.merge(x, y), (1, 1, 1, 1)),
    Work("Box3x3", lambda x, y, _: cv2.blur(x[0], (3, 3), y, **EDGE)),
    Work("Gaussian3x3", lambda x, y, _: cv2.GaussianBlur(x[0], (3, 3), 0, y, **EDGE)),
    Work("Gaussian5x5", lambda x, y, _: cv2.GaussianBlur(x[0], (5, 5), 0, y, **EDGE)),
    Work("Erode", lambda x, y, _: cv2.erode(x[0], BOX, y)),
    Work("Median3x3", lambda x, y, _: cv2.medianBlur(x[0], 3, y)),
    Work("Convolution5x5:Matrix=small", lambda x, y, _: cv2.filter2D(x[0], -1, WEIGHTS, y, **EDGE)),
    Work("Sobel3x3:Axes=x", lambda x, y, _: cv2.Sobel(x[0], cv2.CV_16S, 1, 0, y, **EDGE)),
    Work("Sobel5x5:Axes=x", lambda x, y, _: cv2.Sobel(x[0], cv2.CV_16S, 1, 0, y, 5, **EDGE)),
    Work("Scale:Size={}x{}:Policy=BILINEAR", lambda x, y, size: cv2.resize(x[0], smaller(size), y)),
    Work(
        "WarpAffine:Transform=ROTATE:Policy=BILINEAR:BorderMode=CONSTANT",
        lambda x, y, size: cv2.warpAffine(x[0], TILT[:2], size, y),
    ),
    Work(
        "WarpPerspective:Transform=TILT:Policy=BILINEAR:BorderMode=CONSTANT",
        lambda x, y, size: cv2.warpPerspective(x[0], TILT, size, y),
    ),
    Work("Remap:Policy=BILINEAR:BorderMode=CONSTANT"),
    Work("GaussianPyramidHalf:Levels=2", lambda x, y, _: cv2.pyrDown(x[0], y, **EDGE)),
    Work("Histogram"),
    Work("EqualizeHistogram", lambda x, y, _: cv2.equalizeHist(x[0], y)),
    Work("IntegralImage", lambda x, y, _: cv2.integral(x[0], y, cv2.CV_32S)),
    Work("MeanStdDev", lambda x, y, _: cv2.meanStdDev(x[0])),
    Work("MinMaxLocation:Results=values", lambda x, y, _: cv2.minMaxLoc(x[0])),
]


@functools.cache
def noise(shape: tuple[int, int, int], dtype: Any) -> Any:
    return np.random.default_rng(1).integers(0, 256, shape, np.uint8).astype(dtype, copy=False)


def sample_of(result: Any) -> Any:
    parts = result if isinstance(result, tuple) else (result,)
    arrays = [part.get() if isinstance(part, cv2.UMat) else part for part in parts[:2]]
    return np.concatenate([np.ravel(array)[::101].astype(np.float64) for array in arrays])


def opencv_microseconds(work: Work, size: tuple[int, int]) -> float | None:
    """None unless OpenCV agrees with its own CPU path, and is too fast to have fallen back to it."""
    if not work.call:
        return None
    inputs = [noise((int(size[1] * work.rows), size[0], channels), work.dtype) for channels in work.channels]
    expected = work.call(inputs, None, size)
    start = time.perf_counter()
    work.call(inputs, expected if isinstance(expected, np.ndarray) else None, size)
    cpu_seconds = time.perf_counter() - start

    on_gpu = [cv2.UMat(array) for array in inputs]
    output = work.call(on_gpu, None, size)
    samples = []
    for _ in range(5):
        cv2.ocl.finish()
        start = time.perf_counter()
        for _ in range(BATCH):
            work.call(on_gpu, output, size)
        cv2.ocl.finish()
        samples.append((time.perf_counter() - start) / BATCH)
    agrees = np.mean(np.abs(sample_of(output) - sample_of(expected))) < 2
    return (
        1e6 * statistics.median(samples) if agrees and 5 * statistics.median(samples) < cpu_seconds else None
    )


def case_name(api: str, work: Work, size: tuple[int, int]) -> str:
    operator, _, keys = work.case.format(*smaller(size)).partition(":")
    return f"{api}/{operator}@Shape={size[0]}x{size[1]}{keys and ':'}{keys}"


def cells(test: dict[str, Any]) -> tuple[float | None, str]:
    if "performance" not in test:
        return None, f"{test['status']} | "
    timing = test["performance"]
    share = timing["gbytes_per_second"] / timing["roofline"]["copy_gbytes_per_second"]
    return timing["median_us"], f"{timing['median_us']:.1f} | {share:.0%}"


def size_of(text: str) -> tuple[int, int]:
    width, height = map(int, text.split("x"))
    return width, height


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--benchmark", default="build/release/bin/arm_compute_benchmark")
    parser.add_argument("--size", type=size_of, action="append", help="WxH; may be repeated [7680x4320]")
    options, flags = parser.parse_known_args()
    if not cv2.ocl.haveOpenCL() or not cv2.ocl.Device.getDefault().name():
        parser.error("this OpenCV finds no OpenCL GPU")
    cv2.setNumThreads(1)
    sizes = options.size or [(7680, 4320)]
    rows = [(work, size) for size in sizes for work in WORKS if not (work.even and (size[0] | size[1]) % 2)]

    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log.json")
        cases = [f"--case={case_name(api, work, size)}" for work, size in rows for api in ("CL", "GC")]
        command = [
            options.benchmark,
            "--log-format=none",
            f"--json-file={log}",
            "--require=CL,GC",
            f"--batch={BATCH}",
        ]
        status = subprocess.run([*command, *flags, *cases], stdout=sys.stderr, check=False).returncode
        if not log.exists():
            return status
        tests = json.loads(log.read_text())["tests"]

    print(f"OpenCV {cv2.__version__} on {cv2.ocl.Device.getDefault().name()}; times in microseconds.\n")
    print("| Case | OpenCL | Of a copy | GLES | Of a copy | OpenCV | OpenCV / OpenCL |")
    print("|---" + "|--:" * 6 + "|")
    for work, size in rows:
        (ours, opencl), (_, gles) = (cells(tests[case_name(api, work, size)]) for api in ("CL", "GC"))
        peer = opencv_microseconds(work, size)
        against = f"{peer:.1f} | {peer / ours:.1f}" if peer and ours else " | "
        print(f"| {case_name('', work, size)[1:]} | {opencl} | {gles} | {against} |", flush=True)
    return status


if __name__ == "__main__":
    sys.exit(main())
