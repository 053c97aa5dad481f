"""Scores `explain` and the chains on the planted sets, and times `explain` against `discover`.

Usage: explain.py FAULTLINE [FOLDER...]
Each folder holds events.csv.gz, truth.csv and roots.csv. The default is the reference data's sets.
"""

import contextlib
import csv
import json
import resource
import sqlite3
import statistics
import subprocess
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

from timing import DATA

PLANTED = DATA / "planted"


def run(*words: object) -> tuple[str, float]:
    """A command's output, and its seconds of CPU."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run([str(word) for word in words], check=True, stdout=subprocess.PIPE, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return output.stdout, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def planted_chains(db: Path, folder: Path) -> int:
    edges = {(row["cause"], row["effect"]) for row in read_rows(folder / "truth.csv")}
    with contextlib.closing(sqlite3.connect(db)) as link:
        chains = link.execute("SELECT types FROM chains ORDER BY rank LIMIT 20").fetchall()
    return sum(edges.issuperset(pairwise(json.loads(types))) for (types,) in chains)


def score(faultline: str, folder: Path, db: Path) -> str:
    run(faultline, "ingest", folder / "events.csv.gz", "--db", db, "--quiet")
    _, discover_s = run(faultline, "discover", "--db", db, "--quiet")
    right, claimed, times = 0, 0.0, []
    for row in read_rows(folder / "roots.csv"):
        question = ("--node", row["node"], "--at", row["time"], "--type", row["type"])
        output, seconds = run(faultline, "explain", "--db", db, "--format", "json", *question)
        first = json.loads(output)["root_causes"][0]
        right += (first["type"], first["node"]) == (row["root_type"], row["root_node"])
        claimed += first["probability"]
        times.append(seconds)
    explain_s = statistics.median(times)
    return (
        f"| {folder.name} | {right} of {len(times)} | {claimed:.1f} | {planted_chains(db, folder)} of 20 "
        f"| {1000 * explain_s:.0f} ms | {discover_s:.1f} s | {discover_s / explain_s:.0f} |"
    )


def time_by_length(faultline: str, days: int, scratch: Path) -> str:
    """Times `explain --job` in the first month of a simulated archive, with edges learned from that month."""
    db = scratch / "bench.db"
    run(faultline, "simulate", "-o", scratch / "logs", "--days", days, "--start", "2025-01-01", "--quiet")
    logs = [scratch / "logs" / name for name in ("syslog.log", "slurmctld.log", "sacct.txt")]
    run(faultline, "ingest", *logs, "--db", db, "--quiet")
    run(faultline, "discover", "--db", db, "--to", "2025-01-31", "--quiet")
    with contextlib.closing(sqlite3.connect(db)) as link:
        jobs = link.execute("SELECT job FROM incident_jobs LIMIT 40").fetchall()
        ((episodes,),) = link.execute("SELECT count(*) FROM episodes")
    seconds = statistics.median(run(faultline, "explain", "--db", db, "--job", job)[1] for (job,) in jobs)
    return f"| {days} | {episodes:,} | {1000 * seconds:.0f} ms |"


def main() -> None:
    print("| set | right roots | by its own probabilities | planted chains | explain | discover | ratio |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for folder in [Path(name) for name in sys.argv[2:]] or [PLANTED / "a", PLANTED / "b"]:
        if not (folder / "roots.csv").exists():
            print(f"skipped: {folder} is absent")
            continue
        with tempfile.TemporaryDirectory() as scratch:
            print(score(sys.argv[1], folder, Path(scratch) / "bench.db"), flush=True)
    print("\n| days of logs | episodes | explain |\n|--:|--:|--:|")
    for days in (30, 720):
        with tempfile.TemporaryDirectory() as scratch:
            print(time_by_length(sys.argv[1], days, Path(scratch)), flush=True)


if __name__ == "__main__":
    main()
