"""Turns lit's JSON results into the line that closes a test run."""

import json
import sys
from collections import Counter
from pathlib import Path

PASSED = ("PASS", "FLAKYPASS", "XFAIL")
SKIPPED = ("UNSUPPORTED", "SKIPPED")
FILTERED_OUT = "EXCLUDED"


def main(results: Path) -> int:
    # lit writes no results when it finds no tests or cannot start.
    tests = json.loads(results.read_text())["tests"] if results.exists() else []
    codes = Counter(test["code"] for test in tests if test["code"] != FILTERED_OUT)
    passed = sum(codes[code] for code in PASSED)
    skipped = sum(codes[code] for code in SKIPPED)
    failed = codes.total() - passed - skipped

    line = f"{passed} passed, {failed} failed"
    print(f"{line}, {skipped} skipped" if skipped else line)
    return 0 if passed and not failed else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
