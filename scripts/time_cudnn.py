"""Times torchvision's networks at batch 1 on cuDNN in strict F32, as replays of a CUDA graph.

Needs an NVIDIA GPU and: pip install torch torchvision
"""

import argparse
import statistics

import torch
from torch.fx.experimental.optimization import fuse
from torchvision import models

REPLAYS = 50
SAMPLES = 9


def milliseconds(network: torch.nn.Module, image: torch.Tensor) -> float:
    """The median time of a replay, whose result must be that of a plain run."""
    stream = torch.cuda.Stream()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):  # cuDNN tries its algorithms here, which a capture would forbid.
        for _ in range(3):
            expected = network(image)
    torch.cuda.synchronize()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        result = network(image)

    times: list[float] = []
    for _ in range(SAMPLES):
        start, end = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
        start.record()
        for _ in range(REPLAYS):
            graph.replay()
        end.record()
        end.synchronize()
        times.append(start.elapsed_time(end) / REPLAYS)
    torch.testing.assert_close(result, expected, rtol=0, atol=1e-3 * float(expected.abs().max()))
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names", nargs="*", default=["resnet50", "vgg16", "mobilenet_v2"], help="torchvision's names"
    )
    names = parser.parse_args().names
    if unknown := set(names) - set(models.list_models(module=models)):
        parser.error(f"torchvision has no classifier named {', '.join(sorted(unknown))}")
    if not torch.cuda.is_available():
        parser.error("PyTorch finds no NVIDIA GPU")

    torch.backends.cudnn.benchmark = True
    torch.backends.cudnn.allow_tf32 = False
    torch.backends.cuda.matmul.allow_tf32 = False
    torch.set_grad_enabled(False)
    print(torch.cuda.get_device_name(), "PyTorch", torch.__version__, "cuDNN", torch.backends.cudnn.version())
    print("| Network | NCHW, ms | NHWC, ms |\n|---|---|---|")
    for name in names:
        # Batch normalisation is folded, as in our graphs.
        network = fuse(models.get_model(name).eval()).cuda()
        image = torch.randn(1, 3, 224, 224, device="cuda")
        times = [
            milliseconds(network.to(memory_format=layout), image.contiguous(memory_format=layout))
            for layout in (torch.contiguous_format, torch.channels_last)
        ]
        print(f"| {name} | {times[0]:.3f} | {times[1]:.3f} |", flush=True)


if __name__ == "__main__":
    main()
