"""The history store: a folder with one small JSON file for each run.

Files are named by their content and never changed, and each appears by an atomic rename. So writers need no
lock, a killed one leaves no half-written run, adding a log twice adds it once, and git merges two stores.
"""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, Field

from ..files import InputError, read_json, replace_file, validate
from ..logs.model import LARGEST, Log

SUFFIX = ".run.json"
Time = Annotated[float, Field(gt=0, le=LARGEST * 1e6)]


class Run(BaseModel):
    store_version: Literal[1]
    commit: str
    date: AwareDatetime
    machine: str
    machine_description: str
    medians_us: dict[str, dict[str, Time]]  # by set-up, then by case


def summarise(log: Log, commit: str | None, date: datetime | None, machine: str | None) -> Run:
    medians: dict[str, dict[str, float]] = defaultdict(dict)
    for case in log.cases.values():
        if case.samples_us:
            medians[case.setup][case.name] = float(f"{case.median_us:.6g}")
    if not medians:
        raise InputError(f"{log.path}: no case was timed")
    if not (commit := commit or log.commit):
        raise InputError(f"{log.path}: the log names no commit; pass --commit")
    if not (date := date or log.started):
        raise InputError(f"{log.path}: the log has no date; pass --date")
    return Run(
        store_version=1,
        commit=commit,
        date=date if date.tzinfo else date.replace(tzinfo=UTC),
        machine=machine or log.machine.fingerprint,
        machine_description=machine or log.machine.description,
        medians_us=medians,
    )


def add(store: Path, run: Run) -> None:
    content = json.dumps(run.model_dump(), default=datetime.isoformat)
    digest = hashlib.sha256(content.encode()).hexdigest()[:16]
    commit = re.sub(r"[^0-9A-Za-z]", "_", run.commit[:10])
    replace_file(store / f"{run.date:%Y%m%d}-{commit}-{digest}{SUFFIX}", content + "\n")


def read(store: Path) -> Iterator[Run]:
    paths = sorted(store.glob(f"*{SUFFIX}"))
    if not paths:
        raise InputError(f"{store}: no runs; add some with `history add`")
    for path in paths:
        match document := read_json(path):
            case {"store_version": version} if version != 1:
                raise InputError(f"{path}: store_version is {version!r}, and this tool reads version 1")
        yield validate(Run, document, path)
