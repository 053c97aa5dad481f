"""Scores `discover`, with its defaults, on data whose edges are known. docs/methods.md has the figures."""

import argparse
import contextlib
import csv
import json
import sqlite3
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import mean

from timing import DATA, FAULTLINE, print_table

Pair = tuple[str, str]

PUBLISHED = {"wireless18": "PCMCI 0.42, THP 0.58", "microwave24": "PCMCI 0.33, THP 0.37, CausalNET 0.49"}
LANL_EDGES = [
    ("node_status_not_responding", "node_configured_out"),
    ("node_boot_command", "node_wait_command"),
    ("node_wait_command", "network_connection_available"),
]
CONFIDENCE_BANDS = [0.0, 0.1, 0.5, 0.9, 0.95, 1.0]


@dataclass
class Score:
    right: int
    claimed: int
    true: int

    @property
    def f1(self) -> float:
        return 2 * self.right / max(1, self.claimed + self.true)

    def __str__(self) -> str:
        if not self.true:
            return f"{self.claimed} found"
        return f"{self.f1:.2f} ({self.right / max(1, self.claimed):.2f}, {self.right / self.true:.2f})"


@dataclass
class Outcome:
    name: str
    truth: dict[Pair, dict[str, str]]
    edges: dict[Pair, sqlite3.Row]
    chains: list[list[str]]
    types: int

    def found(self, column: str = "accepted") -> set[Pair]:
        return {pair for pair, row in self.edges.items() if row[column]}

    def score(self, column: str = "accepted") -> Score:
        found = self.found(column)
        return Score(len(found & self.truth.keys()), len(found), len(self.truth))

    def recall(self, column: str, usual: str) -> str:
        """Among the true edges that are not of the usual kind."""
        wanted = {pair for pair, row in self.truth.items() if row[column] != usual}
        return f"{len(wanted & self.found())}/{len(wanted)}"

    def planted_chains(self) -> str:
        planted = sum(all(step in self.truth for step in pairwise(chain)) for chain in self.chains)
        return f"{planted}/{len(self.chains)}"


def faultline(*words: object) -> None:
    subprocess.run([FAULTLINE, *map(str, words), "--quiet"], check=True, stdout=subprocess.DEVNULL)


def analyse(name: str, inputs: Sequence[object], truth_file: Path | None) -> Outcome:
    truth: dict[Pair, dict[str, str]] = {}
    if truth_file:
        with truth_file.open(newline="") as file:
            truth = {(row["cause"], row["effect"]): row for row in csv.DictReader(file)}
    with tempfile.TemporaryDirectory() as scratch:
        db = Path(scratch) / "bench.db"
        faultline("ingest", *inputs, "--db", db)
        faultline("discover", "--db", db)
        with contextlib.closing(sqlite3.connect(db)) as link:
            link.row_factory = sqlite3.Row
            edges = {(row["cause"], row["effect"]): row for row in link.execute("SELECT * FROM edges")}
            chains = [
                json.loads(row[0]) for row in link.execute("SELECT types FROM chains ORDER BY rank LIMIT 20")
            ]
            return Outcome(name, truth, edges, chains, link.execute("SELECT types FROM runs").fetchone()[0])


def reference_sets(kind: str) -> Iterator[Outcome]:
    if not (DATA / kind).is_dir():
        print(f"skipped: {DATA / kind} is absent")
    for truth in sorted((DATA / kind).glob("*/truth.csv")):
        links = truth.with_name("links.csv")
        inputs = [truth.with_name("events.csv.gz"), *(["--topology", links] if links.exists() else [])]
        yield analyse(f"{kind}/{truth.parent.name}", inputs, truth)


def simulated(options: str) -> Outcome:
    with tempfile.TemporaryDirectory() as scratch:
        faultline("simulate", "-o", scratch, *options.split())
        logs = sorted(path for path in Path(scratch).iterdir() if path.name != "truth.csv")
        return analyse(f"`{options}`", logs, Path(scratch) / "truth.csv")


def print_planted(outcomes: Sequence[Outcome]) -> None:
    columns = ["accepted", "by_pcmci", "by_counterfactual", "by_te"]
    print("\nF1 (precision, recall)")
    print_table(
        [
            "data",
            "accepted",
            "PCMCI+",
            "counterfactual",
            "transfer entropy",
            "rare",
            "cross-node",
            "top chains",
        ],
        (
            [
                one.name,
                *map(one.score, columns),
                one.recall("rare", "0"),
                one.recall("scope", "node"),
                one.planted_chains(),
            ]
            for one in outcomes
        ),
    )
    print(f"\nMean F1 of the accepted edges: {mean(one.score().f1 for one in outcomes if one.truth):.3f}")


def print_alarms(outcomes: Sequence[Outcome]) -> None:
    def every_pair(one: Outcome) -> Score:
        return Score(len(one.truth), one.types * (one.types - 1), len(one.truth))

    print_table(
        ["data", "accepted", "PCMCI+", "every pair", "published F1"],
        (
            [
                one.name,
                one.score(),
                one.score("by_pcmci"),
                every_pair(one),
                PUBLISHED.get(Path(one.name).name, ""),
            ]
            for one in outcomes
        ),
    )


def print_calibration(synthetic: Sequence[Outcome], real: Sequence[Outcome]) -> None:
    def band(outcomes: Sequence[Outcome], low: float, high: float) -> list[str]:
        edges = [
            (row["confidence"], pair in one.truth)
            for one in outcomes
            for pair, row in one.edges.items()
            if low <= row["confidence"] < high
        ]
        if not edges:
            return ["0", "", ""]
        return [str(len(edges)), *(f"{mean(column):.2f}" for column in zip(*edges, strict=True))]

    print_table(
        [
            "confidence",
            "simulated edges",
            "mean confidence",
            "share true",
            "alarm edges",
            "mean confidence",
            "share true",
        ],
        (
            [f"{low} to {high}", *band(synthetic, low, high), *band(real, low, high)]
            for low, high in pairwise(CONFIDENCE_BANDS)
        ),
    )


def print_lanl() -> None:
    log = DATA / "lanl/HPC.log.gz"
    if not log.exists():
        print(f"skipped: {log} is absent")
        return
    accepted = analyse("lanl", [log], None).found()
    print_table(
        ["LANL edge", "accepted", "reverse accepted"],
        ([" -> ".join(pair), pair in accepted, pair[::-1] in accepted] for pair in LANL_EDGES),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=501, help="the first seed of the simulations")
    seed = parser.parse_args().seed
    kinds = ["", " --table", " --cascades random", " --cascades random --table", " --cascades none --table"]
    planted = [
        *reference_sets("planted"),
        *(simulated(f"--seed {seed + i}{kind}") for i, kind in enumerate(kinds)),
    ]
    print_planted(planted)
    # Small machines over few days leave many edges in doubt, which is where confidence is put to the test.
    small = [
        simulated(f"--seed {seed + 10 + i} --cascades random --table --nodes {16 << i % 3} --days {5 + i}")
        for i in range(12)
    ]
    print(f"Mean F1 on {len(small)} small simulations: {mean(one.score().f1 for one in small):.3f}")
    alarms = list(reference_sets("alarms"))
    print_alarms(alarms)
    print_calibration(planted + small, alarms)
    print_lanl()


if __name__ == "__main__":
    main()
