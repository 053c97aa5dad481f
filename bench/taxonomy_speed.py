"""Times `faultline classify` on the Loghub samples, repeated: reading, finding headers, rules and output."""

import tempfile
from pathlib import Path

from timing import DATA, FAULTLINE, print_table, run

REPEATS = 1000
TRIES = 3


def main() -> None:
    if not (DATA / "loghub").exists():
        print("Benchmark of `classify` skipped: the Loghub samples are absent.")
        return
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for system in ("BGL", "Linux", "Thunderbird"):
            text = (DATA / f"loghub/{system}_2k.log").read_bytes().rstrip() + b"\n"
            path = Path(folder, "repeated.log")
            path.write_bytes(text * REPEATS)
            cpu_s = min(run([FAULTLINE, "classify", path]).cpu_s for _ in range(TRIES))
            lines = text.count(b"\n") * REPEATS
            rows.append((system, f"{lines / cpu_s / 1e6:.1f}"))
    print_table(("classify", "million lines per CPU second"), rows)


if __name__ == "__main__":
    main()
