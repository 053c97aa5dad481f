"""events, query and status."""

import contextlib
import csv
import io
import json
import os
import pty
import random
import shutil
import sqlite3
import subprocess

import pytest
from harness import BINARY, Faultline
from store_data import JAM, START, ingest, line, random_lines, raw

FIRST, SECOND = random_lines(1, 500), random_lines(2, 500)
random.Random(1).shuffle(SECOND)
HOSTILE = line(99999, "n9", "x: \x1b[2Jgone \u009b")


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    faultline = Faultline(tmp_path_factory.mktemp("filled"))
    faultline.write("a", "".join(FIRST) + HOSTILE)
    faultline.write("b", "".join(SECOND))
    ingest(faultline, "a", "b", "--block-size", 2)
    return faultline


def rows(faultline, query):
    return [tuple(row.values()) for row in json.loads(faultline("query", query, "--format", "json").stdout)]


def test_events_are_one_timeline(filled):
    expected = sorted([*FIRST, HOSTILE, *SECOND], key=lambda text: text.split()[0])
    assert raw(filled, "--order", "time") == "".join(expected).encode()
    listed = filled("events", "--limit", 3).stdout.splitlines()
    assert [row.split()[:2] for row in listed] == [
        text.replace("+00:00", "Z").split()[:2] for text in expected[:3]
    ]


def test_filters_agree_with_a_plain_search(filled):
    low, high = line(1000, "", "")[:25], line(2000, "", "")[:25]
    expected = [text for text in FIRST + SECOND if f" n2 {JAM}" in text and low <= text[:25] <= high]
    options = ["--node", "n2", "--type", "widget_jam", "--from", START + 1000, "--to", START + 2000]
    assert expected and raw(filled, *options) == "".join(expected).encode()
    where = f"node = 'n2' AND type = 'widget_jam' AND time BETWEEN {START + 1000} AND {START + 2000}"
    assert rows(filled, f"SELECT raw || char(10) FROM events WHERE {where}") == [(text,) for text in expected]


@pytest.mark.parametrize(
    "condition",
    [
        "{}node IN ('n1', 'n3')",
        "{}node = 'N1' COLLATE NOCASE",
        f"{{}}time > {START + 500}.5",
        "{}time < 1e300",
    ],
)
def test_pushing_a_condition_down_changes_no_answer(filled, condition):
    counts = [
        rows(filled, "SELECT count(*) FROM events WHERE " + condition.format(plus)) for plus in ("", "+")
    ]
    assert counts[0] == counts[1] != [(0,)]


def test_an_episode_leads_to_its_first_line(filled):
    query = "SELECT count(*) FROM episodes e JOIN events v USING (source_id, line) WHERE v.time = e.start"
    assert rows(filled, query) == filled.sql("SELECT count(*) FROM episodes")


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM sources",
        "WITH x AS (SELECT 1) INSERT INTO nodes (name) SELECT * FROM x",
        "CREATE TEMP TABLE t (x)",
        "ATTACH 'other.db' AS other",
        "VACUUM INTO 'other.db'",
        "PRAGMA query_only = OFF",
        "PRAGMA journal_mode = WAL",
        "BEGIN EXCLUSIVE",
        "SELECT load_extension('other.db')",
        "SELECT 1; DELETE FROM sources",
    ],
)
def test_a_query_cannot_write_attach_or_load(filled, statement):
    before = filled.db.read_bytes()
    result = filled("query", statement, status=1)
    # SQLite 3.26 does not know VACUUM INTO.
    assert result.stdout == "" and any(
        why in result.stderr for why in ("read-only", "not authorized", '"INTO"')
    )
    assert filled.db.read_bytes() == before and not (filled.folder / "other.db").exists()


def test_csv_neutralises_formulas_but_not_numbers(filled):
    query = (
        "SELECT '=1+1' AS \"@a\", '-2+3', '+cmd', ' =x', -5, '-1.5e3', 1767225600.000001, NULL, 'a,\"b\"\n'"
    )
    header, row = csv.reader(io.StringIO(filled("query", query, "--format", "csv").stdout))
    assert header[0] == "'@a"
    assert row == ["'=1+1", "'-2+3", "'+cmd", "' =x", "-5", "-1.5e3", "1767225600.000001", "", 'a,"b"\n']


