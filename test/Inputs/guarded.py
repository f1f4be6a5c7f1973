"""Applies steps to payloads, and expects the guards' verdict on each.

Usage: guarded PAYLOADS CASES [--confirm]

A paragraph of CASES that starts with `@name` takes that function of PAYLOADS, with an
edit for each `; OLD => NEW` on the line. The next lines are steps on `%op`, the op
with the attribute `target`. After each schedule comes its verdict:

  refused: REASON   The last step is refused, at its line.
  runs              No guard objects.

`--confirm` also runs each schedule without guards, to see that the verdict is true.
"""

import re
import subprocess
import sys
from pathlib import Path

SCHEDULE = """
!op = !transform.any_op
!int = !transform.param<i64>
!any = !transform.any_param
module attributes {{transform.with_named_sequence}} {{
  transform.named_sequence @__transform_main(%payload: !op {{transform.readonly}}) {{
    transform.sequence %payload : !op failures(propagate) {{
    ^bb0(%root: !op):
      %op = transform.structured.match attributes {{target}} in %root : (!op) -> !op
{}
    }}
    transform.yield
  }}
}}
"""


def rota(text, *arguments):
    command = ["rota", *arguments, "-"]
    return subprocess.run(command, input=text, text=True, capture_output=True)


def find_fault(payload, steps, verdict):
    text = payload + SCHEDULE.format("\n".join(steps))
    run = rota(text, "apply")
    is_refused = verdict != "runs"
    if is_refused:
        line = len(text.splitlines()) - 4
        reason = re.escape(verdict.removeprefix("refused: "))
        if not re.search(f"<stdin>:{line}:.* error: cannot .*{reason}", run.stderr):
            return f"not refused for that reason\n{run.stderr}"
    elif run.returncode != 0:
        return run.stderr
    if "--confirm" in sys.argv:
        run = rota(text, "check", "--unchecked")
        if (run.returncode != 0) != is_refused:
            return f"without guards, the verdict is another\n{run.stderr}"
    return None


def read_cases(functions, text):
    for paragraph in text.split("\n\n"):
        if not paragraph.startswith("@"):
            continue
        head, *lines = paragraph.splitlines()
        name, *edits = head.split("; ")
        payload = functions[name]
        for edit in edits:
            old, new = edit.split(" => ")
            assert old in payload, head
            payload = payload.replace(old, new)
        steps = []
        for line in lines:
            if line.startswith("  "):
                yield head, payload, steps, line.strip()
                steps = []
            else:
                steps.append(line)
        assert not steps, head


def main():
    payloads, cases = (Path(name).read_text() for name in sys.argv[1:3])
    found = re.finditer(r"^func\.func (@\w+).*?^}$", payloads, re.M | re.S)
    functions = {match[1]: match[0] for match in found}
    faults = [
        "\n".join([head, *steps, f"  {verdict}", fault])
        for head, payload, steps, verdict in read_cases(functions, cases)
        if (fault := find_fault(payload, steps, verdict))
    ]
    sys.exit("\n".join(faults) or 0)


main()
