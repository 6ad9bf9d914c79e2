"""Writes the ONNX files that docs/models.md measures into a folder, with a photograph and ImageNet's labels.

Needs: pip install torch torchvision timm onnx onnxscript onnxruntime matplotlib
ResNet-18 and ResNet-50 come pretrained from Hugging Face. The rest are untrained, and serve for timing.
"""

import argparse
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import timm
import torch
from matplotlib import cbook
from onnxruntime import quantization
from PIL import Image
from torchvision import models, transforms

SIDE = 224
PREPROCESS = transforms.Compose(
    [
        transforms.Resize(256),
        transforms.CenterCrop(SIDE),
        transforms.ToTensor(),
        transforms.Normalize(timm.data.IMAGENET_DEFAULT_MEAN, timm.data.IMAGENET_DEFAULT_STD),
    ]
)


def untrained(model: torch.nn.Module) -> torch.nn.Module:
    """Default weights shrink the activations layer by layer, down to denormals that would spoil a timing."""
    for layer in model.modules():
        if isinstance(layer, torch.nn.Conv2d | torch.nn.Linear):
            torch.nn.init.kaiming_normal_(layer.weight)
            if layer.bias is not None:
                torch.nn.init.normal_(layer.bias, std=0.1)
        elif isinstance(layer, torch.nn.BatchNorm2d):
            layer.momentum = None  # Takes the statistics of the batch below.
    with torch.no_grad():
        model.train()(torch.randn(2, 3, SIDE, SIDE))
    return model


NETWORKS: dict[str, Callable[[], torch.nn.Module]] = {
    "resnet18": lambda: timm.create_model("resnet18.a1_in1k", pretrained=True),
    "resnet50": lambda: timm.create_model("resnet50.a1_in1k", pretrained=True),
    "vgg16": lambda: untrained(models.vgg16()),
    "googlenet": lambda: untrained(models.googlenet(aux_logits=False, init_weights=False)),
    "alexnet": lambda: untrained(models.alexnet()),
    "squeezenet": lambda: untrained(models.squeezenet1_1()),
    "mobilenet_v2": lambda: untrained(models.mobilenet_v2()),
}
QUANTISED = ("resnet50", "mobilenet_v2")


class Samples(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, inputs: list[torch.Tensor]) -> None:
        self.inputs: Iterator[torch.Tensor] = iter(inputs)

    def get_next(self) -> dict[str, np.ndarray] | None:
        sample = next(self.inputs, None)
        return None if sample is None else {"input": sample.numpy()}


def export(model: torch.nn.Module, path: Path) -> None:
    torch.onnx.export(
        model.eval(),
        (torch.zeros(2, 3, SIDE, SIDE),),
        path,
        input_names=["input"],
        output_names=["logits"],
        dynamic_shapes=({0: torch.export.Dim("batch")},),
        verbose=False,
    )


def quantise(source: Path, target: Path, photograph: torch.Tensor) -> None:
    """U8 activations and S8 weights, scaled by channel: the form that ONNX Runtime is fastest on for x86."""
    quantization.quantize_static(
        onnx.load(source),
        target,
        Samples([photograph, photograph.flip(3)]),
        per_channel=True,
        activation_type=quantization.QuantType.QUInt8,
        weight_type=quantization.QuantType.QInt8,
    )


def save_logits(model: Path, photograph: torch.Tensor) -> None:
    (logits,) = onnxruntime.InferenceSession(model).run(None, {"input": photograph.numpy()})
    np.save(model.with_suffix(".logits.npy"), logits)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=NETWORKS, nargs="+", default=list(NETWORKS))
    options = parser.parse_args()
    folder: Path = options.folder
    folder.mkdir(parents=True, exist_ok=True)

    picture = shutil.copy(cbook.get_sample_data("grace_hopper.jpg", asfileobj=False), folder)
    photograph = PREPROCESS(Image.open(picture)).unsqueeze(0)
    np.save(folder / "grace_hopper.npy", photograph.numpy())
    labels = models.ResNet50_Weights.DEFAULT.meta["categories"]
    (folder / "labels.txt").write_text("".join(f"{label}\n" for label in labels))

    for name in options.only:
        torch.manual_seed(1)
        files = [folder / f"{name}.onnx"]
        export(NETWORKS[name](), files[0])
        if name in QUANTISED:
            files.append(folder / f"{name}_int8.onnx")
            quantise(files[0], files[1], photograph)
        for path in files:
            save_logits(path, photograph)
            print(path, flush=True)


if __name__ == "__main__":
    main()
