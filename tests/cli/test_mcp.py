"""`faultline mcp`, through the official client and on the bare wire."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from assess_data import one_edge
from failure_data import ORDERS, SECRETS, UNKNOWN, failure_files
from harness import BINARY, ROOT

EDGE = {"cause": "gpu_ecc_uncorrectable", "effect": "gpu_reset"}
EACH_TOOL = {
    "explain": {"job": "4211"},
    "why": EDGE,
    "nodes": {"limit": 3},
    "digest": {"from": "2026-03-02", "to": "2026-03-03"},
    "events": {"job": 4211, "from": "2026-03-02T09:56"},
    "unmatched_nearby": {"node": "borealis001", "at": "2026-03-02T10:00:00Z"},
    "lines_around": {"ref": "2:6", "before": 1, "after": 0},
    "node_history": {"node": "borealis001"},
    "architecture": {"type": EDGE["cause"], "effect": EDGE["effect"]},
    "manuals": {"query": "coolant leak"},
    "query": {"sql": "SELECT job, state, nodes FROM jobs ORDER BY job"},
}
ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "


@pytest.fixture
def site(faultline):
    """A learned edge in source 1, and the failure of job 4211 from source 2 on."""
    one_edge(faultline)
    messages, *others = failure_files(faultline)
    faultline("ingest", messages.rename(messages.with_name("later-messages")), *others)
    return faultline


def official_client(faultline, calls, *options):
    environment = Path(os.environ.get("MCP_CLIENT", ROOT / "build/venv-mcp"))
    if sys.version_info < (3, 11) or not ("MCP_CLIENT" in os.environ or environment.exists()):
        pytest.skip("`make test` installs the MCP client, which needs Python 3.11")
    client = [environment / "bin/python", "-B", Path(__file__).with_name("mcp_client.py")]
    command = [*client, BINARY, "mcp", "--db", faultline.db, *options]
    done = subprocess.run(command, input=json.dumps(calls), capture_output=True, text=True, timeout=600)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def on_the_wire(faultline, lines, *options):
    return [json.loads(line) for line in faultline("mcp", *options, stdin=lines).stdout.splitlines()]


def request(method, number=1, **params):
    return json.dumps({"jsonrpc": "2.0", "id": number, "method": method, "params": params}) + "\n"


def call(faultline, calls, *options):
    lines = "".join(request("tools/call", name=name, arguments=given) for name, given in calls)
    return [reply["result"] for reply in on_the_wire(faultline, lines, *options)]


def text_of(result):
    [content] = result["content"]
    return content["text"]


def document(result):
    assert not result["isError"], text_of(result)
    assert json.loads(text_of(result)) == result["structuredContent"]
    assert "untrusted" in result["structuredContent"]["notice"]
    return result["structuredContent"]


def test_the_official_client_lists_the_tools_and_calls_each(site):
    before = site.db.read_bytes()
    seen = official_client(site, list(EACH_TOOL.items()))
    assert [tool["name"] for tool in seen["tools"]] == list(EACH_TOOL)
    assert all(tool["annotations"]["readOnlyHint"] for tool in seen["tools"])
    got = dict(zip(EACH_TOOL, map(document, seen["results"]), strict=True))

    def printed(*command):
        return json.loads(site(*command, "--db", site.db, "--format", "json").stdout)

    assert printed("explain", "--job", 4211).items() <= got["explain"].items()
    assert got["explain"]["diagnosis"]["drain"] == ["borealis001"]
    assert printed("why", *EDGE.values()).items() <= got["why"].items()
    assert printed("nodes", "--limit", 3) == got["nodes"]["nodes"]
    assert printed("digest", "--from", "2026-03-02", "--to", "2026-03-03").items() <= got["digest"].items()
    assert [event["ref"] for event in got["events"]["events"]] == ["2:4", "2:5", "2:6", "3:2"]
    assert ORDERS in got["events"]["events"][0]["message"]
    assert [(line["line"], line["alike"]) for line in got["unmatched_nearby"]["lines"]] == [(5, 2), (4, 1)]
    assert [line["line"] for line in got["lines_around"]["lines"]] == [5, 6]
    assert got["lines_around"]["lines"][0]["message"].endswith(UNKNOWN)
    assert [(seen["ref"], seen["days"]) for seen in got["node_history"]["types"]][1:] == [
        ("2:6", 1),
        ("2:2", 2),
    ]
    assert got["architecture"]["verdict"] == "plausible" and got["architecture"]["can_lead_to"]
    assert "coolant" in got["manuals"]["passages"][0]["text"].lower()
    assert got["query"]["rows"] == [["4211", "FAILED", "borealis001"], ["4212", "COMPLETED", "borealis002"]]
    assert site.db.read_bytes() == before


BAD_CALLS = [
    ("explain", {"jbo": "4211"}, 'no argument "jbo"; this tool takes job, node'),
    ("explain", {"job": ["4211"]}, '"job" must be a string'),
    ("explain", {"job": "4211", "node": "n1"}, "does not go with"),
    ("explain", {"job": "4219"}, "no job '4219'"),
    ("why", {"cause": "gpu_reset"}, '"effect" is missing'),
    ("nodes", {"limit": -1}, '"limit" must be a whole number'),
    ("digest", {"from": "2026-03-03", "to": "2026-03-02"}, '"from" is after "to"'),
    ("events", {"from": "last week"}, '"from" must be a time'),
    ("events", {"severity": "dire"}, "one of info, warning, error, critical"),
    ("events", {"grep": "("}, "missing closing parenthesis"),
    ("events", {"node": "borealis0001"}, "nearest: borealis"),
    ("events", {"offset": 10**12}, '"offset" may be'),
    ("lines_around", {"ref": "99:1"}, "no stored line"),
    ("node_history", {"node": "borealis*"}, "must be one node"),
    ("query", {"sql": "DELETE FROM sources"}, "read-only"),
    ("query", {"sql": "SELECT 1; DROP TABLE sources"}, "read-only"),
    ("query", {"sql": "ATTACH 'other.db' AS other"}, "read-only"),
    ("query", {"sql": "VACUUM INTO 'other.db'"}, "read-only"),
    ("query", {"sql": "SELECT zeroblob(900000000)"}, "too big"),
]


def test_bad_calls_and_huge_results_get_clear_answers_and_the_server_goes_on(site):
    before = site.db.read_bytes()
    huge = [
        ("query", {"sql": ENDLESS + "SELECT i, hex(zeroblob(5000)) FROM n", "limit": 10**9}),
        ("query", {"sql": "SELECT " + ", ".join(["hex(zeroblob(5000))"] * 200)}),
    ]
    calls = [*(bad[:2] for bad in BAD_CALLS), *huge, ("query", {"sql": "SELECT 7"})]
    *refusals, long, wide, last = official_client(site, calls)["results"]
    lacks_vacuum_into = site.sqlite_minor_version() < 27
    for (*_, reason), result in zip(BAD_CALLS, refusals, strict=True):
        assert result["isError"]
        assert reason in text_of(result) or (lacks_vacuum_into and 'near "INTO"' in text_of(result))
    assert len(text_of(long)) < 33_000 and len(text_of(wide)) < 33_000
    assert document(long)["next_offset"] == len(document(long)["rows"]) > 1
    assert document(long)["rows"][0][1].endswith("00...")
    assert document(wide)["shortened_from"] == {"columns": 200, "rows": 200}
    assert document(last)["rows"] == [[7]]
    assert site.db.read_bytes() == before and not (site.folder / "other.db").exists()


def test_no_call_harms_the_server_itself(site):
    """The official client hides the server's exit status, and with it a sanitizer's finding."""
    results = call(site, [*EACH_TOOL.items(), *(bad[:2] for bad in BAD_CALLS)])
    assert [result["isError"] for result in results] == [False] * len(EACH_TOOL) + [True] * len(BAD_CALLS)


def test_an_endless_query_is_stopped(site):
    [result] = call(site, [("query", {"sql": ENDLESS + "SELECT count(*) FROM n"})], "--timeout", "100ms")
    assert result["isError"] and "time limit" in text_of(result)


def test_pages_join_up(site):
    refs, offset = [], 0
    while offset is not None:
        [page] = map(document, call(site, [("events", {"limit": 500, "offset": offset})]))
        refs += [(event["source"], event["line"]) for event in page["events"]]
        assert offset or page["next_offset"]
        offset = page["next_offset"]
    assert refs == [
        (row["source"], row["line"]) for row in json.loads(site("events", "--format", "json").stdout)
    ]


def test_redaction_covers_every_tool_and_masked_names_can_be_asked_about(site):
    calls = [*EACH_TOOL.items(), ("events", {"node": "borealis0001"})]
    assert all(secret in json.dumps(call(site, calls)) for secret in SECRETS)
    masked = call(site, calls, "--redact")
    assert not any(secret in json.dumps(masked) for secret in SECRETS)
    [node] = document(masked[0])["diagnosis"]["drain"]
    altering = ["hex(node)", '"substr" (node, 2)', "'x' || node"]
    calls = [
        ("node_history", {"node": node}),
        *(("query", {"sql": f"SELECT {a} FROM events"}) for a in altering),
    ]
    history, *refusals = call(site, calls, "--redact")
    assert "fallen off the bus" in json.dumps(document(history))
    assert all("--redact" in text_of(refusal) for refusal in refusals)


def test_the_protocol_survives_bad_lines(site):
    lines = [
        request("initialize", "a", protocolVersion="2024-11-05"),
        request("initialize", "b", protocolVersion="1999-01-01"),
        '{"jsonrpc": "2.0", "method": "notifications/initialized"}\n\r\n',
        "{not json\n",
        "[]\n",
        request("ping", padding="x" * 2**20),
        request("resources/list"),
        request("tools/call", name="shell"),
        f"[{request('ping', 8).strip()}]\r\n",
        request("ping", 9).strip(),
    ]
    old, unknown, *errors, batch, last = on_the_wire(site, "".join(lines))
    assert (old["id"], old["result"]["protocolVersion"]) == ("a", "2024-11-05")
    assert unknown["result"]["protocolVersion"] == "2025-11-25"
    assert [reply["error"]["code"] for reply in errors] == [-32700, -32600, -32600, -32601, -32602]
    assert (batch[0]["id"], last) == (8, {"jsonrpc": "2.0", "id": 9, "result": {}})


def test_an_idle_server_blocks_no_ingest_and_then_sees_its_lines(site):
    with subprocess.Popen(
        [BINARY, "mcp"], cwd=site.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as server:

        def matches():
            server.stdin.write(request("tools/call", name="events", arguments={"grep": "fresh"}))
            server.stdin.flush()
            return len(document(json.loads(server.stdout.readline())["result"])["events"])

        assert matches() == 0
        site("ingest", site.write("new.log", "2026-03-03T00:00:00Z borealis001 app: fresh news\n"))
        assert matches() == 1
    assert server.returncode == 0


def test_a_missing_database_is_told_at_once(faultline):
    assert "no such database" in faultline("mcp", status=1).stderr
