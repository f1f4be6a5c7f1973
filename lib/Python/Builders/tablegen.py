"""Runs TableGen on some ODS files."""

import json
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

Record = dict[str, Any]


@dataclass(frozen=True)
class Definitions:
    tools: Path
    include_dirs: Sequence[Path]
    files: Sequence[str]

    def _run(self, program: str, *options: str) -> str:
        return subprocess.run(
            [self.tools / program, *options, *(f"-I{d}" for d in self.include_dirs)],
            input="".join(f'include "{file}"\n' for file in self.files),
            stdout=subprocess.PIPE,
            encoding="utf-8",
            check=True,
        ).stdout

    def generate(self, *options: str) -> str:
        return self._run("mlir-tblgen", *options)

    @cached_property
    def records(self) -> dict[str, Record]:
        return dict(json.loads(self._run("llvm-tblgen", "--dump-json")))

    def resolve(self, reference: Record) -> Record:
        """The constraint that an argument or a result refers to."""
        record = self.records[reference["def"]]
        if "OpVariable" in record["!superclasses"]:
            return self.resolve(record["constraint"])
        return record

    def name_attribute(self, name: str) -> str:
        """The definition that an optional or a confined attribute is based on."""
        record = self.records[name]
        while record["!anonymous"] and record.get("baseAttr"):
            record = self.resolve(record["baseAttr"])
        return str(record["!name"])
