"""Discovery beside tigramite, in CPU seconds on one thread."""

import csv
import gzip
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from pcmci_peers import our_graph, random_system, tigramite_graph
from tigramite.data_processing import DataFrame
from tigramite.independence_tests.parcorr import ParCorr
from tigramite.pcmci import PCMCI
from timing import DATA, FAULTLINE, cpu_time, print_table, run

EVENTS = DATA / "planted/a/events.csv.gz"


def row(name: str, ours_s: float, theirs_s: float, peak: str = "-") -> list[str]:
    return [name, f"{ours_s:.3f}", f"{theirs_s:.1f}", f"{theirs_s / ours_s:.1f}", peak]


def same_series() -> list[str]:
    series = random_system(seed=1, variables=12, steps=8640, max_lag=3, symbols=2)
    ours_s, ours = cpu_time(lambda: our_graph(series, 3, 0.001))
    theirs_s, theirs = cpu_time(lambda: tigramite_graph(series, 3, 0.001))
    if (ours != theirs).any():
        raise RuntimeError("the two graphs differ")
    return row("PCMCI+ with G-squared: 12 series of 8,640 steps, 3 lags", ours_s, theirs_s)


def five_minute_counts() -> Any:
    with gzip.open(EVENTS, "rt") as table:
        events = list(csv.DictReader(table))
    bins = np.array([float(event["time"]) // 300 for event in events], dtype=int)
    names, types = np.unique([event["type"] for event in events], return_inverse=True)
    counts = np.zeros((np.ptp(bins) + 1, len(names)))
    np.add.at(counts, (bins - bins.min(), types), 1)
    return counts


def whole_discovery() -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "bench.db"
        run([FAULTLINE, "ingest", EVENTS, "--db", database])
        ours = run([FAULTLINE, "discover", "--db", database, "--threads", 1])
    search = PCMCI(DataFrame(five_minute_counts()), ParCorr())
    theirs_s, _ = cpu_time(lambda: search.run_pcmciplus(tau_max=3, pc_alpha=0.001))
    name = "all of `discover` on planted/a, against PCMCI+ (ParCorr) on five-minute counts"
    return row(name, ours.cpu_s, theirs_s, f"{ours.peak_mib:.0f}")


def main() -> None:
    rows = [same_series()]
    if EVENTS.exists():
        rows.append(whole_discovery())
    else:
        print("Benchmark of `discover` skipped: the planted data is absent.")
    print_table(["work", "faultline, s", "tigramite, s", "ratio", "our peak MiB"], rows)


if __name__ == "__main__":
    main()
