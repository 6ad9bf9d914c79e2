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
LEAST_NOISE = 0.01  # run-to-run deviation that is assumed even of the steadiest samples
PRIOR_WEIGHT = 4  # the expected noise counts as this many runs beside the measured noise
STRETCHES = 5
LEAST_CASES_FOR_NOISE = 8
LEAST_RUNS_FOR_NOISE = 3
_MAD_TO_DEVIATION = 1.4826

# Fitted to a shared virtual machine, where a case can sit at either of two speeds for many seconds.
DRIFT_PER_NOISE = 60
MOST_DRIFT = 0.45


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
    before, after = _trim(base), _trim(new)
    wander = max(statistics.median(map(_wander, runs)) for runs in (base, new))
    expected_noise = max(LEAST_NOISE, wander, suite_noise)
    freedom = PRIOR_WEIGHT + before.count + after.count - 2
    variance = (PRIOR_WEIGHT * expected_noise**2 + before.squares + after.squares) / freedom
    shift, error = after.mean - before.mean, math.sqrt(variance * (1 / before.count + 1 / after.count))
    margin = min(float(stdtrit(freedom, 0.975)) * error, 100)
    p_value = 2 * float(stdtr(freedom, -abs(shift) / error))
    return Estimate(math.exp(shift), (math.exp(shift - margin), math.exp(shift + margin)), p_value)


def suite_noise(sides: list[tuple[list[Case], list[Case]]]) -> float | None:
    """The run-to-run deviation of a typical case, or None if the logs cannot show it."""
    repeats = [runs for pair in sides for runs in pair if len(runs) >= LEAST_RUNS_FOR_NOISE]
    if repeats:
        return statistics.median(math.sqrt(each.squares / (each.count - 1)) for each in map(_trim, repeats))
    if len(sides) < LEAST_CASES_FOR_NOISE:
        return None
    # Most cases of a suite do not change, so their ratios scatter by the noise of two runs.
    ratios = [math.log(new[0].median_us / base[0].median_us) for base, new in sides]
    centre = statistics.median(ratios)
    return _MAD_TO_DEVIATION * statistics.median(abs(ratio - centre) for ratio in ratios) / math.sqrt(2)


def drift(noise: float | None) -> float:
    """How far a case may move between two batches of runs, while it is steady within each."""
    return MOST_DRIFT if noise is None else min(DRIFT_PER_NOISE * noise, MOST_DRIFT)


def _trim(runs: list[Case]) -> _Trimmed:
    values = [math.log(run.median_us) for run in runs]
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
    deviation = math.dist(medians, [statistics.fmean(medians)] * count) / math.sqrt(count)  # pstdev is slow
    tick = 1 / run.median_us if all(sample.is_integer() for sample in samples) else 0  # ACL counts whole µs
    return max(deviation, tick)
