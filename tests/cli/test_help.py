"""Help, and the manual page and completion that are made from it."""

import re
import subprocess

import pytest
from harness import BINARY, ROOT


@pytest.mark.parametrize("words", [[], ["why"], ["taxonomy", "check"]])
def test_help_is_a_command_too(faultline, words):
    text = faultline("help", *words).stdout
    assert text.startswith(" ".join(["Usage: faultline", *words]))
    assert text == faultline(*words, "--help").stdout


def test_help_for_a_mistyped_command_names_the_nearest(faultline):
    assert "the nearest is 'discover'" in faultline("help", "discovr", status=2).stderr


def test_the_manual_page_has_every_command_and_option(faultline):
    page = subprocess.check_output([ROOT / "packaging/manual.sh", BINARY], text=True).replace("\\-", "-")
    sections = dict(re.findall(r"^\.SS (.*)\n((?:(?!\.S[SH]).*\n)*)", page, flags=re.MULTILINE))
    assert {"run", "simulate", "taxonomy check"} < sections.keys()
    for command, section in sections.items():
        options = faultline(*command.split(), "--help").stdout.split("\nOptions:\n")[1]
        for option in re.findall(r"^  ((?:-., )?--[a-z-]+)", options, flags=re.MULTILINE):
            assert f".B {option}" in section


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("ex", ["explain"]),
        ("help ex", ["explain"]),
        ("taxonomy un", ["unmatched"]),
        ("report --o", ["--output"]),
        ("query --format ", ["table", "csv", "json"]),
    ],
)
def test_bash_completes(line, words):
    script = '. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _faultline; echo "${COMPREPLY[@]}"'
    command = ["bash", "-c", script, ROOT / "packaging/completion.bash", BINARY, *line.split(" ")]
    assert subprocess.check_output(command, text=True).split() == words
