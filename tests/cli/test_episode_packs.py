"""Episodes are stored in packs. These inputs fill many, and then split, merge and empty them."""

import contextlib
import gzip
import json
import random
import re
import sqlite3

import pytest
from harness import ROOT
from store_data import EPISODES, START, joined

SLOT_S = 2**34 / 1e6


def random_alarms(seed, count):
    """A day on 150 nodes, where a few nodes are busy, and a few alarms outlast their slot."""
    draw = random.Random(seed)
    alarms = set()
    while len(alarms) < count:
        start = START + draw.randrange(86400 * 4) / 4
        length = draw.choices([0, draw.randrange(900), draw.randrange(60000)], [80, 19, 1])[0]
        node = f"n{draw.randrange(draw.choice([3, 150]))}"
        alarms.add((node, f"alarm{draw.randrange(4)}", start, start + length))
    return draw.sample(sorted(alarms), count)


def table(faultline, name, alarms):
    rows = "".join(f"{start},{end},{node},{kind}\n" for node, kind, start, end in alarms)
    return faultline.write(name, "time,end,node,type\n" + rows)


def change(faultline, script):
    with contextlib.closing(sqlite3.connect(faultline.db)) as link:
        link.executescript(script)


@pytest.mark.parametrize("threads", [1, 4])
@pytest.mark.parametrize("sizes", [[20000], [14000, 5990, 9, 1], [1, 60, 19939]])
def test_later_lines_join_the_stored_packs(faultline, sizes, threads):
    alarms = random_alarms(len(sizes), sum(sizes))
    for part, size in enumerate(sizes):
        first = sum(sizes[:part])
        faultline(
            "ingest", table(faultline, f"{part}.csv", alarms[first : first + size]), "--threads", threads
        )
    expected = joined(alarms)
    assert faultline.sql(EPISODES) == expected
    long = [(node, kind, start) for node, kind, start, end, _ in expected if end - start >= SLOT_S]
    assert long
    assert long == faultline.sql(
        "SELECT n.name, t.name, start_us / 1e6 FROM long_episodes"
        " JOIN nodes n ON n.id = node JOIN event_types t ON t.id = type ORDER BY 1, 2, 3"
    )
    assert json.loads(faultline("status", "--format", "json").stdout)["episodes"] == len(expected)


def test_a_reader_that_distrusts_the_schema_gets_the_episodes(faultline):
    alarms = random_alarms(1, 500)
    faultline("ingest", table(faultline, "alarms.csv", alarms))
    with contextlib.closing(sqlite3.connect(faultline.db)) as link:
        link.execute("PRAGMA trusted_schema = OFF")
        assert link.execute(EPISODES).fetchall() == joined(alarms)


@pytest.mark.parametrize("view", ["episodes", "episode_rows"])
def test_a_join_does_not_unpack_the_episodes_for_each_row(faultline, view):
    faultline("ingest", table(faultline, "alarms.csv", random_alarms(1, 500)))
    plan = faultline.sql(f"EXPLAIN QUERY PLAN SELECT * FROM {view} a JOIN {view} b USING (node)")
    assert any("AUTOMATIC" in step and "(node=?)" in step for *_, step in plan)


def test_the_rows_of_version_1_become_packs_with_the_same_columns(faultline):
    faultline.db.write_bytes(gzip.decompress((ROOT / "tests/fixtures/version1/faultline.db.gz").read_bytes()))
    change(
        faultline,
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000)"
        " INSERT INTO episode_rows SELECT -i * 61000001 >> 34, 1 + i % 7, 1 + i % 5, -i * 61000001,"
        " i * i * i * 20, i, 1, i * 1000003 FROM n",
    )
    rows = "SELECT * FROM episode_rows ORDER BY 1, 2, 3, 4"
    before = faultline.sql(rows)
    faultline("status")
    assert faultline.sql(rows) == before
    assert faultline.sql("SELECT max(size) FROM episode_packs") == [(32,)]
    assert faultline.sql("SELECT count(*) FROM long_episodes") == [(sum(row[4] >= 2**34 for row in before),)]


def test_a_damaged_pack_is_named_and_can_be_made_anew(faultline):
    alarms = random_alarms(2, 500)
    faultline("ingest", table(faultline, "alarms.csv", alarms))
    change(faultline, "UPDATE episode_packs SET counts = x'00'")
    assert "a pack of episodes cannot be read" in faultline("discover", status=1).stderr
    faultline("taxonomy", "apply")
    assert faultline.sql(EPISODES) == joined(alarms)


def test_the_timings_count_packing_as_parallel(faultline):
    notes = faultline("ingest", table(faultline, "alarms.csv", random_alarms(3, 500)), "--timings").stderr
    stages = re.findall(r"^stage (\w+) +(\w+) +[\d.]+ s +([\d.]+)%$", notes, re.MULTILINE)
    assert ("pack", "parallel") in [stage[:2] for stage in stages]
    assert sum(float(share) for _, _, share in stages) == pytest.approx(100, abs=0.6)
