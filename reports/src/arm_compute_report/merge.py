"""Joining the shards of one run into the log that an unsharded run would have written."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from .files import InputError, read_json, validate
from .logs import interpret
from .logs.runner import Document

Shards = list[tuple[Path, Document]]


def merge(paths: list[Path]) -> dict[str, Any]:
    documents = [read_json(path) for path in paths]
    for path, document in zip(paths, documents, strict=True):
        interpret(document, path)
        if "format_version" not in document:
            raise InputError(f"{path}: not a shard: only arm_compute's runners write those")
    shards = [
        (path, validate(Document, document, path)) for path, document in zip(paths, documents, strict=True)
    ]
    _check_one_run(shards)
    _check_complete(shards)

    merged: dict[str, Any] = documents[0]
    machines = [document["machine"] for document in documents]
    warnings = [warning for machine in machines for warning in machine["warnings"]]
    if len({shard.machine.fingerprint for _, shard in shards}) > 1:
        kinds = sorted({f"{shard.machine.cpu} ({shard.machine.isa})" for _, shard in shards})
        warnings.append(f"The shards ran on unlike machines: {', '.join(kinds)}.")
    merged["machine"]["warnings"] = list(dict.fromkeys(warnings))
    merged["machine"]["devices"] = {name: device for m in machines for name, device in m["devices"].items()}
    merged["run"] |= {
        "shard": {"index": 1, "count": 1},
        "started": min(document["run"]["started"] for document in documents),
        "interrupted": any(shard.run.interrupted for _, shard in shards),
    }
    merged["summary"] = {
        key: sum(shard.summary.get(key, 0) for _, shard in shards) for key in merged["summary"]
    }
    ids = {name: test.id for _, shard in shards for name, test in shard.tests.items()}
    tests = [test for document in documents for test in document["tests"].items()]
    merged["tests"] = dict(sorted(tests, key=lambda test: ids[test[0]]))
    return merged


def _check_one_run(shards: Shards) -> None:
    traits: dict[str, Callable[[Document], object]] = {
        "runner": lambda shard: shard.run.runner,
        "number of shards": lambda shard: shard.run.shard.count,
        "selection of cases": lambda shard: shard.run.selection,
        "commit": lambda shard: shard.machine.commit,
        "seed": lambda shard: shard.seed,
        # Results of validation hold on any machine. Times do not.
        "machine": lambda shard: shard.run.runner == "benchmark" and shard.machine.fingerprint,
    }
    first_path, first = shards[0]
    for path, shard in shards[1:]:
        for name, trait in traits.items():
            if trait(shard) != trait(first):
                difference = f"the {name} differs ({trait(first)} and {trait(shard)})"
                raise InputError(f"{first_path} and {path} are not shards of one run: {difference}")


def _check_complete(shards: Shards) -> None:
    run = shards[0][1].run
    owners: dict[str, Path] = {}
    for path, shard in shards:
        for part in [f"shard {shard.run.shard.index}", *(f"case {name}" for name in shard.tests)]:
            if part in owners:
                raise InputError(f"{part} is duplicated, in {owners[part]} and {path}")
            owners[part] = path
    if missing := [index for index in range(1, run.shard.count + 1) if f"shard {index}" not in owners]:
        raise InputError(f"missing shard {', '.join(map(str, missing[:20]))} of {run.shard.count}")
    cases = sum(len(shard.tests) for _, shard in shards)
    if cases < run.selected and not any(shard.run.interrupted for _, shard in shards):
        raise InputError(f"the shards hold {cases} cases, but {run.selected} were selected")
