import pytest
from harness import ROOT, Faultline


@pytest.fixture
def faultline(tmp_path):
    return Faultline(tmp_path)


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """sample_logs/, analysed once for all the tests that only read the results."""
    faultline = Faultline(tmp_path_factory.mktemp("sample"))
    faultline("run", ROOT / "sample_logs", "--report", "report.html")
    return faultline
