"""The benchmark behind tools/bench: Rota beside its peers, in one run."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"


class BenchmarkError(Exception):
    """A failure that the user can act on, reported without a traceback."""
