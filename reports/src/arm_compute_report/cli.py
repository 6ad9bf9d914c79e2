"""The command line."""

import gc
import io
import shlex
import shutil
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from . import commands
from .files import InputError
from .verdicts.ab import FIRST_LOOK, MAX_ROUNDS
from .verdicts.compare import Policy


def main(arguments: list[str] | None = None) -> int:
    gc.set_threshold(200_000)  # logs are millions of objects without cycles; scanning them doubled the time
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console that lacks µ must not change the status
    arguments = sys.argv[1:] if arguments is None else arguments
    # argparse cannot take options between ab's two commands and the flags that it passes on.
    end = arguments.index("--") if arguments[:1] == ["ab"] and "--" in arguments else len(arguments)
    options = _parser().parse_args(arguments[:end], Namespace(flags=arguments[end + 1 :]))
    try:
        status: int = options.run(options)
    except (InputError, OSError) as error:
        commands.complain(error)
        return 2
    return status


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="arm_compute_report",
        description="Reports, verdicts and history from the logs of arm_compute, ACL and Google Benchmark.",
        epilog="Exit status: 0 done, 1 a regression or failure (compare and ab), 2 bad usage or input.",
    )
    add_command = parser.add_subparsers(required=True, metavar="COMMAND").add_parser

    html = add_command("html", help="write a self-contained report")
    html.set_defaults(run=commands.html)
    _add_logs(html)
    _add_page(html, "arm_compute report")

    compare = add_command("compare", help="judge new logs against base logs")
    compare.set_defaults(run=commands.compare)
    for side in ("base", "new"):
        compare.add_argument(
            side, type=Path, metavar=side.upper(), help="a log, or a folder of repeated runs"
        )
    _add_verdicts(compare)
    drift = "how far the machine may have moved between the sides (default: from the logs' noise)"
    compare.add_argument("--drift", type=_number(float, 0, 1000), metavar="PERCENT", help=drift)

    ab = add_command("ab", help="run two benchmark builds in turn and judge them")
    ab.set_defaults(run=commands.ab)
    _add_ab(ab)

    merge = add_command("merge", help="join the shards of one run")
    merge.set_defaults(run=commands.merge)
    _add_logs(merge)
    merge.add_argument("--output", required=True, type=Path, metavar="FILE", help="the merged log")

    _add_history(add_command("history", help="keep timings by commit and machine, and draw their trends"))
    return parser


def _add_ab(ab: ArgumentParser) -> None:
    for side in ("base", "new"):
        ab.add_argument(
            side, type=_command, metavar=side.upper(), help="a benchmark program, or a quoted command"
        )
    ab.epilog = "Arguments after -- go to both programs, as in: ab old/bench new/bench -- --filter=GEMM"
    ab.add_argument(
        "--max-rounds",
        type=_number(int, FIRST_LOOK, 10_000),
        default=MAX_ROUNDS,
        metavar="N",
        help="leave a case undecided after this many (default %(default)s)",
    )
    ab.add_argument("--remote", action="store_true", help="quote the flags for the shell behind ssh or adb")
    ab.add_argument("--bisect", action="store_true", help="exit as `git bisect run` expects")
    _add_verdicts(ab)


def _add_history(history: ArgumentParser) -> None:
    add_action = history.add_subparsers(required=True, metavar="ACTION").add_parser
    add, render = (
        add_action("add", help="add runs to a store"),
        add_action("render", help="write the dashboard"),
    )
    for action, run in ((add, commands.history_add), (render, commands.history_render)):
        action.set_defaults(run=run)
        action.add_argument("store", type=Path, metavar="STORE", help="the store's folder")

    _add_logs(add)
    add.add_argument("--commit", help="default: the one in the log")
    add.add_argument("--date", type=_date, help="ISO 8601; orders the commits (default: when the run began)")
    add.add_argument("--machine", metavar="NAME", help="default: the log's fingerprint")

    _add_page(render, "arm_compute history")
    _add_threshold(render)
    recent = "commits that count as recent (default %(default)s)"
    render.add_argument("--recent", type=_number(int, 1, 10**6), default=30, metavar="N", help=recent)
    render.add_argument("--compare-url", type=_url, metavar="URL", help="link commit ranges to URL/OLD...NEW")


def _add_logs(parser: ArgumentParser) -> None:
    parser.add_argument("logs", nargs="+", type=Path, metavar="LOG", help="a JSON log, or a folder of them")


def _add_page(parser: ArgumentParser, title: str) -> None:
    parser.add_argument("--output", required=True, type=Path, metavar="DIR", help="folder for index.html")
    parser.add_argument("--title", default=title, help="default: %(default)s")


def _add_threshold(parser: ArgumentParser) -> None:
    _add_percentage(parser, "--threshold", Policy.threshold, 1000, "the smallest change that matters")


def _add_verdicts(parser: ArgumentParser) -> None:
    _add_threshold(parser)
    _add_percentage(parser, "--false-alarms", Policy.false_alarm_rate, 50, "risk of any, over all cases")
    parser.add_argument("--ignore-machine", action="store_true", help="compare times of unlike machines")
    parser.add_argument("--all", action="store_true", help="list unchanged cases too")
    for flag in ("--json", "--markdown"):
        parser.add_argument(flag, type=Path, metavar="FILE", help="also write this format; - is stdout")


def _add_percentage(parser: ArgumentParser, flag: str, default: float, most: int, meaning: str) -> None:
    meaning += " (default %(default)g)"
    parser.add_argument(
        flag, type=_number(float, 0.1, most), default=100 * default, metavar="PERCENT", help=meaning
    )


def _number(kind: Callable[[str], float], least: float, most: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= kind(text) <= most:
            raise ArgumentTypeError(f"{text} is not between {least} and {most}")
        return kind(text)

    return number


def _command(text: str) -> list[str]:
    words = [text] if shutil.which(text) else shlex.split(text)  # a program's path may hold spaces
    if not words:
        raise ArgumentTypeError("the command is empty")
    return words


def _date(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except ValueError as error:
        raise ArgumentTypeError(f"{text!r} is not an ISO 8601 date, such as 2027-01-31T12:00:00Z") from error


def _url(text: str) -> str:
    if not text.startswith(("https://", "http://")):
        raise ArgumentTypeError(f"{text!r} is not an http or https address")
    return text.rstrip("/")
