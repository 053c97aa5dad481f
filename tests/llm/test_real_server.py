"""The agent against llama.cpp and a very small model. This proves the protocol, not the judgement."""

import json
import os
import socket
import subprocess
import time
import urllib.error
import urllib.request

import pytest
from assess_data import one_edge
from harness import Faultline

KEY = "a-key-for-this-test"


def is_ready(url):
    try:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{url}/health", timeout=5):
            return True
    except (urllib.error.URLError, TimeoutError):
        return False


@pytest.fixture(scope="module", params=["--jinja", "--no-jinja"])
def url(request, tmp_path_factory):
    """llama.cpp takes tools only with Jinja templates, so this gives both kinds of server."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    log = tmp_path_factory.mktemp("llama") / "server.log"
    options = f"--host 127.0.0.1 --port {port} --threads 1 --parallel 1 --ctx-size 8192 --api-key {KEY}"
    command = [os.environ["LLAMA_SERVER"], "--model", os.environ["LLM_GGUF"], *options.split(), request.param]
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as server:
        try:
            address, deadline = f"http://127.0.0.1:{port}", time.monotonic() + 120
            while not is_ready(address):
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.2)
            yield address
        finally:
            server.terminate()


def test_a_verdict_arrives_and_is_cached(url, tmp_path):
    faultline = Faultline(tmp_path)
    one_edge(faultline)
    command = f"assess --llm-url {url} --model smollm2 --llm-timeout 10m --llm-max-tokens 256".split()

    refused = faultline(*command, env={"FAULTLINE_LLM_KEY": "a-wrong-key"}, status=1)
    assert "HTTP 401" in refused.stderr

    result = faultline(*command, env={"FAULTLINE_LLM_KEY": KEY})
    print(result.stdout, result.stderr)
    [(assessor, messages, tokens)] = faultline.sql(
        "SELECT assessor, messages, completion_tokens FROM assessments"
        " JOIN llm_transcripts ON id = transcript"
    )
    assert assessor == "llm:smollm2" and tokens > 0
    assert json.loads(messages)[-1]["role"] == "assistant"

    assert ": 0 requests" in faultline(*command, env={"FAULTLINE_LLM_KEY": KEY}).stderr
