"""Streams a synthetic Frontier-sized archive through ingest, discovery and the report, and scores the edges.

A billion lines cover a year. Fewer cover a shorter time, so that the share of faults stays the same.
"""

import argparse
import contextlib
import csv
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import FAULTLINE, Cost, print_table, run

NODES = 9856
DAYS_PER_LINE = 365 / 1e9
DISK_BYTES_PER_LINE = 25


def stream(lines: int, truth: Path, database: Path) -> Cost:
    size = ["--nodes", str(NODES), "--days", str(lines * DAYS_PER_LINE), "--lines", str(lines)]
    with subprocess.Popen(
        [FAULTLINE, "simulate", "-q", *size, "--truth", truth], stdout=subprocess.PIPE
    ) as source:
        cost = run([FAULTLINE, "ingest", "-", "--db", database], stdin=source.stdout)
    if source.returncode != 0:
        raise RuntimeError("simulate failed")
    return cost


def summarise(truth: Path, database: Path) -> None:
    with truth.open() as table:
        planted = {(row["cause"], row["effect"]) for row in csv.DictReader(table)}
    with contextlib.closing(sqlite3.connect(database)) as link:
        (lines,) = link.execute("SELECT sum(lines) FROM sources").fetchone()
        episodes, types = link.execute("SELECT count(*), count(DISTINCT type) FROM episodes").fetchone()
        accepted = set(link.execute("SELECT cause, effect FROM edges WHERE accepted"))
    print(
        f"\n{lines:,} lines, {episodes:,} episodes of {types} types, {database.stat().st_size / 1e9:.1f} GB"
    )
    print(f"F1 {2 * len(planted & accepted) / (len(planted) + len(accepted)):.3f}")
    print(f"missed: {sorted(planted - accepted)}\nnot planted: {sorted(accepted - planted)}")


def measure(lines: int, folder: Path) -> None:
    truth, database = folder / "truth.csv", folder / "scale.db"
    costs = {"ingest": stream(lines, truth, database)}
    costs["discover"] = run([FAULTLINE, "discover", "--db", database])
    costs["assess"] = run([FAULTLINE, "assess", "--db", database])
    costs["report"] = run([FAULTLINE, "report", "--db", database, "-o", folder / "report.html"])
    print_table(
        ["stage", "wall s", "CPU s", "CPU ns a line", "peak MiB"],
        (
            [
                stage,
                *(
                    f"{value:.0f}"
                    for value in (cost.wall_s, cost.cpu_s, cost.cpu_s / lines * 1e9, cost.peak_mib)
                ),
            ]
            for stage, cost in costs.items()
        ),
    )
    summarise(truth, database)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=100_000_000)
    parser.add_argument("--keep", type=Path, help="work in this new folder, and keep it")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=options.keep is None)
        if shutil.disk_usage(folder).free < options.lines * DISK_BYTES_PER_LINE:
            sys.exit(f"{folder} needs {options.lines * DISK_BYTES_PER_LINE / 1e9:.0f} GB free")
        measure(options.lines, folder)


if __name__ == "__main__":
    main()
