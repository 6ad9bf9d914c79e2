"""Small ONNX models in the forms that exporters write."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

LAST = 2**63 - 1


class Net:
    """net.Relu(x) adds a node and returns its output. Arrays and lists among its inputs become constants."""

    def __init__(self, opset: int, shape: Sequence[int | str] = ("N", 4, 7, 6)) -> None:
        self.opset, self.shape = opset, shape
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.random = np.random.default_rng(1)

    def __getattr__(self, operator: str) -> Callable[..., str]:
        def add(*inputs: Any, **attributes: Any) -> str:
            name = f"{operator.lower()}{len(self.nodes)}"
            names = [given if isinstance(given, str) else self.constant(given) for given in inputs]
            self.nodes.append(helper.make_node(operator, names, [name], name, **attributes))
            return name

        return add

    def constant(self, values: Any) -> str:
        array = np.asarray(values, np.float32 if isinstance(values, float) else None)
        self.constants.append(numpy_helper.from_array(array, f"data{len(self.constants)}"))
        return self.constants[-1].name

    def noise(self, *shape: int, low: float = -0.5, high: float = 0.5) -> np.ndarray:
        return self.random.uniform(low, high, shape).astype(np.float32)

    def rounded(self, x: str, scale: float, zero: np.integer) -> str:
        return self.DequantizeLinear(self.QuantizeLinear(x, scale, zero), scale, zero)

    def quantized_layer(self, input_scale: float, *shape: int) -> tuple[str, str]:
        scales = self.noise(shape[0], low=0.002, high=0.004)
        weights = self.random.integers(-127, 128, shape, np.int8)
        biases = self.random.integers(-2000, 2000, shape[0], np.int32)
        return (
            self.DequantizeLinear(weights, scales, np.zeros(shape[0], np.int8), axis=0),
            self.DequantizeLinear(biases, scales * np.float32(input_scale), axis=0),
        )

    def model(self) -> onnx.ModelProto:
        graph = helper.make_graph(
            self.nodes,
            "sample",
            [helper.make_tensor_value_info("x", TensorProto.FLOAT, self.shape)],
            [helper.make_tensor_value_info(self.nodes[-1].output[0], TensorProto.FLOAT, None)],
            self.constants,
        )
        return helper.make_model(graph, opset_imports=[helper.make_opsetid("", self.opset)], ir_version=10)

    def save(self, path: Path, **options: Any) -> Path:
        onnx.save(self.model(), path, **options)
        return path


def residual_classifier(n: Net) -> None:
    x = n.Conv("x", n.noise(4, 4, 3, 3), pads=[1, 1, 1, 1])
    x = n.BatchNormalization(x, n.noise(4), n.noise(4), n.noise(4), n.noise(4, low=0.5, high=2), epsilon=0.01)
    x = n.MaxPool(n.Relu(n.Add(x, "x")), kernel_shape=[3, 2], strides=[2, 2], ceil_mode=1)
    x = n.Concat(x, n.Conv(x, n.noise(3, 4, 1, 1), n.noise(3)), axis=1)
    n.Softmax(n.Gemm(n.Flatten(n.GlobalAveragePool(x)), n.noise(5, 7), n.noise(5), transB=1))


def traced_view(n: Net) -> None:
    """x.view(x.size(0), -1), as PyTorch's older exporter writes it."""
    x = n.Relu(n.Conv("x", n.noise(3, 4, 3, 2), n.noise(3), strides=[2, 1]))
    batch = n.Gather(n.Shape(x), n.Constant(value=numpy_helper.from_array(np.array(0))))
    batch = n.Unsqueeze(batch, [0]) if n.opset >= 13 else n.Unsqueeze(batch, axes=[0])
    x = n.Dropout(n.Reshape(x, n.Concat(batch, [-1], axis=0)))
    n.Add(n.MatMul(x, n.noise(45, 5)), n.noise(5))


def shuffled_channels(n: Net) -> None:
    shape = n.Shape("x")
    half = n.Cast(n.Div(n.Slice(shape, [1], [2]), [2]), to=TensorProto.INT64)
    plane = n.Slice(n.Slice(shape, [-1], [1], [0], [-1]), [LAST], [-LAST], [0], [-1])
    x = n.Reshape("x", n.Concat([0], n.Sub(n.Mul([3], [1]), [1]), half, plane, axis=0))
    n.Conv(n.Reshape(n.Transpose(x, perm=[0, 2, 1, 3, 4]), shape), n.noise(6, 2, 1, 1), group=2)


def traced_padding(n: Net) -> None:
    """F.pad by amounts that follow from the shape, as PyTorch's older exporter writes it."""
    third = n.Div(n.Cast(n.Slice(n.Shape("x"), [2], [3]), to=TensorProto.FLOAT), 3.0)
    sides = n.Cast(n.Concat(n.Ceil(third), n.Floor(third), axis=0), to=TensorProto.INT64)
    pairs = n.Reshape(n.Concat(sides, n.Clip([-4, 1], 0), [0, 0, 0, 0], axis=0), [-1, 2])
    pads = n.Reshape(n.Transpose(n.Slice(pairs, [-1], [-LAST], [0], [-1])), [-1])
    n.Conv(n.Pad("x", pads), n.noise(2, 4, 3, 3))


