"""Changed rules and aliases, applied without the source files."""

import json

import pytest
from store_data import EPISODES, JAM, RULES, assert_holds_exactly, ingest, line, random_lines

LINES = random_lines(1, 500)
MINED = "SELECT description, lines FROM event_types WHERE origin = 'mined' ORDER BY 1"


def test_rules_apply_to_stored_lines_and_stay_for_later_ones(faultline):
    faultline("ingest", "-", "--block-size", 2, stdin="".join(LINES[:300]))
    faultline("taxonomy", "apply", "--rules", faultline.write("site.yaml", RULES), "--threads", 3)
    (faultline.folder / "site.yaml").unlink()
    assert "warning" not in faultline("ingest", "-", stdin="".join(LINES)).stderr
    assert_holds_exactly(faultline, LINES)
    faultline("status", "--verify")
    faultline("taxonomy", "apply", "--reset")
    assert faultline.sql("SELECT count(*) FROM event_types WHERE name LIKE 'widget%'") == [(0,)]


def test_an_ingest_with_new_rules_says_how_to_reach_the_old_lines(faultline):
    faultline("ingest", "-", stdin="".join(LINES[:300]))
    assert "taxonomy apply" in ingest(faultline, "-", stdin="".join(LINES)).stderr


def test_bad_rules_change_nothing(faultline):
    ingest(faultline, "-", stdin="".join(LINES))
    before = faultline.db.read_bytes()
    faultline("taxonomy", "apply", "--rules", faultline.write("site.yaml", "rules: [{name: x}]"), status=1)
    assert faultline.db.read_bytes() == before


def test_new_aliases_join_two_nodes(faultline):
    ingest(faultline, "-", stdin=line(0, "n1", JAM) + line(9, "x1c0s0b0n0", JAM))
    faultline("taxonomy", "apply", "--aliases", faultline.write("aliases", "n1 x1c0s0b0n0\n"))
    assert faultline.sql("SELECT node, count FROM episodes") == [("n1", 2)]
    assert faultline.sql("SELECT name, cabinet FROM nodes") == [("n1", "x1")]


@pytest.mark.parametrize("threads", [1, 3])
def test_discover_mines_types_where_rules_match_little(faultline, threads):
    lines = [
        line(i * 100, f"n{i % 3}", f"gadgetd: {['opened', 'closed'][i % 2]} valve {i}") for i in range(40)
    ]
    faultline(
        "ingest", "-", "--block-size", 1, stdin="".join([*lines, line(5000, "n1", "gadgetd: said once")])
    )
    faultline("discover", "--threads", threads)
    assert faultline.sql(MINED) == [("gadgetd: closed valve <*>", 20), ("gadgetd: opened valve <*>", 20)]
    faultline("ingest", "-", stdin=line(9000, "n1", "gadgetd: opened valve 99"))
    assert len(faultline.sql(EPISODES)) == 41
    faultline("taxonomy", "apply", "--no-mine")
    faultline("discover")
    assert faultline.sql(MINED) == faultline.sql(EPISODES) == []


def test_where_rules_match_most_lines_mining_is_by_request(faultline):
    ingest(faultline, "-", stdin="".join(LINES))
    faultline("discover")
    assert faultline.sql(MINED) == []
    faultline("taxonomy", "apply", "--mine")
    assert [row[0] for row in faultline.sql(MINED)] == ["gadgetd: token <*> renewed"]


@pytest.mark.parametrize(
    "pattern, first, second",
    [
        ("code [1-4]", "3", "7"),
        (r"code \x33", "3", "7"),
        (r"code (\d)\g{-1}", "33", "37"),
        (r"code (?<a>\d)\k<a>", "33", "37"),
        ("code [{3}]", "3", "7"),
        ("code 0-9", "0-9", "1-8"),
        (r"code \d{2}(?<!7)", "33", "37"),
    ],
)
def test_lines_that_differ_only_in_digits_keep_their_own_types(faultline, pattern, first, second):
    rule = {"name": "coded", "subsystem": "services", "severity": "error", "description": "A code."}
    rules = {"rules": [{**rule, "patterns": [pattern], "examples": [f"code {first}"]}]}
    text = "".join(f"gadgetd: code {code}\n" for code in (first, second, first, second))
    answers = faultline(
        "classify", "-", "--rules", faultline.write("site.yaml", json.dumps(rules)), stdin=text
    )
    assert ["coded" in answer for answer in answers.stdout.splitlines()] == [True, False, True, False]
