"""Breaks a legal payload in one way after another, and expects a refusal for each.

Usage: refusals PAYLOAD SCHEDULE CASES [OPTION OF `rota apply`]...

A case is a paragraph: the reason, and then a line `OLD => NEW` for each edit. The
schedule's `failures(propagate)` is also run as `suppress`, to see that the refusal
is silenceable and leaves the payload untouched.
"""

import subprocess
import sys
from pathlib import Path

legal, schedule, cases = (Path(name).read_text() for name in sys.argv[1:4])
lenient = schedule.replace("failures(propagate)", "failures(suppress)")


def apply(text, *options):
    command = ["rota", "apply", "-", *sys.argv[4:], *options]
    return subprocess.run(command, input=text, text=True, capture_output=True)


run = apply(legal + schedule)
assert run.returncode == 0, run.stderr
for case in cases.strip().split("\n\n"):
    reason, *edits = case.splitlines()
    payload = legal
    for edit in edits:
        old, new = (part.strip() for part in edit.split("=>"))
        assert old in payload, case
        payload = payload.replace(old, new)
    run = apply(payload + schedule)
    assert run.returncode == 1 and reason in run.stderr, f"{case}\n{run.stderr}"
    untouched = apply(payload, "-s", "none").stdout
    assert untouched and apply(payload + lenient).stdout == untouched, case
