"""How much slower a case became, and how sure that is.

The unit of evidence is a run, that is, a process. Its samples share one memory layout and one moment on
the machine, so however many they are, they say little about the next run.
"""

import math
import statistics
from dataclasses import dataclass

from scipy.special import bdtr, stdtr, stdtrit

from ..logs.model import Case

TRIMMED_SHARE = 0.2  # of the runs, at each end: a burst of noise spoils whole runs
LEAST_NOISE = 0.005  # run-to-run deviation that is assumed even of the steadiest samples
PRIOR_WEIGHT = 4  # the expected noise counts as this many runs beside the measured noise
STRETCHES = 5
LEAST_CASES_FOR_SUITE_NOISE = 8


@dataclass(frozen=True)
class Estimate:
    ratio: float  # new time over base time
    interval: tuple[float, float]  # 95% confidence, for this case alone
    p_value: float  # two-sided, not yet corrected for the number of cases


@dataclass(frozen=True)
class _Trimmed:
    mean: float
    squares: float  # winsorised sum of squared deviations
    count: int


def paired(base: list[Case], new: list[Case]) -> Estimate:
    """For runs made in back-to-back pairs: the median ratio, and a sign test.

    If a coin ordered each pair of equal builds, either is as likely to win, whatever shape the noise has.
    """
    ratios = sorted(after.median_us / before.median_us for before, after in zip(base, new, strict=True))
    slower, faster = sum(ratio > 1 for ratio in ratios), sum(ratio < 1 for ratio in ratios)
    p_value = min(1, 2 * float(bdtr(min(slower, faster), slower + faster, 0.5)))
    outside = max(0, int((bdtr(range(len(ratios)), len(ratios), 0.5) <= 0.025).sum()) - 1)
    return Estimate(statistics.median(ratios), (ratios[outside], ratios[-1 - outside]), p_value)


def independent(base: list[Case], new: list[Case], suite_noise: float) -> Estimate:
    """For runs made apart: Yuen's trimmed t test, with a prior that stands in for runs that are missing."""
    before, after = (_trim([math.log(run.median_us) for run in runs]) for runs in (base, new))
    wander = max(statistics.median(map(_wander, runs)) for runs in (base, new))
    expected_noise = max(LEAST_NOISE, wander, suite_noise)
    freedom = PRIOR_WEIGHT + before.count + after.count - 2
    variance = (PRIOR_WEIGHT * expected_noise**2 + before.squares + after.squares) / freedom
    shift, error = after.mean - before.mean, math.sqrt(variance * (1 / before.count + 1 / after.count))
    margin = min(float(stdtrit(freedom, 0.975)) * error, 100)
    p_value = 2 * float(stdtr(freedom, -abs(shift) / error))
    return Estimate(math.exp(shift), (math.exp(shift - margin), math.exp(shift + margin)), p_value)


def suite_noise(sides: list[tuple[list[Case], list[Case]]]) -> float:
    """Most cases of a suite do not change, so the scatter of their ratios shows the run-to-run noise."""
    if len(sides) < LEAST_CASES_FOR_SUITE_NOISE:
        return 0
    ratios = [math.log(new[0].median_us / base[0].median_us) for base, new in sides]
    centre = statistics.median(ratios)
    return 1.4826 * statistics.median(abs(ratio - centre) for ratio in ratios) / math.sqrt(2)


def _trim(values: list[float]) -> _Trimmed:
    cut = int(TRIMMED_SHARE * len(values))
    kept = sorted(values)[cut : len(values) - cut]
    winsorised = kept + [kept[0], kept[-1]] * cut
    centre = statistics.fmean(winsorised)
    return _Trimmed(statistics.fmean(kept), sum((value - centre) ** 2 for value in winsorised), len(kept))


def _wander(run: Case) -> float:
    """How far the median moves within one run: the next run will be no steadier."""
    samples, count = run.samples_us, min(STRETCHES, len(run.samples_us))
    stretches = [samples[i * len(samples) // count : (i + 1) * len(samples) // count] for i in range(count)]
    medians = [math.log(statistics.median(stretch)) for stretch in stretches]
    deviation = math.dist(medians, [statistics.fmean(medians)] * count) / math.sqrt(count)
    tick = 1 / run.median_us if all(sample.is_integer() for sample in samples) else 0  # ACL counts whole µs
    return max(deviation, tick)
