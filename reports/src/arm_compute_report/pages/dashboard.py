"""The dashboard of a history store."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..history.trends import CONFIRMING_COMMITS, Trend
from .render import write_page

CHART_HEIGHT = 1000


@dataclass
class Chart:
    """SVG geometry: x counts the machine's commits, and y falls from 0 at `high_us` to CHART_HEIGHT."""

    low_us: float
    high_us: float
    points: str


def chart(trend: Trend) -> Chart:
    # The margins keep a flat trend flat, where a tight scale would blow its noise up to full height.
    low, high = trend.times_us.min() * 0.95, trend.times_us.max() * 1.05
    heights = np.rint((high - trend.times_us) / (high - low) * CHART_HEIGHT).astype(int).tolist()
    points = [f"{x},{y}" for x, y in zip(trend.positions, heights, strict=True)]
    return Chart(low, high, " ".join(points))


def write_dashboard(
    trends: list[Trend], folder: Path, title: str, recent: int, compare_url: str | None
) -> Path:
    trends = sorted(trends, key=lambda trend: (trend.name, trend.setup))
    timelines = list({id(trend.timeline): trend.timeline for trend in trends}.values())
    changes = [
        (trend, step)
        for trend in trends
        for step in trend.steps
        if trend.positions[step.index] >= len(trend.timeline.commits) - recent
    ]
    changes.sort(key=lambda change: (not change[1].confirmed, -abs(math.log(change[1].ratio))))
    return write_page(
        "dashboard.html",
        folder,
        title=title,
        trends=trends,
        timelines=timelines,
        changes=changes,
        recent=recent,
        confirming_commits=CONFIRMING_COMMITS,
        compare_url=compare_url,
        chart=chart,
        chart_height=CHART_HEIGHT,
    )
