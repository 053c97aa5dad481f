"""The built-in assessor, as a command."""

import contextlib
import json
import re
import sqlite3

import pytest
from assess_data import one_edge, two_edges_and_a_chain
from harness import ROOT


def claim(faultline, cause, effect, *options):
    result = faultline("assess", "--cause", cause, "--effect", effect, "--format", "json", *options)
    return json.loads(result.stdout)["edges"][0]


def test_every_accepted_edge_and_chain_is_assessed(faultline):
    two_edges_and_a_chain(faultline)
    edges = faultline.sql("SELECT * FROM edges")
    result = faultline("assess")
    assert "gpu_ecc_uncorrectable -> gpu_reset: plausible, severity critical (built-in)" in result.stdout
    assert "Frontier" in result.stderr
    assert faultline.sql("SELECT cause, effect, verdict, assessor, grounded FROM assessments ORDER BY 1") == [
        ("gpu_ecc_uncorrectable", "gpu_reset", "plausible", "built-in", 1),
        ("gpu_reset", "gpu_reset_failed", "plausible", "built-in", 1),
    ]
    [(mechanism, commands, citations)] = faultline.sql(
        "SELECT mechanism, commands, citations FROM chain_assessments"
    )
    assert "poisoned data" in mechanism and "power-cycled" in mechanism
    assert json.loads(commands)[0]["command"] == "amd-smi metric --ecc-blocks"
    assert [citation["id"] for citation in json.loads(citations)] == ["gpu-memory", "gpu-reset"]
    assert faultline.sql("SELECT * FROM edges") == edges


def test_assessments_survive_a_rerun_that_finds_the_same(faultline):
    two_edges_and_a_chain(faultline)
    faultline("assess")
    faultline("discover", "--threads", 1)
    assert len(faultline.sql("SELECT * FROM assessments")) == 2
    assert len(faultline.sql("SELECT * FROM chain_assessments")) == 1


@pytest.mark.parametrize("change", ["scope = 'cabinet'", "lag_s = 10 * lag_s", "accepted = 0"])
def test_an_assessment_is_hidden_once_its_edge_changes(faultline, change):
    two_edges_and_a_chain(faultline)
    faultline("assess")
    with contextlib.closing(sqlite3.connect(faultline.db)) as link, link:
        link.execute(f"UPDATE pairs SET {change} WHERE cause = 'gpu_reset'")
    assert faultline.sql("SELECT cause FROM assessments") == [("gpu_ecc_uncorrectable",)]
    assert faultline.sql("SELECT * FROM chain_assessments") == []


def test_it_names_discover_when_there_are_no_edges_yet(faultline):
    faultline("ingest", faultline.write("events.csv", "time,node,type\n1741000000,n1,a\n"))
    assert "faultline discover" in faultline("assess", status=1).stderr


def test_types_from_a_table_are_uncertain_whatever_their_names(faultline):
    faultline(
        "ingest", faultline.write("events.csv", "time,node,type\n1741000000,n1,nvme_x\n1741000001,n1,b\n")
    )
    verdict = claim(faultline, "nvme_x", "b")
    assert (verdict["verdict"], verdict["severity"]) == ("uncertain", None)
    assert "statistics alone" in verdict["mechanism"]


def test_the_architecture_changes_the_answer(faultline):
    pair = ("gpu_fell_off_bus", "network_tx_timeout")
    frontier = claim(faultline, *pair, "--architecture", "frontier")
    assert frontier["verdict"] == "plausible" and "MI250X" in frontier["mechanism"]
    assert claim(faultline, *pair, "--architecture", "generic")["verdict"] == "uncertain"


def test_manuals_are_cited_remembered_and_forgotten(faultline):
    one_edge(faultline)
    faultline.write(
        "runbooks/gpu.md", "\ufeff# Lunch\r\nSoup.\r\n\r\n# After a GPU reset\r\nCall the vendor.\r\n"
    )
    faultline.write("runbooks/photo.png", b"\x89PNG\0")
    assert "[gpu.md:5] After a GPU reset" in faultline("assess", "--manual", "runbooks").stdout
    (faultline.folder / "runbooks/gpu.md").unlink()
    assert "gpu.md:5" in faultline("assess").stdout
    assert "gpu.md" not in faultline("assess", "--no-manuals").stdout
    assert "not plain text" in faultline("assess", "--manual", "runbooks/photo.png", status=1).stderr
    assert "absent.md: No such file" in faultline("assess", "--manual", "absent.md", status=1).stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_site_model_is_remembered(faultline, encoding):
    one_edge(faultline)
    model = "name: Borealis\nlinks:\n  - {from: gpu_memory, to: gpu_reset, how: Our driver always resets.}\n"
    faultline("assess", "--architecture", faultline.write("site.yaml", model.encode(encoding)))
    assert "Our driver always resets." in faultline("assess").stdout
    assert "Our driver" not in faultline("assess", "--architecture", "auto").stdout


def test_the_documented_site_model_works(faultline):
    page = (ROOT / "docs/architecture-models.md").read_text()
    model = faultline.write("site.yaml", re.search(r"```yaml\n(.*?)```", page, re.S)[1])
    options = ("pump_failed", "temperature_critical", "--scope", "cabinet", "--architecture", model)
    verdict = claim(faultline, *options)
    assert verdict["verdict"] == "plausible" and "rear door" in verdict["mechanism"]
    assert verdict["commands"][0]["command"] == "doorctl status <rack>"


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (
            "name: x\nlinks:\n  - {from: gpu, to: warp_core, how: x}\n",
            "site.yaml:3: there is no component 'warp_core'",
        ),
        ("name: x\nlinks:\n  - {from: gpu, to: nic}\n", "site.yaml:3"),
        ("name: x\ncomponents:\n  gpu: {see: nowhere}\n", "site.yaml:3: no passage has the id 'nowhere'"),
        ("name: x\ncomponents: [gpu]\n", "site.yaml:2: 'components' must be a map"),
        ("name: x\ndiagnostics:\n  ours: {types: [a]}\n", "commands"),
        ("name: x\nextends: summit\n", "site.yaml:2"),
        ("name: x\nlnks: []\n", "lnks"),
        ("", "empty"),
    ],
)
def test_a_wrong_model_is_refused_and_not_remembered(faultline, model, message):
    one_edge(faultline)
    faultline.write("site.yaml", model)
    assert message in faultline("assess", "--architecture", "site.yaml", status=1).stderr
    assert faultline.sql("SELECT * FROM site_knowledge") == []


@pytest.mark.parametrize(
    "options",
    [
        ("--llm-url", "http://127.0.0.1/v1"),
        ("--model", "m"),
        ("--llm-url", "file:///nowhere", "--model", "m"),
        ("--architecture", "summit"),
        ("--cause", "gpu_reset"),
    ],
)
def test_wrong_usage(faultline, options):
    one_edge(faultline)
    faultline("assess", *options, status=2)
