import pytest
from harness import Faultline


@pytest.fixture
def faultline(tmp_path):
    return Faultline(tmp_path)
