"""Ingest beside lnav, Drain3 and ripgrep, on the same file in the same run. Best of three, by wall time."""

import argparse
import subprocess
import tempfile
from itertools import islice
from pathlib import Path

from drain3 import TemplateMiner
from drain3.template_miner_config import TemplateMinerConfig
from syslog_corpus import Corpus, write_syslog
from timing import DATA, FAULTLINE, Cost, cpu_time, print_table, run

ROUNDS = 3
DRAIN_LINES = 200_000


def best(costs: list[Cost]) -> Cost:
    return min(costs, key=lambda cost: cost.wall_s)


def ingest(log: Path, threads: int = 1) -> tuple[Cost, int]:
    """The cost, and the size of the database."""
    database = log.with_name("bench.db")
    costs = []
    for _ in range(ROUNDS):
        database.unlink(missing_ok=True)
        costs.append(run([FAULTLINE, "ingest", log, "--db", database, "--year", 2025, "--threads", threads]))
    return best(costs), database.stat().st_size


def drain_rate(log: Path) -> float:
    """Drain3 gets the bodies only, already in memory."""
    with log.open() as lines:
        bodies = [line.split(None, 4)[4] for line in islice(lines, DRAIN_LINES)]
    miner = TemplateMiner(config=TemplateMinerConfig())
    seconds, _ = cpu_time(lambda: sum(1 for _ in map(miner.add_log_message, bodies)))
    return len(bodies) / seconds


def measure(folder: Path, lines: int) -> None:
    corpus = Corpus()
    mixed = write_syslog(folder / "mixed.log", corpus.mixed(), lines)
    storm = write_syslog(folder / "storm.log", corpus.storm(), lines)
    distinct = write_syslog(folder / "distinct.log", corpus.distinct(), lines)
    subprocess.run(["gzip", "--keep", mixed], check=True)
    runs = {
        "faultline, one thread": (*ingest(mixed), mixed),
        "two threads": (*ingest(mixed, threads=2), mixed),
        "gzip input": (*ingest(folder / "mixed.log.gz"), mixed),
        "fault storm": (*ingest(storm), storm),
        "all messages distinct": (*ingest(distinct), distinct),
    }
    peers: dict[str, list[object]] = {
        "lnav, indexing only": ["lnav", "-n", "-c", ";select count(*) from syslog_log", mixed],
        "ripgrep, counting one pattern": ["rg", "-ci", "error|fail|fatal", mixed],
    }
    ours = lines / runs["faultline, one thread"][0].wall_s

    def row(name: str, rate: float, peak: str, stored: str) -> list[str]:
        return [name, f"{rate / 1e6:.2f}", f"{rate / ours:.2f}", f"{ours / rate:.1f}", peak, stored]

    rows = [
        row(name, lines / cost.wall_s, f"{cost.peak_mib:.0f}", f"{size / text.stat().st_size:.1%}")
        for name, (cost, size, text) in runs.items()
    ]
    for name, command in peers.items():
        cost = best([run(command, env={"HOME": str(folder)}) for _ in range(ROUNDS)])
        rows.append(row(name, lines / cost.wall_s, f"{cost.peak_mib:.0f}", "-"))
    rows.append(row("Drain3, mining only", drain_rate(mixed), "-", "-"))
    print(f"\n{lines:,} lines of {mixed.stat().st_size / lines:.0f} bytes")
    print_table(["run", "M lines/s", "÷ first row", "first row ÷", "peak MiB", "database ÷ text"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=5_000_000)
    lines = parser.parse_args().lines
    if not (DATA / "loghub").exists():
        print("Ingest benchmark skipped: the Loghub samples are absent.")
        return
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder), lines)


if __name__ == "__main__":
    main()
