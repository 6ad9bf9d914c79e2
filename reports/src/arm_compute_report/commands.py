"""What each command does. Each returns its exit status.

matplotlib and ruptures take longer to load than most commands take to run, so they are imported where needed.
"""

import json
import sys
from argparse import Namespace
from functools import partial

from .files import InputError, replace_file
from .history import store
from .logs import log_paths, read_log, read_logs
from .merge import merge as merge_shards
from .text import counted, printable
from .verdicts import output
from .verdicts.ab import interleave
from .verdicts.compare import Comparison, Policy, Verdict
from .verdicts.compare import compare as compare_logs
from .verdicts.program import Program, ProgramError

BISECT_SKIP, BISECT_ABORT = 125, 128


def html(options: Namespace) -> int:
    from .pages.report import write_report

    print(write_report(read_logs(options.logs), options.output, options.title))
    return 0


def compare(options: Namespace) -> int:
    base, new = read_logs([options.base]), read_logs([options.new])
    drift = None if options.drift is None else options.drift / 100
    comparison = compare_logs(base, new, _policy(options), options.ignore_machine, drift)
    _publish(comparison, options)
    return comparison.exit_status


def ab(options: Namespace) -> int:
    base, new = (Program(command, options.flags, options.remote) for command in (options.base, options.new))
    try:
        comparison = interleave(
            base,
            new,
            _policy(options),
            options.max_rounds,
            ignore_machine=options.ignore_machine,
            progress=partial(print, file=sys.stderr),
        )
        _publish(comparison, options)
    except (InputError, OSError) as error:
        if not options.bisect:
            raise
        complain(error)
        # Any status from 1 to 124 would mark the commit bad. Only a fault of NEW is this commit's own.
        return BISECT_SKIP if isinstance(error, ProgramError) and error.program is new else BISECT_ABORT
    return _bisect_status(comparison) if options.bisect else comparison.exit_status


def merge(options: Namespace) -> int:
    paths = log_paths(options.logs)
    merged = merge_shards(paths)
    replace_file(options.output, json.dumps(merged) + "\n")
    print(f"{options.output}: {counted(len(merged['tests']), 'case')} from {counted(len(paths), 'shard')}")
    return 0


def history_add(options: Namespace) -> int:
    logs = map(read_log, log_paths(options.logs))  # one at a time: a year of logs need not fit in memory
    runs = [store.summarise(log, options.commit, options.date, options.machine) for log in logs]
    for run in runs:
        store.add(options.store, run)
    print(f"{options.store}: stored {counted(len(runs), 'run')}")
    return 0


def history_render(options: Namespace) -> int:
    from .history.trends import trends
    from .pages.dashboard import write_dashboard

    found = trends(store.read(options.store), options.threshold / 100)
    print(write_dashboard(found, options.output, options.title, options.recent, options.compare_url))
    return 0


def complain(error: Exception) -> None:
    message = (
        f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else error
    )
    print(f"arm_compute_report: {printable(str(message))}", file=sys.stderr)


def _policy(options: Namespace) -> Policy:
    return Policy(options.threshold / 100, options.false_alarms / 100)


def _publish(comparison: Comparison, options: Namespace) -> None:
    console = sys.stdout
    for path, render in ((options.json, output.as_json), (options.markdown, output.as_markdown)):
        if path and str(path) == "-":
            print(render(comparison), end="")
            console = sys.stderr
        elif path:
            replace_file(path, render(comparison))
    print(output.as_console(comparison, options.all), file=console)


def _bisect_status(comparison: Comparison) -> int:
    """Bad when a case is slower, good when none can be, and otherwise a commit to skip."""
    if comparison.has(Verdict.SLOWER):
        return 1
    ceiling = 1 + comparison.policy.threshold
    open_cases = [finding for finding in comparison.findings if finding.verdict == Verdict.UNDECIDED]
    may_be_slower = any(not case.estimate or case.estimate.interval[1] >= ceiling for case in open_cases)
    return BISECT_SKIP if may_be_slower or comparison.has(Verdict.NEW_FAILURE, Verdict.VANISHED) else 0
