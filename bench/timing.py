"""Times commands, and prints the benchmarks' tables."""

import os
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TypeVar

ROOT = Path(__file__).resolve().parents[1]
FAULTLINE = os.environ.get("FAULTLINE", str(ROOT / "build/faultline"))
DATA = ROOT.parent / "shared/data"

Result = TypeVar("Result")


@dataclass
class Cost:
    wall_s: float
    cpu_s: float
    peak_mib: float


def run(command: Sequence[object], stdin: IO[bytes] | None = None, env: dict[str, str] | None = None) -> Cost:
    """GNU time gives the peak, which for a direct child would include this interpreter's own memory."""
    started = time.perf_counter()
    finished = subprocess.run(
        ["/usr/bin/time", "-f", "%U %S %M", *map(str, command)],
        stdin=stdin or subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env={**os.environ, **(env or {})},
        text=True,
    )
    wall_s = time.perf_counter() - started
    if finished.returncode != 0:
        raise RuntimeError(f"{command[0]} failed: {finished.stderr}")
    user_s, system_s, peak_kib = map(float, finished.stderr.splitlines()[-1].split())
    return Cost(wall_s, user_s + system_s, peak_kib / 1024)


def cpu_time(work: Callable[[], Result]) -> tuple[float, Result]:
    started = time.process_time()
    result = work()
    return time.process_time() - started, result


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """In Markdown, ready for docs/performance.md."""
    print()
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