def test_json_and_empty_results_are_well_formed(filled):
    query = "SELECT CAST(x'e900221b' AS TEXT), x'01ff', 1e999, 0.1"
    assert rows(filled, query) == [('\xe9\ufffd"\x1b', "01ff", None, 0.1)]
    assert rows(filled, "SELECT 1 WHERE 0") == []
    assert filled("query", "SELECT 1 AS a WHERE 0", "--format", "csv").stdout == "a\n"
    assert filled("query", "SELECT 'abc' AS x, 5 AS count").stdout == "x    count\nabc      5\n"


@pytest.mark.parametrize("options", [[], ["--raw"], ["--format", "csv"], ["--format", "json"]])
def test_no_escape_sequence_reaches_a_terminal(filled, options):
    screen, terminal = pty.openpty()
    subprocess.run(
        [BINARY, "events", "--node", "n9", *options], cwd=filled.folder, stdout=terminal, check=True
    )
    os.close(terminal)
    shown = os.read(screen, 4096).decode()
    os.close(screen)
    assert "gone" in shown and "\x1b" not in shown and "\u009b" not in shown


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE block_data SET text = substr(text, 1, 40) || x'55' || substr(text, 42) WHERE block = 1",
        "UPDATE block_data SET text = (SELECT text FROM block_data WHERE block = 2) WHERE block = 1",
        "UPDATE block_data SET node_filter = x'00' WHERE block = 1",
        "DELETE FROM block_data WHERE block = 1",
        "DELETE FROM blocks WHERE id = 1",
    ],
)
def test_verify_finds_damage(filled, faultline, damage):
    shutil.copy(filled.db, faultline.db)
    with contextlib.closing(sqlite3.connect(faultline.db)) as link, link:
        link.execute(damage)
    assert "damaged" in faultline("status", "--verify", status=1).stderr


def test_a_query_reads_only_the_blocks_that_can_match(filled, faultline):
    shutil.copy(filled.db, faultline.db)
    with contextlib.closing(sqlite3.connect(faultline.db)) as link, link:
        link.execute("UPDATE block_data SET fields = x'00' WHERE block = 1")
    assert "block 1 (a, lines 1 to " in faultline("events", status=1).stderr
    assert raw(faultline, "--node", "n9") == raw(faultline, "--from", START + 99999) == HOSTILE.encode()
    assert rows(faultline, "SELECT count(*) FROM events WHERE type = 'widget_lost'") == [(0,)]


def test_status_counts_what_is_stored(filled):
    status = json.loads(filled("status", "--verify", "--format", "json").stdout)
    assert (status["lines"], status["files"], status["nodes"], status["verified"]) == (1001, 2, 5, True)
    assert "Lines: 1,001" in filled("status").stdout


def test_a_mistyped_name_does_not_pass_for_silence(filled):
    assert "nearest: n9" in filled("events", "--node", "n99").stderr
    assert "nearest: widget_jam" in filled("events", "--type", "widget_jamm").stderr
    assert filled("events", "--node", "n9", "--type", "widget_jam").stderr == "No stored line matches.\n"


def test_lists_wildcards_severity_and_patterns_choose_lines(filled):
    def having(*parts):
        return "".join(text for text in FIRST + SECOND if any(part in text for part in parts)).encode()

    assert raw(filled, "--node", "n[0-1],N3") == having(" n0 ", " n1 ", " n3 ")
    assert raw(filled, "--node", "?2,*1") == having(" n1 ", " n2 ")
    assert raw(filled, "--type", "widget_l*,*_jam") == raw(filled, "--severity", "warning") == having(JAM)
    assert raw(filled, "--severity", "critical") == raw(filled, "--grep", "N2 WIDGET") == b""
    assert raw(filled, "--grep", "N2 WIDGET", "-i") == having(" n2 widget")
    assert "no node 'n7'" in filled("events", "--node", "n1,n7").stderr
    assert "bad pattern" in filled("events", "--grep", "a(", status=1).stderr
    assert "bad pattern" in filled("query", "SELECT 1 FROM events WHERE raw REGEXP 'zzz('", status=1).stderr


