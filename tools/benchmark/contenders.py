"""Who competes, and how the peers are installed."""

import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchmark import BUILD, BenchmarkError

ONEDNN_VERSION = "3.13"


@dataclass(frozen=True)
class Contender:
    name: str
    library: Path
    # Tells the worker how to call the library.
    interface: str
    # Whether the race gives each of its threads a core.
    is_pinned: bool = True
    # Whether the race goes on without it, if it cannot run or is wrong.
    may_fail: bool = False


def _openblas() -> list[Contender]:
    """requirements.txt has put it in this Python's environment."""
    package = Path(sysconfig.get_path("platlib"), "scipy_openblas32")
    return [Contender("OpenBLAS", package / "lib/libscipy_openblas.so", "openblas")]


def install_onednn() -> Path:
    """Intel's wheel is built for SYCL, so the OpenMP build comes from conda."""
    prefix = BUILD / "peers" / f"onednn-{ONEDNN_VERSION}"
    library = prefix / "lib/libdnnl.so"
    if not library.exists():
        # It is faster on LLVM's OpenMP runtime than on GNU's, the default.
        packages = [f"onednn={ONEDNN_VERSION}.*=omp*", "_openmp_mutex=*=*llvm"]
        _install_from_conda(packages, prefix)
    return library


def _onednn() -> list[Contender]:
    library = install_onednn()
    return [
        Contender("oneDNN sgemm", library, "onednn-sgemm"),
        Contender("oneDNN matmul", library, "onednn-matmul"),
    ]


def _install_from_conda(packages: list[str], prefix: Path) -> None:
    client = next(filter(shutil.which, ("micromamba", "mamba", "conda")), None)
    if client is None:
        raise BenchmarkError(
            f"installing {packages[0]} needs micromamba, mamba or conda; "
            "install one, or leave this peer out with --peers"
        )
    print(f"Installing {packages[0]}", file=sys.stderr)
    command = [client, "create", "--yes", "--quiet", "--prefix", str(prefix)]
    channel = ["--override-channels", "--channel", "conda-forge"]
    subprocess.run([*command, *channel, *packages], stdout=sys.stderr, check=True)


# Each entry installs a peer if need be, and returns its ways to compete.
PEERS: dict[str, Callable[[], list[Contender]]] = {
    "openblas": _openblas,
    "onednn": _onednn,
}
