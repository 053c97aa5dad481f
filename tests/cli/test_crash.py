"""Whatever ends an ingest, the database opens and a rerun completes it. `make test-crash` runs more."""

import json
import os
import random
import resource
import signal
import subprocess
import time

import pytest
from harness import BINARY
from store_data import JAM, assert_holds_exactly, ingest, line, random_lines, raw

LONG = os.environ.get("CRASH_TEST") == "long"
FIRST, SECOND = random_lines(1, 4000), random_lines(2, 1000)
COMMAND = [BINARY, "ingest", "a", "b", "--rules", "site.yaml", "--block-size", "1", "--threads", "2"]


@pytest.fixture
def half_stored(faultline):
    """A database that ends in half a line of a file that has since grown."""
    ingest(faultline, faultline.write("a", "".join(FIRST[:500]).removesuffix("\n")))
    faultline.write("a", "".join(FIRST))
    faultline.write("b", "".join(SECOND))
    return faultline.db.read_bytes()


def start(faultline, command=COMMAND, **options):
    return subprocess.Popen(command, cwd=faultline.folder, stderr=subprocess.PIPE, **options)


def finish(process):
    errors = process.communicate(timeout=120)[1]
    return process.returncode, errors.decode()


def rerun_and_reset(faultline, content):
    """`content` is what the database then goes back to, or None for no file."""
    if faultline.db.exists():
        faultline("status", "--verify")
    faultline(*COMMAND[1:])
    assert_holds_exactly(faultline, FIRST + SECOND)
    faultline.db.unlink()
    if content:
        faultline.db.write_bytes(content)


@pytest.mark.parametrize(
    "fault, short, long",
    [("kill", 4, 200), ("full", 2, 20), ("write", 2, 100), ("read", 2, 50), ("memory", 4, 300)],
)
def test_injected_faults_lose_and_double_no_line(faultline, half_stored, injector, fault, short, long):
    def run(number):
        # The OpenMP runtime ends the process if it cannot allocate its threads.
        command = [*COMMAND[:-1], "1"] if fault == "memory" else COMMAND
        env = {**os.environ, "LD_PRELOAD": str(injector), "FAULT": f"{fault}:{number}"}
        return finish(start(faultline, command, env=env))

    operations = int(run(0)[1].split()[-1])
    faultline.db.write_bytes(half_stored)
    statuses, rounds = [], long if LONG else short
    for number in (1 + operations * (2 * index + 1) // (2 * rounds) for index in range(rounds)):
        status, errors = run(number)
        assert status in ((0, -signal.SIGKILL) if fault == "kill" else (0, 1)), (number, errors)
        assert status != 1 or errors.splitlines()[-1].startswith("faultline: "), (number, errors)
        if status == 0:
            assert_holds_exactly(faultline, FIRST + SECOND)
        statuses.append(status)
        rerun_and_reset(faultline, half_stored)
    # Some faults do no harm, such as those in the first look at a file.
    assert sum(map(bool, statuses)) >= rounds / 3


def test_a_lack_of_memory_does_not_leave_good_lines_unparsed(faultline, injector):
    entries = (json.dumps({"time": 1767225600 + second, "host": "n1", "msg": JAM}) for second in range(3000))
    command = [BINARY, "ingest", faultline.write("log", "\n".join(entries) + "\n"), "--threads", "1"]

    def run(number):
        faultline.db.unlink(missing_ok=True)
        env = {**os.environ, "LD_PRELOAD": str(injector), "FAULT": f"memory:{number}"}
        return finish(start(faultline, command, env=env))

    operations = int(run(0)[1].split()[-1])
    for number in range(operations * 3 // 4, operations * 3 // 4 + 4):
        status, errors = run(number)
        assert status == 1 and "out of memory" in errors
    faultline(*command[1:])
    assert faultline.sql("SELECT lines, unparsed FROM sources") == [(3000, 0)]


def test_kills_at_random_moments_lose_and_double_no_line(faultline, half_stored):
    began = time.monotonic()
    faultline(*COMMAND[1:])
    duration = time.monotonic() - began
    faultline.db.unlink()
    draw, kills = random.Random(1), 0
    while kills < (200 if LONG else 3):
        process = start(faultline)
        time.sleep(draw.uniform(0, duration))
        process.kill()
        kills += finish(process)[0] == -signal.SIGKILL
        rerun_and_reset(faultline, draw.choice([half_stored, None]))


def test_a_file_size_limit_loses_and_doubles_no_line(faultline, half_stored):
    faultline(*COMMAND[1:])
    full, points = faultline.db.stat().st_size, 20 if LONG else 2
    faultline.db.write_bytes(half_stored)
    for point in range(points):
        limit = len(half_stored) + (full - len(half_stored)) * point // (points + 1)
        status, errors = finish(
            start(faultline, preexec_fn=lambda n=limit: resource.setrlimit(resource.RLIMIT_FSIZE, (n, n)))
        )
        assert status == 1 and "faultline.db: " in errors
        rerun_and_reset(faultline, half_stored)


def stalled_ingest(faultline, threads):
    """An ingest that has committed some of its standard input, and waits for more."""
    text = "".join(line(0, "n1", f"{JAM} {index} " + "padding " * 100) for index in range(1500)).encode()
    command = [BINARY, "ingest", "-", "--block-size", "64", "--threads", str(threads)]
    process = start(faultline, command, stdin=subprocess.PIPE)
    process.stdin.write(text)
    process.stdin.flush()
    deadline = time.monotonic() + 60
    while not (faultline.db.exists() and raw(faultline, "--limit", 1)):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return process, text


@pytest.mark.parametrize("number, threads", [(signal.SIGINT, 1), (signal.SIGTERM, 3)])
def test_a_signal_stops_cleanly_even_on_a_silent_pipe(faultline, number, threads):
    process, text = stalled_ingest(faultline, threads)
    process.send_signal(number)
    assert process.wait(timeout=60) == 1
    assert "interrupted" in finish(process)[1]
    assert not faultline.db.with_name("faultline.db-journal").exists()
    assert text.startswith(raw(faultline))
    faultline("ingest", "-", stdin=text, text=False)
    assert raw(faultline) == text


def test_readers_work_during_an_ingest_and_a_second_writer_waits(faultline):
    first, text = stalled_ingest(faultline, 2)
    other = faultline.write("other", line(5, "n2", JAM))
    assert "ingest has not finished" in faultline("status").stdout
    assert faultline.sql("PRAGMA journal_mode") == [("delete",)]
    assert "another faultline" in faultline("ingest", other, "--wait", "10ms", status=1).stderr
    second = start(faultline, [BINARY, "ingest", other, "--wait", "100s"])
    assert finish(first)[0] == finish(second)[0] == 0
    assert raw(faultline) == text + other.read_bytes()