def mobile_block(n: Net) -> None:
    x = n.Clip(
        n.Conv("x", n.noise(8, 1, 3, 3), n.noise(8), group=4, dilations=[1, 2], pads=[1, 2, 0, 1]), 0.0, 0.6
    )
    gate = n.HardSigmoid(n.Conv(n.ReduceMean(x, [-1, -2]), n.noise(8, 8, 1, 1)), alpha=1 / 6)
    x = n.HardSwish(n.Mul(x, gate))
    n.ReduceMax(n.Mul(x, n.Sigmoid(x)), [2, 3], keepdims=0)


def from_tensorflow(n: Net) -> None:
    x = n.Div(
        n.Sub(n.Transpose("x", perm=[0, 3, 1, 2]), n.noise(6, 1, 1)), n.noise(1, 6, 1, 1, low=1, high=2)
    )
    x = n.Relu(n.Conv(n.Pad(x, [0, 0, 0, 1, 0, 0, 2, 3]), n.noise(5, 6, 2, 3)))
    x = n.MaxPool(n.Pad(x, [0, 0, 1, 1, 0, 0, 1, 1]), kernel_shape=[3, 3])
    x = n.Conv(x, n.noise(4, 5, 2, 2), auto_pad="SAME_UPPER", strides=[2, 1])
    x = n.Conv(x, n.noise(4, 4, 2, 2), auto_pad="SAME_LOWER")
    n.Squeeze(n.GlobalMaxPool(x), [2, 3])


def averages(n: Net) -> None:
    window = {"kernel_shape": [3, 3], "pads": [1, 1, 1, 1]}
    padded = n.AveragePool(n.Pad("x", [0, 0, 1, 1, 0, 0, 1, 1]), kernel_shape=[3, 3])
    x = n.Sum(n.AveragePool("x", **window), n.AveragePool("x", count_include_pad=1, **window), padded)
    n.ReduceSum(n.AveragePool(x, kernel_shape=[1, 1]), [1, 3])


def activations(n: Net) -> None:
    parts = [
        n.LeakyRelu("x"),
        n.Elu("x", alpha=0.5),
        n.Tanh("x"),
        n.Softplus("x"),
        n.Sqrt(n.Abs("x")),
        n.Neg("x"),
    ]
    n.Softmax(n.Concat(*parts, n.Clip("x", "", 0.3), n.Clip(n.Identity("x"), -0.2), axis=-1), axis=1)


def scaled_product(n: Net) -> None:
    filled = n.ConstantOfShape([42], value=numpy_helper.from_array(np.float32([0.25])))
    x = n.Gemm(n.Flatten("x", axis=2), n.Transpose(n.noise(3, 42)), n.noise(8, 1), alpha=0.5, beta=-2.0)
    n.Gemm(x, n.Add(n.Flatten("x", axis=-2), filled), transA=1)


def quantized_classifier(n: Net) -> None:
    x = n.rounded("x", 0.008, np.uint8(128))
    y = n.rounded(
        n.Relu(n.Conv(x, *n.quantized_layer(0.008, 4, 4, 3, 3), pads=[1, 1, 1, 1])), 0.01, np.uint8(0)
    )
    y = n.rounded(
        n.Conv(y, *n.quantized_layer(0.01, 4, 1, 3, 3), group=4, pads=[1, 1, 1, 1]), 0.02, np.uint8(120)
    )
    x = n.rounded(
        n.MaxPool(n.rounded(n.Add(x, y), 0.03, np.uint8(99)), kernel_shape=[2, 2]), 0.03, np.uint8(99)
    )
    x = n.rounded(n.Flatten(n.rounded(n.GlobalAveragePool(x), 0.01, np.uint8(7))), 0.01, np.uint8(7))
    n.rounded(n.Gemm(x, *n.quantized_layer(0.01, 5, 4), transB=1), 0.02, np.uint8(128))


def trained_with_rounding(n: Net) -> None:
    """Float weights behind a quantise/dequantise pair, a float bias, and signed activations."""
    x = n.Conv(
        n.rounded("x", 0.008, np.int8(3)), n.rounded(n.noise(3, 4, 2, 2), 0.004, np.int8(0)), n.noise(3)
    )
    offset = n.DequantizeLinear(
        np.uint8([[[[9]], [[200]], [[31]]]]), np.float32([1, 2, 3]) / 99, np.uint8([7, 99, 0])
    )
    n.Add(n.rounded(x, 0.02, np.int8(-5)), offset)


NEWEST = onnx.defs.onnx_opset_version()
SAMPLES = [
    (residual_classifier, 15),
    (residual_classifier, NEWEST),
    (traced_view, 9),
    (traced_view, 13),
    (shuffled_channels, 14),
    (traced_padding, 13),
    (mobile_block, 18),
    (from_tensorflow, 13),
    (averages, 19),
    (activations, 13),
    (scaled_product, 11),
    (quantized_classifier, 21),
    (trained_with_rounding, 19),
]


def sample(build: Callable[[Net], None], opset: int = 20) -> Net:
    net = Net(opset)
    build(net)
    return net
