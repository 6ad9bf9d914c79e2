import json

import jsonschema
import pytest
from samples import SCHEMA, document, untimed, write

TESTS = {f"NEON/A@N={n}": untimed("failed" if n == 4 else "passed", id=n) for n in range(7)}


def shard(index, run=None, **machine):
    tests = dict(list(TESTS.items())[index - 1 :: 3])
    return document(tests, {"shard": {"index": index, "count": 3}, "selected": 7, **(run or {})}, **machine)


@pytest.fixture
def merge(cli, tmp_path):
    def run(*shards):
        paths = [write(tmp_path / f"part{n}.json", content) for n, content in enumerate(shards)]
        result = cli("merge", *paths, "--output", tmp_path / "merged.json")
        assert (tmp_path / "merged.json").exists() == (result.status == 0)
        result.log = json.loads((tmp_path / "merged.json").read_text()) if result.status == 0 else None
        return result

    return run


def test_shards_in_any_order_give_the_unsharded_log(merge):
    merged, whole = merge(shard(3), shard(1), shard(2)).log, document(TESTS)
    whole["summary"]["seconds"] *= 3
    assert merged == whole
    assert list(merged["tests"]) == list(TESTS)
    jsonschema.validate(merged, SCHEMA)


@pytest.mark.parametrize(
    ("third", "message"),
    [
        ([], "missing shard 3 of 3"),
        ([shard(3), shard(2)], "shard 2 is duplicated"),
        ([shard(3) | {"tests": TESTS}], "case NEON/A@N=0 is duplicated"),
        ([shard(3) | {"tests": {}}], "hold 5 cases, but 7 were selected"),
        ([shard(3, {"selection": "other"})], "selection of cases differs"),
        ([shard(3, commit="other")], "commit differs"),
        ([shard(3, fingerprint="other")], "machine differs"),
        ([shard(3) | {"Seed": "2"}], "seed differs"),
        ([{"tests": {}}], "part2.json: not a shard"),
    ],
)
def test_an_incomplete_or_mixed_set_is_refused(merge, third, message):
    result = merge(shard(1), shard(2), *third)
    assert result.status == 2
    assert message in result.err


def test_validation_shards_may_come_from_unlike_machines(merge):
    shards = [shard(n, {"runner": "validation"}, fingerprint=str(n), cpu=f"CPU {n}") for n in (1, 2, 3)]
    assert "unlike machines" in merge(*shards).log["machine"]["warnings"][0]


def test_an_interrupted_shard_marks_the_whole(merge):
    assert merge(shard(1), shard(2), shard(3, {"interrupted": True}) | {"tests": {}}).log["run"][
        "interrupted"
    ]
