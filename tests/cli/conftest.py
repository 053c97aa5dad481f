import shutil
import subprocess

import pytest
from harness import ROOT, SANITIZED, Faultline
from report_data import cascade_table
from scripted_llm import ScriptedServer


@pytest.fixture
def faultline(tmp_path):
    return Faultline(tmp_path)


@pytest.fixture
def server():
    """Stands in for a language model."""
    with ScriptedServer() as scripted:
        yield scripted


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """sample_logs/, analysed once for all the tests that only read the results."""
    faultline = Faultline(tmp_path_factory.mktemp("sample"))
    faultline("run", ROOT / "sample_logs", "--report", "report.html")
    return faultline


@pytest.fixture(scope="session")
def injector(tmp_path_factory):
    if SANITIZED:
        pytest.skip("the sanitizers replace the same functions")
    library = tmp_path_factory.mktemp("faults") / "inject.so"
    source = ROOT / "tests/faults/inject.c"
    subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library, source], check=True)
    return library


@pytest.fixture(scope="session")
def analysed(tmp_path_factory):
    """A small event table with the one cascade psu, fan, crash. Tests that change it take `copy`."""
    faultline = Faultline(tmp_path_factory.mktemp("analysed"))
    faultline("run", faultline.write("events.csv", cascade_table(["psu", "fan", "crash"])))
    return faultline


@pytest.fixture
def copy(analysed, faultline):
    shutil.copy(analysed.db, faultline.db)
    return faultline
