import json
from pathlib import Path

import jsonschema
import pytest
from samples import (
    SCHEMA,
    WALL,
    acl_log,
    document,
    google_benchmark_log,
    log,
    showcase,
    timed,
    untimed,
    write,
)

from arm_compute_report import files
from arm_compute_report.files import InputError, parse_json
from arm_compute_report.logs import interpret, read_log

SOBEL = "NEON/Sobel/RunSmall@Shape=27x13"


def read_text(text):
    return interpret(parse_json(text.encode(), Path("acl.json")), Path("acl.json"))


def test_made_up_logs_follow_the_schema():
    jsonschema.validate(showcase(), SCHEMA)


def test_kernels_are_in_launch_order_with_layers_and_imbalance():
    case = log(showcase()["tests"]).cases["NEON/Net/Run@Batch=1"]
    assert [(k.layer, k.name, k.median_us, k.imbalance_percent) for k in case.kernels] == [
        ("conv1", "pack #0", 100, None),
        ("conv1", "gemm #2", 500, 12),
        ("pool1", "max #10", 200, None),
    ]
    assert case.counters == {"PMU Counter/CPU cycles": "unavailable: no permission"}


def test_samples_become_microseconds_and_nulls_are_dropped():
    test = untimed(measurements={WALL: {"raw": [1.5, None, 2], "unit": "ms"}})
    assert log({"A/B": test}).cases["A/B"].samples_us == [1500, 2000]


def test_only_passed_benchmark_cases_have_times():
    assert log({"A/B": timed([5]) | {"status": "failed"}}).cases["A/B"].samples_us == []
    assert log({"A/B": timed([5])}, run={"runner": "validation"}).cases["A/B"].samples_us == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_log_saved_by_an_editor(tmp_path, encoding):
    text = json.dumps(document({"A/µ": timed([5])}), indent=2, ensure_ascii=False)
    (tmp_path / "log.json").write_text(text, encoding=encoding, newline="\r\n")
    assert read_log(tmp_path / "log.json").cases["A/µ"].median_us == 5


def test_acl_header_and_samples():
    read = read_text(acl_log("[410.0000,400.0000,420.0000]"))
    assert (read.commit, read.machine.description) == ("0123abc", "2 × A53, 1 × A72")
    assert (read.cases[SOBEL].median_us, read.cases[SOBEL].setup) == (410, "4 threads")


def test_acl_totals_before_the_closing_brace():
    totals = (
        "Executed 1 test(s) (1 passed, 0 expected failures, 0 failed, 0 crashed, 0 disabled) in 0 second(s)\n"
    )
    assert read_text(acl_log("[7]")[:-2] + totals + "}\n").cases[SOBEL].samples_us == [7]


def test_acl_duplicate_names_missing_keys_and_raw_tabs():
    cases = read_text('{"tests": {"A/B": {}, "A/B": {"errors": ["x\ty; ", ""]}}}').cases
    assert [(name, case.status, case.messages) for name, case in cases.items()] == [
        ("A/B", "passed", []),
        ("A/B (2)", "failed", ["x\ty; "]),
    ]


def test_acl_kernel_timers_stand_in_for_the_wall_clock():
    timers = {f"OpenCLTimer/k GWS[1,2,3] #{n}": {"raw": [1000 * n, 3000], "unit": "ns"} for n in (1, 2)}
    case = read_text(json.dumps({"tests": {"CL/B": {"measurements": timers}}})).cases["CL/B"]
    assert (case.samples_us, case.setup) == ([3, 6], "1 thread, sum of OpenCLTimer")


def test_google_benchmark(tmp_path):
    cases = read_log(write(tmp_path / "log.json", google_benchmark_log())).cases
    assert {name: (case.status, case.samples_us) for name, case in cases.items()} == {
        "BM_copy/64": ("passed", [2, 3, 2.5]),
        "BM_fill": ("passed", [7000]),
        "BM_broken": ("failed", []),
        "BM_later": ("skipped", []),
    }


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (acl_log("[1]")[:-3], "cut short"),
        (acl_log("[1]")[:30], "cut short"),
        ("Running [17] 'NEON/Demo'", "not JSON"),
        ("\udc89PNG", "not JSON"),
        ('{"name": "package"}', "not a log"),
        ("[1, 2]", "not a log"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        ('{"format_version": 2, "tests": {}}', "format_version is 2"),
        ('{"list_tests": {}}', "--list-tests"),
        (acl_log('["fast"]'), f"{SOBEL} > measurements"),
        (acl_log("[1]").replace('"us"', '"cycles"'), "not a unit of time"),
        (acl_log("[1]", '"CommandLine" : "b --instruments=all ",'), "mixes units"),
        (acl_log("[1]", '"CommandLine" : "b --filter="a" ",'), "--filter="),
        ('{"tests": {}}', "no case ran"),
    ],
)
def test_bad_files_get_the_name_and_cause(cli, tmp_path, content, cause):
    (tmp_path / "bad.json").write_text(content, errors="surrogateescape")
    result = cli("html", tmp_path / "bad.json", "--output", tmp_path / "out")
    assert result.status == 2
    assert "bad.json: " in result.err
    assert cause in result.err
    assert not (tmp_path / "out").exists()


def test_missing_file_and_empty_folder(cli, tmp_path):
    assert "gone.json: No such file" in cli("html", tmp_path / "gone.json", "--output", tmp_path).err
    assert "no .json file" in cli("html", tmp_path, "--output", tmp_path).err


def test_size_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 100)
    with pytest.raises(InputError, match="larger than the limit"):
        read_log(write(tmp_path / "log.json", showcase()))
