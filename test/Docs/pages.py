"""Runs every command and all Python of the pages that a newcomer follows."""

# REQUIRES: cuda
# UNSUPPORTED: sanitizers
# RUN: rm -rf %t && %python %s %{root} %{build} %t

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT, BUILD, SCRATCH = map(Path, sys.argv[1:])
EXAMPLES = ROOT / "docs/examples/tutorial"
# It is what runs this test.
OWN_COMMAND = "tools/dev test"
assert OWN_COMMAND in (ROOT / ".ci/run").read_text()


class Terminal:
    """A shell in a stand-in for the checkout, which has not found Rota yet."""

    def __init__(self, folder):
        (folder / "build").mkdir(parents=True)
        for part in ("docs", "tools"):
            (folder / part).symlink_to(ROOT / part)
        for part in ("bin", "lib"):
            (folder / "build" / part).symlink_to(BUILD / part)
        folders = os.environ["PATH"].split(":")
        path = ":".join(f for f in folders if not Path(f).is_relative_to(BUILD))
        cleared = dict.fromkeys(("CUDA_HOME", "PYTHONPATH", "ROTA_VERIFY_EACH"), "")
        self.shell = subprocess.Popen(
            ["bash"],
            cwd=folder,
            env={**os.environ, "PATH": path, **cleared},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def run(self, command, shown=()):
        print(
            f"{{ {command}\n}} </dev/null; echo status $?",
            file=self.shell.stdin,
            flush=True,
        )
        lines = []
        while not re.fullmatch(r"status \d+\n", line := self.shell.stdout.readline()):
            assert line, (command, lines)
            lines.append(line.rstrip())
        must_fail = any(": error: " in expected for expected in shown)
        assert line == f"status {int(must_fail)}\n", (command, lines)
        for expected in shown:
            assert mask_times(expected) in map(mask_times, lines), (
                command,
                expected,
                lines,
            )


def mask_times(line):
    return (
        re.sub(r"[\d.]+( [mun]?s\b)?", "#", line) if line.startswith("median") else line
    )


def assert_is_excerpt(block):
    lines = set(block.splitlines())
    files = (set(file.read_text().splitlines()) for file in EXAMPLES.iterdir())
    assert any(lines <= file for file in files), block


def follow(page, terminal):
    program, commands = "", 0
    for language, block in re.findall(
        r"```(\w*)\n(.*?)```", (ROOT / page).read_text(), re.DOTALL
    ):
        if language == "sh":
            steps = [[line] for line in block.splitlines() if line]
        elif language == "console":
            steps = [
                step.splitlines() for step in re.split(r"^\$ ", block, flags=re.M)[1:]
            ]
        else:
            steps = []
            program += block * (language == "python")
            if page == "docs/tutorial.md":
                assert_is_excerpt(block)
        for command, *shown in steps:
            if not command.startswith(OWN_COMMAND):
                terminal.run(command, shown)
        commands += len(steps)
    assert commands or program, page
    (SCRATCH / "program.py").write_text(program)
    terminal.run(f"'{sys.executable}' '{SCRATCH / 'program.py'}'")


follow("docs/tutorial.md", Terminal(SCRATCH / "tutorial"))
terminal = Terminal(SCRATCH / "readme")
for page in ("README.md", "docs/python.md", "docs/python-builders.md"):
    follow(page, terminal)
