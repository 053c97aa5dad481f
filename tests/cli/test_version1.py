"""A database that the first release wrote stays whole and usable."""

import gzip
import json
import tarfile

import pytest
from harness import ROOT

FIXTURE = ROOT / "tests/fixtures/version1"
ANSWERS = json.loads((FIXTURE / "answers.json").read_text())


@pytest.fixture
def old(faultline):
    faultline.db.write_bytes(gzip.decompress((FIXTURE / "faultline.db.gz").read_bytes()))
    return faultline


def original_logs():
    with tarfile.open(FIXTURE / "logs.tar.gz") as archive:
        return {
            item.name: archive.extractfile(item).read() for item in archive if item.name.startswith("logs/")
        }


def test_queries_give_the_recorded_answers(old):
    for query, rows in ANSWERS["queries"].items():
        assert json.loads(old("query", query, "--format", "json").stdout) == rows, query


def test_every_line_comes_back(old):
    old("status", "--verify")
    lines = [line for log in original_logs().values() for line in log.splitlines()]
    assert sorted(old("events", "--raw", text=False).stdout.splitlines()) == sorted(lines)


def test_stored_results_still_explain_and_report(old):
    expected = ANSWERS["explain"]
    root = json.loads(old("explain", "--job", expected["job"], "--format", "json").stdout)["root_causes"][0]
    assert (root["type"], root["node"]) == (expected["type"], expected["node"])
    old("report", "-o", "report.md")
    assert expected["type"] in (old.folder / "report.md").read_text()


def test_it_knows_its_logs_and_takes_new_lines_by_its_own_rules(old):
    ((before,),) = old.sql("SELECT sum(lines) FROM sources")
    for name, log in original_logs().items():
        old.write(name, log)
    old.write("logs/new.log", "2025-04-01T00:00:00Z newcomer app: widget jammed\n")
    old("ingest", "logs")
    assert old.sql("SELECT sum(lines) FROM sources") == [(before + 1,)]
    assert old.sql("SELECT type FROM episodes WHERE node = 'newcomer'") == [("widget_jam",)]
