"""The report's overview plots, as inline SVG that takes its colours from the page's style sheet."""

import io
import re
from collections import defaultdict

import matplotlib
import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from ..logs.model import SMALLEST, Log
from ..text import printable
from .tables import PeerSummary, Scaling

# matplotlib needs real colours, so each stands in for a CSS variable until the SVG is written.
_VARIABLES = ["muted", "line", *(f"series-{index}" for index in range(6))]
_STAND_INS = {f"#0a0b{index:02x}": f"var(--{name})" for index, name in enumerate(_VARIABLES)}
_INK, _GRID, *_SERIES = _STAND_INS

matplotlib.rcParams.update(
    {
        "svg.fonttype": "none",
        "svg.hashsalt": "reproducible",
        "text.parse_math": False,
        "text.color": _INK,
        "font.size": 10,
        "axes.edgecolor": _GRID,
        "axes.labelcolor": _INK,
        "axes.grid": True,
        "axes.axisbelow": True,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "grid.color": _GRID,
        "xtick.color": _GRID,
        "xtick.labelcolor": _INK,
        "ytick.color": _GRID,
        "ytick.labelcolor": _INK,
        "legend.facecolor": "none",
        "legend.edgecolor": _GRID,
    }
)


def rooflines(logs: list[Log], implementations: list[str]) -> list[tuple[str, Markup]]:
    """One plot for each machine and set-up, since each has its own ceilings."""
    groups: dict[str, dict[str, list[tuple[float, ...]]]] = defaultdict(lambda: defaultdict(list))
    for log in logs:
        for case in log.cases.values():
            if (measured := case.performance) and (roof := measured.roofline):
                rates = (
                    measured.gflops,
                    measured.gbytes_per_second,
                    roof.peak_gflops,
                    roof.copy_gbytes_per_second,
                )
                if min(rates) > SMALLEST:
                    groups[f"{case.setup} · {log.machine.description}"][case.implementation].append(rates)
    return [(title, _roofline(points, implementations)) for title, points in sorted(groups.items())]


def _roofline(points: dict[str, list[tuple[float, ...]]], implementations: list[str]) -> Markup:
    axes = _axes("Operations per byte", "GFLOP/s")
    axes.set(xscale="log", yscale="log")
    for implementation, rates in points.items():
        gflops, gbytes, _, _ = np.transpose(rates)
        colour = _SERIES[implementations.index(implementation) % len(_SERIES)]
        axes.plot(
            gflops / gbytes, gflops, "o", ms=4, mew=0, alpha=0.8, c=colour, label=_label(implementation)
        )

    gflops, gbytes, peaks, copies = np.concatenate(list(points.values())).T
    intensity, peak = gflops / gbytes, peaks.max()
    ridges = peak / copies.max(), peak / copies.min()
    x = np.array([min(intensity.min(), ridges[0]) / 2, *ridges, max(intensity.max(), ridges[1]) * 2])
    fastest, slowest = np.minimum(x * copies.max(), peak), np.minimum(x * copies.min(), peak)
    axes.fill_between(x, slowest, fastest, color=_INK, alpha=0.12, lw=0)
    axes.plot(x, fastest, c=_INK, lw=1.2)
    axes.set_ylim(min(gflops.min() / 2, peak / 20), max(gflops.max(), peak) * 1.5)
    axes.legend(loc="lower right")
    return _svg(axes)


def peers(summaries: list[PeerSummary]) -> Markup:
    axes = _axes("Speed-up over the peer", "", 0.8 + 0.35 * len(summaries))
    axes.set_xscale("log", base=2)
    for row, summary in enumerate(summaries):
        jitter = np.random.default_rng(0).uniform(-0.2, 0.2, len(summary.speedups))
        axes.plot(summary.speedups, row + jitter, "o", ms=4, mew=0, alpha=0.6, c=_SERIES[0])
        axes.plot(summary.geometric_mean, row, "|", ms=18, mew=2, c=_SERIES[1])
    axes.axvline(1, c=_INK, lw=1.2)
    axes.set_yticks(range(len(summaries)), [_label(f"{each.back_end} / {each.peer}") for each in summaries])
    axes.set_ylim(len(summaries) - 0.5, -0.5)
    axes.set_xlim(min(axes.get_xlim()[0], 0.5), max(axes.get_xlim()[1], 2))
    return _svg(axes)


def scaling(sweeps: list[Scaling]) -> Markup:
    axes = _axes("Threads", "Speed-up")
    # One path broken by NaNs: thousands of separate lines take seconds to draw.
    points = [point for sweep in sweeps for point in [*sweep.speedups.items(), (np.nan, np.nan)]]
    threads, speedups = np.transpose(points)
    axes.plot(threads, speedups, "o-", ms=3, mew=0, lw=0.8, alpha=0.6, c=_SERIES[0], label="one case")
    ends = np.array([np.nanmin(threads), np.nanmax(threads)])
    axes.plot(ends, ends / ends[0], "--", c=_INK, lw=1.2, label="ideal")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(loc="upper left")
    return _svg(axes)


def _label(text: str) -> str:
    """Short, and within the font that matplotlib measures text with. The tables hold the full name."""
    return printable(text).encode("ascii", "replace").decode().lstrip("_")[:24] or "?"


def _axes(x_label: str, y_label: str, height: float = 3.1) -> Axes:
    return Figure(figsize=(5.2, height), layout="constrained").add_subplot(xlabel=x_label, ylabel=y_label)


def _svg(axes: Axes) -> Markup:
    for axis in (axes.xaxis, axes.yaxis):
        if isinstance(axis.get_major_locator(), LogLocator):
            axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
            axis.set_minor_formatter(NullFormatter())
    buffer, figure = io.StringIO(), axes.get_figure(root=True)
    assert figure
    figure.savefig(
        buffer, format="svg", transparent=True, metadata=dict.fromkeys(["Date", "Creator", "Type", "Format"])
    )
    svg = buffer.getvalue()
    return Markup(re.sub("|".join(_STAND_INS), lambda match: _STAND_INS[match[0]], svg[svg.index("<svg") :]))
