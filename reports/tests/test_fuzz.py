"""Damaged logs give a result or an InputError, never a crash. `--hypothesis-profile=long` tries more."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import acl_log, document, google_benchmark_log, showcase

from arm_compute_report.files import InputError, parse_json
from arm_compute_report.history import store
from arm_compute_report.logs import interpret
from arm_compute_report.pages.report import write_report
from arm_compute_report.verdicts import output
from arm_compute_report.verdicts.compare import Policy, compare

PATH = Path("fuzzed.json")
OURS = json.dumps(document(dict(list(showcase()["tests"].items())[:9])))
TEXTS = st.sampled_from([OURS, acl_log("[4,5,6,7,8]"), json.dumps(google_benchmark_log())])
VALUES = st.sampled_from([None, True, [], {}, 0, 1e29, 1e-300, 10**400, "\ud800"]) | st.floats() | st.text()


def read(data):
    return interpret(parse_json(data, PATH), PATH)


def places(node):
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(child, dict | list):
            yield from places(child)


def mutated(text, data):
    tree = json.loads(text)
    node, key = data.draw(st.sampled_from(list(places(tree))))
    node[key] = data.draw(VALUES)
    return json.dumps(tree).encode()


@given(TEXTS, st.data())
def test_every_cut_is_refused(text, data):
    with pytest.raises(InputError, match=r"fuzzed\.json: .*(cut short|empty)"):
        read(text.encode()[: data.draw(st.integers(0, len(text.rstrip()) - 1))])


@given(TEXTS, st.data(), st.binary(max_size=4))
def test_damaged_bytes(text, data, noise):
    at = data.draw(st.integers(0, len(text)))
    with suppress(InputError):
        log = read(text.encode()[:at] + noise + text.encode()[at + 1 :])
        assert all(case.median_us > 0 for case in log.cases.values() if case.samples_us)


@given(text=TEXTS, data=st.data())
def test_damaged_values_in_verdicts_and_history(tmp_path_factory, text, data):
    with suppress(InputError):
        damaged = read(mutated(text, data))
        comparison = compare([read(text.encode())], [damaged], Policy(), ignore_machine=True)
        json.loads(output.as_json(comparison), parse_constant=pytest.fail)
        assert (output.as_console(comparison, True) + output.as_markdown(comparison)).encode()
        folder = tmp_path_factory.mktemp("store")
        store.add(folder, store.summarise(damaged, None, None, None))
        assert len(list(store.read(folder))) == 1


@settings(max_examples=settings().max_examples // 6)
@given(text=TEXTS, data=st.data())
def test_damaged_values_in_the_report(tmp_path_factory, text, data):
    with suppress(InputError):
        page = write_report([read(mutated(text, data))], tmp_path_factory.getbasetemp(), "title")
        assert page.read_text().endswith("</html>")
