"""`status --verify` finds any damage that matters, and none where there is none."""

import contextlib
import gzip
import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys

import pytest
from harness import BINARY, ROOT, Faultline

FLIPS = int(os.environ.get("FLIPS", "40"))


@pytest.fixture(scope="module")
def analysed(tmp_path_factory):
    made = Faultline(tmp_path_factory.mktemp("analysed"))
    made("run", *sorted(ROOT.glob("sample_logs/*.log")), ROOT / "sample_logs/sacct.txt", "--report", "r.md")
    return made.db


@pytest.fixture
def sound(analysed, faultline):
    shutil.copy(analysed, faultline.db)
    return faultline


def pages_verified(faultline):
    return json.loads(faultline("status", "--verify", "--format", "json").stdout)["pages_verified"]


def content(path):
    with contextlib.closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as link:
        return list(link.iterdump())


def flip(path, bit):
    with path.open("r+b") as file:
        byte = os.pread(file.fileno(), 1, bit // 8)[0]
        os.pwrite(file.fileno(), bytes([byte ^ 1 << bit % 8]), bit // 8)


def flip_in_table(faultline, table):
    ((page, size),) = faultline.sql(
        "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?", table
    )
    flip(faultline.db, 8 * (page * size - 10))


def add_a_line(faultline, text="kernel: one more", status=0):
    log = faultline.write("more.log", f"2026-01-01T00:00:00Z n1 {text}\n")
    return faultline("ingest", log, status=status)


def test_no_flipped_bit_that_changes_a_row_passes(sound):
    assert pages_verified(sound)
    before, chance, caught = content(sound.db), random.Random(FLIPS), 0
    header_bits = chance.sample(range(800), FLIPS // 10)
    for bit in chance.sample(range(8 * sound.db.stat().st_size), FLIPS) + header_bits:
        flip(sound.db, bit)
        status = subprocess.run(
            [BINARY, "status", "--verify", "--db", sound.db], capture_output=True, check=False
        ).returncode
        assert status == 1 or (status == 0 and content(sound.db) == before), bit
        caught += status
        flip(sound.db, bit)
    print(f"caught {caught} of {FLIPS + len(header_bits)}; the others changed no row")


def test_a_later_ingest_does_not_hide_damage(sound):
    flip_in_table(sound, "sources")
    assert "damaged" in add_a_line(sound, status=1).stderr
    assert "fail their checksums" in sound("status", "--verify", status=1).stderr


def test_another_programs_write_is_no_damage(sound):
    with contextlib.closing(sqlite3.connect(sound.db)) as link, link:
        link.execute("CREATE TABLE notes AS SELECT 'my own note' AS note")
    assert not pages_verified(sound)
    assert "Not verified" in sound("status", "--verify").stdout
    add_a_line(sound)
    assert pages_verified(sound)
    flip_in_table(sound, "notes")
    sound("status", "--verify", status=1)


def test_a_killed_write_is_no_damage(sound):
    """The small cache makes it overwrite pages, free ones too, before it dies."""
    sound("taxonomy", "apply")
    script = (
        "import os, sqlite3, sys; link = sqlite3.connect(sys.argv[1]); link.execute('PRAGMA cache_size = 5');"
        "link.execute('UPDATE block_data SET text = text || text'); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, sound.db], check=True)
    assert sound.db.with_name("faultline.db-journal").exists()
    assert pages_verified(sound)


def test_a_file_of_version_1_gets_checksums_with_its_next_ingest(faultline):
    faultline.db.write_bytes(gzip.decompress((ROOT / "tests/fixtures/version1/faultline.db.gz").read_bytes()))
    assert not pages_verified(faultline)
    add_a_line(faultline)
    assert pages_verified(faultline) == (faultline.sqlite_minor_version() >= 32)
