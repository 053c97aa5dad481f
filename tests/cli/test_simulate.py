import csv
import io

import pytest
from harness import ROOT

SMALL = ("--nodes", 64, "--days", 6)


def pairs(path):
    return {(row["cause"], row["effect"]) for row in csv.DictReader(io.StringIO(path.read_text()))}


def test_a_seed_fixes_the_archive(faultline):
    first = faultline("simulate", *SMALL, "--seed", 5, "--lines", 9000).stdout
    assert first.count("\n") == 9000
    assert faultline("simulate", *SMALL, "--seed", 5, "--lines", 9000).stdout == first
    assert faultline("simulate", *SMALL, "--seed", 6, "--lines", 9000).stdout != first


def test_the_rules_give_every_line_the_type_that_was_planted(faultline):
    size = ("--nodes", 128, "--days", 20)
    faultline("ingest", "-", stdin=faultline("simulate", *size).stdout)
    faultline("ingest", "-", "--db", "table.db", stdin=faultline("simulate", *size, "--table").stdout)
    totals = "SELECT node, type, sum(count) FROM episodes GROUP BY 1, 2"
    assert faultline.sql(totals) == faultline.sql(totals, db="table.db")
    assert faultline.sql("SELECT count(DISTINCT type) FROM episodes")[0][0] >= 87
    assert faultline.sql("SELECT sum(unparsed) FROM sources") == [(0,)]


def test_random_cascades_differ_by_seed_and_none_has_no_edge(faultline):
    for name, seed in (("random", 1), ("random", 2), ("none", 1)):
        faultline(
            "simulate", *SMALL, "--table", "--cascades", name, "--seed", seed, "--truth", f"{name}{seed}"
        )
    first, second = pairs(faultline.folder / "random1"), pairs(faultline.folder / "random2")
    assert len(first) == len(second) > 4 * len(first & second)
    assert not pairs(faultline.folder / "none1")


@pytest.mark.parametrize("name", ["syslog.log", "sacct.txt"])
def test_an_existing_log_is_never_replaced(faultline, name):
    log = faultline.write(f"logs/{name}", "precious\n")
    assert f"logs/{name}" in faultline("simulate", *SMALL, "-o", "logs", status=1).stderr
    assert list(log.parent.iterdir()) == [log]
    assert log.read_text() == "precious\n"


def test_the_demo_finds_the_planted_cascades(faultline):
    faultline("run", ROOT / "sample_logs", "--report", "demo.html")
    planted = pairs(ROOT / "sample_logs/truth.csv")
    accepted = set(faultline.sql("SELECT cause, effect FROM edges WHERE accepted"))
    assert planted <= accepted
    assert len(accepted - planted) <= 1, accepted - planted
    assert "<svg" in (faultline.folder / "demo.html").read_text()
