"""Tries a guard on variants of one payload and one schedule, wrong ones and right ones.

Usage: guard_table [--confirm] TABLE...

A table has four parts, between lines of `====`: a payload, the steps of a schedule, a line
`name = text` for each `$name` in them, and the cases. A case is a paragraph of such lines,
after `allows: WHY` or after lines of `refuses: PART OF THE MESSAGE`.

With --confirm, `rota check --unchecked` must also fail each refused case and pass the others.
"""

import re
import subprocess
import sys
from pathlib import Path
from string import Template

SCHEDULE = """
!op = !transform.any_op
!for = !transform.op<"scf.for">
%s
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%%root: !op {transform.readonly}) {
    %s
    transform.yield
  }
}"""


def settings(text):
    return dict(re.findall(r"^(\w+) = ?(.*)$", text, re.MULTILINE))


def expand(text, values):
    while "$" in text:
        text = Template(text).substitute(values)
    return text


def rota(source, command, *options):
    command = ["rota", command, "-", *options]
    return subprocess.run(command, input=source, text=True, capture_output=True)


def find_fault(source, messages):
    run = rota(source, "apply")
    if run.returncode != (1 if messages else 0) or not all(
        m in run.stderr for m in messages
    ):
        return run.stderr or "the step was let through"
    if "--confirm" in sys.argv:
        run = rota(source, "check", "--unchecked")
        if (run.returncode != 0) != bool(messages):
            return "the check disagrees: " + run.stdout + run.stderr
    return None


faults = []
for table in (name for name in sys.argv[1:] if name != "--confirm"):
    payload, steps, defaults, cases = Path(table).read_text().split("\n====\n")
    for case in cases.strip().split("\n\n"):
        messages = re.findall(r"^refuses: (.*)$", case, re.MULTILINE)
        assert messages or case.startswith("allows: "), case
        source = expand(
            SCHEDULE % (payload, steps), settings(defaults) | settings(case)
        )
        if fault := find_fault(source, messages):
            faults.append(f"{table}:\n{case}\n{fault}")
sys.exit("\n".join(faults) or None)
