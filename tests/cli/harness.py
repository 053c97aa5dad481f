"""Runs the built program as a user would."""

import contextlib
import os
import sqlite3
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("FAULTLINE", str(ROOT / "build/faultline"))
SANITIZED = "sanitize" in Path(BINARY).parts

# A sanitizer's finding must not pass for the program's own exit status 1.
os.environ.setdefault("ASAN_OPTIONS", "exitcode=99")
os.environ.setdefault("UBSAN_OPTIONS", "exitcode=99:print_stacktrace=1")
# Tests share the CPUs with each other, where spinning threads only waste them.
os.environ.setdefault("OMP_WAIT_POLICY", "passive")


def reference_data(name):
    """The path of a reference data file beside the checkout. Skips the test when it is absent."""
    path = ROOT.parent / "shared/data" / name
    if not path.exists():
        pytest.skip(f"reference data {name} is absent")
    return path


class Faultline:
    """The program, working in one folder, on the default database there."""

    def __init__(self, folder):
        self.folder = folder
        self.db = folder / "faultline.db"

    def __call__(self, *args, status=0, stdin=None, env=None, text=True, timeout=600):
        result = subprocess.run(
            [BINARY, *map(str, args)],
            cwd=self.folder,
            input=stdin if stdin is not None else ("" if text else b""),
            env={**os.environ, **(env or {})},
            capture_output=True,
            text=text,
            timeout=timeout,
        )
        assert result.returncode == status, result.stderr
        return result

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def sqlite_minor_version(self):
        """Of the library that the program uses. It needs the database."""
        return int(self("query", "SELECT sqlite_version()", "--format", "csv").stdout.split(".")[1])

    def sql(self, query, *parameters, db=None):
        """Rows as stock SQLite reads them."""
        with contextlib.closing(
            sqlite3.connect(f"file:{self.folder / (db or self.db)}?mode=ro", uri=True)
        ) as link:
            return link.execute(query, parameters).fetchall()
