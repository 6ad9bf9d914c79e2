"""A comparison as console text, Markdown and JSON."""

import json
import re
from collections import Counter
from dataclasses import asdict

from ..text import change, duration, printable
from .compare import INCONCLUSIVE, Comparison, Finding, Verdict, within

_UNREMARKABLE = (Verdict.SAME, Verdict.PASSED, Verdict.SKIPPED)
_URGENT = (Verdict.NEW_FAILURE, Verdict.SLOWER, Verdict.STILL_FAILING, Verdict.VANISHED)
_COLUMNS = ("Verdict", "Change", "95% interval", "Base", "New", "Case")
MARKDOWN_CHARACTERS = 30_000  # for each of two tables: GitHub refuses a comment of over 65,536


def as_console(comparison: Comparison, every_case: bool) -> str:
    shown = comparison.findings if every_case else _notable(comparison)
    rows = [[*_figures(f), printable(f"{f.name}  ({f.reason})" if f.reason else f.name)] for f in shown]
    table = [list(_COLUMNS), *rows] if rows else []
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = [
        "  ".join([verdict.ljust(widths[0]), *map(str.rjust, figures, widths[1:]), case])
        for verdict, *figures, case in table
    ]
    lines += [f"warning: {printable(warning)}" for warning in comparison.warnings]
    return "\n".join([*lines, _headline(comparison)])


def as_markdown(comparison: Comparison) -> str:
    urgent = [f for f in comparison.findings if f.verdict in _URGENT]
    others = [f for f in _notable(comparison) if f.verdict not in _URGENT]
    blocks = [f"### {_headline(comparison)}"]
    if urgent:
        blocks.append(_markdown_table(urgent))
    if others:
        blocks += ["<details><summary>Other cases of note</summary>", _markdown_table(others), "</details>"]
    blocks += [f"Warning: {_code(warning)}" for warning in comparison.warnings[:10]]
    return "\n\n".join(blocks) + "\n"


def as_json(comparison: Comparison) -> str:
    cases = {
        f.name: {
            "verdict": f.verdict,
            "reason": f.reason,
            "ratio": f.estimate and f.estimate.ratio,
            "interval": f.estimate and f.estimate.interval,
            "p_value": f.estimate and f.estimate.p_value,
            "base_us": f.base_us,
            "new_us": f.new_us,
            "runs": f.runs,
        }
        for f in comparison.findings
    }
    head = {"comparison_version": 1, **asdict(comparison.policy), "summary": _counts(comparison)}
    return json.dumps(head | {"warnings": comparison.warnings, "cases": cases}, indent=1) + "\n"


def _notable(comparison: Comparison) -> list[Finding]:
    """Leaves out what is unchanged, and what is undecided only for noise and seems unchanged."""
    threshold = comparison.policy.threshold
    return [
        f
        for f in comparison.findings
        if f.verdict not in _UNREMARKABLE
        and not (f.reason == INCONCLUSIVE and f.estimate and within(threshold, f.estimate.ratio))
    ]


def _counts(comparison: Comparison) -> Counter[Verdict]:
    return Counter(finding.verdict for finding in comparison.findings)


def _headline(comparison: Comparison) -> str:
    counts = ", ".join(f"{count:,} {verdict}" for verdict, count in _counts(comparison).items())
    return f"{'Failed' if comparison.exit_status else 'No regression found'}: {counts}"


def _figures(finding: Finding) -> list[str]:
    estimate = finding.estimate
    ratios = [change(estimate.ratio), " to ".join(map(change, estimate.interval))] if estimate else ["", ""]
    times = [duration(time) if time else "" for time in (finding.base_us, finding.new_us)]
    return [finding.verdict, *ratios, *times]


def _markdown_table(findings: list[Finding]) -> str:
    table = f"| {' | '.join(_COLUMNS)} |\n|:--|--:|--:|--:|--:|:--|"
    for index, finding in enumerate(findings):
        case = "<br>".join(_code(text).replace("|", r"\|") for text in (finding.name, finding.reason) if text)
        table += f"\n| {' | '.join([*_figures(finding), case])} |"
        if len(table) > MARKDOWN_CHARACTERS and (left := len(findings) - index - 1):
            return f"{table}\n\nAnd {left:,} more."
    return table


def _code(text: str) -> str:
    """A code span: the one place where GitHub makes no markup, link or @mention of the text."""
    text = printable(text)
    text = text if len(text) <= 300 else f"{text[:300]}…"
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}"
