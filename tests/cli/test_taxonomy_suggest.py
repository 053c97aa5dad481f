"""`taxonomy suggest`, against a scripted server."""

import json

import pytest
from assess_data import RESET
from scripted_llm import fails, says

RULE = {
    "description": "A widget's sprocket jammed.\nrules: []",
    "name": "sprocket_jammed",
    "subsystem": "power_cooling",
    "severity": "error",
    "pattern": r"sprocket \d+ jammed",
}


@pytest.fixture
def suggest(faultline, server):
    messages = [f"widgetd: sprocket {n} jammed near borealis001" for n in range(5)] + [f"{RESET} jammed"]
    lines = [f"2025-03-07T09:05:0{n}Z borealis001 {message}\n" for n, message in enumerate(messages)]
    faultline("ingest", faultline.write("messages", "".join(lines)))

    def run(*options, **keywords):
        server_options = ("--llm-url", server.url, "--model", "m")
        return faultline("taxonomy", "suggest", *server_options, "-o", "drafts.yaml", *options, **keywords)

    return run


def test_a_draft_is_tried_and_written_but_not_applied(faultline, server, suggest):
    server.play(says(RULE))
    assert "1 of 1 draft passed" in suggest().stderr
    assert "Matches 5 of its 5 lines, 0 other" in (faultline.folder / "drafts.yaml").read_text()
    faultline("taxonomy", "check", "drafts.yaml")
    result = faultline("classify", "--rules", "drafts.yaml", "-", stdin="widgetd: sprocket 9 jammed\n")
    assert result.stdout == "power_cooling\tsprocket_jammed\terror\n"
    assert faultline.sql("SELECT * FROM event_types WHERE name = 'sprocket_jammed'") == []
    assert "exists" in suggest(status=1).stderr


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"pattern": "sprocket ("}, "bad pattern"),
        ({"pattern": "flange"}, "example"),
        ({"pattern": ".*"}, "every line"),
        ({"name": "gpu_reset"}, "already named"),
        ({"name": "a\n  chatter: true"}, "lower-case"),
    ],
)
def test_a_broken_draft_goes_back_to_the_model(server, suggest, change, complaint):
    server.play(says({**RULE, **change}), says(RULE))
    suggest("--redact")
    assert complaint in server.requests[1].body["messages"][-1]["content"]
    assert "borealis" not in json.dumps(server.requests[1].body)


@pytest.mark.parametrize(
    ("pattern", "objection"), [("jammed", "take lines from other rules"), ("sprocket 0", "misses most lines")]
)
def test_a_draft_that_fails_its_trial_is_commented_out(faultline, server, suggest, pattern, objection):
    server.play(says({**RULE, "pattern": pattern}))
    suggest()
    assert objection in (faultline.folder / "drafts.yaml").read_text()
    result = faultline("classify", "--rules", "drafts.yaml", "-", stdin="widgetd: sprocket 0 jammed\n")
    assert result.stdout == "-\t-\t-\n"


def test_without_an_answer_no_file_is_written(faultline, server, suggest):
    server.play(fails(400))
    assert "sprocket" in json.loads(suggest("--dry-run").stdout)["messages"][1]["content"]
    assert not server.requests
    assert "no usable rule for 1 of 1" in suggest(status=1).stderr
    assert not (faultline.folder / "drafts.yaml").exists()
    faultline("taxonomy", "suggest", status=2)