def test_a_job_has_its_own_lines_and_those_of_its_nodes_while_it_ran(faultline):
    texts = [
        line(0, "n1", "kernel: before"),
        line(10, "head", "slurmctld[1]: sched: Allocate JobId=7 NodeList=n[1-2] #CPUs=2 Partition=p"),
        line(11, "head", "slurmctld[1]: sched: Allocate JobId=8 NodeList=n[2-3] #CPUs=2 Partition=p"),
        line(20, "n2", "kernel: meanwhile"),
        line(21, "n3", "kernel: elsewhere"),
        line(30, "head", "slurmctld[1]: _job_complete: JobId=7 WEXITSTATUS 1"),
        line(40, "n1", "kernel: after"),
    ]
    ingest(faultline, faultline.write("log", "".join(texts)))
    assert raw(faultline, "--job", 7) == "".join(texts[i] for i in (1, 3, 5)).encode()
    assert rows(faultline, "SELECT line FROM events WHERE job = '8'") == [(3,)]
    assert "no job '9'" in faultline("events", "--job", 9).stderr


@pytest.mark.parametrize(
    "query",
    [
        "SELECT type, count(*) FROM events GROUP BY {}type",
        "SELECT node, count(*) FROM events GROUP BY {}node",
        "SELECT type, max(rowid), min(line) FROM events GROUP BY {}type",
        "SELECT node, max(oid) FROM events GROUP BY {}node",
        "SELECT DISTINCT node FROM events ORDER BY {}node DESC",
    ],
)
def test_grouping_gives_what_sorting_gives(filled, query):
    assert rows(filled, query.format("")) == rows(filled, query.format("+"))


@pytest.mark.parametrize(
    "query",
    [
        "SELECT {} FROM events",
        "SELECT type, {0} FROM events GROUP BY type HAVING {0} > 1 ORDER BY {0} DESC, type",
        "SELECT node, {} FROM events GROUP BY node",
        "SELECT node, type, {} FROM events GROUP BY node, type",
        "SELECT type IS NULL, {} FROM events GROUP BY 1",
        "SELECT {} FROM events WHERE type = (SELECT max(type) FROM events)",
        "SELECT {} FROM events WHERE type = 'widget_jam'",
        "SELECT {} FROM events WHERE type = 'no such type'",
        "SELECT {} FROM events WHERE node = 'n1'",
        "SELECT {}, count(type), 'count(*)' FROM events",
        "SELECT {}, count(DISTINCT node) FROM events",
        "SELECT {} FILTER (WHERE type IS NULL) FROM events",
        "SELECT DISTINCT type, {} OVER () FROM events ORDER BY 1",
        "SELECT {} FROM (SELECT type FROM events GROUP BY type)",
        "SELECT {} FROM nodes LEFT JOIN events ON 0",
        "SELECT {} FROM events a, events b WHERE a.line < 3",
    ],
)
def test_counting_in_bulk_gives_what_counting_rows_gives(filled, query):
    if "FILTER" in query and filled.sqlite_minor_version() < 30:
        pytest.skip("this SQLite has no filtered counts")
    assert rows(filled, query.format("COUNT(*)")) == rows(filled, query.format("count(1)"))


@pytest.mark.parametrize(("other", "count"), [("node_panic", 3), ("cpu_soft_lockup", 2)])
def test_a_count_takes_both_sides_of_an_or(faultline, other, count):
    table = "time,node,type\n" + "".join(
        f"2025-05-06T10:0{minute}:00Z,a1,{kind}\n"
        for minute, kind in enumerate(["cpu_soft_lockup", "cpu_soft_lockup", "node_panic"])
    )
    faultline("ingest", faultline.write("alarms.csv", table))
    either = f"(type = 'cpu_soft_lockup' AND type > '') OR (type = '{other}' AND type < 'z')"
    answer = faultline("query", f"SELECT count(*) AS n FROM events WHERE {either}", "--format", "json")
    assert json.loads(answer.stdout) == [{"n": count}]


def test_a_count_in_bulk_keeps_the_name_of_its_column(filled):
    answer = json.loads(filled("query", "SELECT count(*) FROM events", "--format", "json").stdout)
    assert list(answer[0]) == ["count(*)"]
