# RUN: %python "%s"
"""What does and does not make clang-tidy look at a file again."""

import tempfile
import unittest
from pathlib import Path

from checks.units import Unit, infer_unit
from checks.verdicts import Verdicts, fingerprint

FILES = {
    ".clang-tidy": "Checks: bugprone-*",
    "lib/Tile.cpp": '#include "rota/Tile.h"\n#include "Private.h"\n#include <vector>',
    "lib/Private.h": "",
    "include/rota/Tile.h": '#include "rota/Ops.h.inc"',
    "include/rota/Unrelated.h": "",
    "build/include/rota/Ops.h.inc": '#include "rota/Tile.h"',
    "build/pch.h": '#include "ROOT/tools/Precompiled.h"',
    "tools/Precompiled.h": "",
    "test/caller.c": '#include "kernel.h"',
}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def key(root, version="22.1.8", extra_flags=()):
    flags = (f"-I{root}/include", "-isystem", f"{root}/build/include")
    forced = ("-Xclang", "-include", "-Xclang", f"{root}/build/pch.h")
    return fingerprint(
        Unit(root, root / "lib/Tile.cpp", flags + forced + extra_flags), version
    )


class VerdictsTest(unittest.TestCase):
    def make_checkout(self):
        root = Path(self.enterContext(tempfile.TemporaryDirectory(" x"))).resolve()
        for name, text in FILES.items():
            write(root / name, text.replace("ROOT", str(root)))
        return root

    def test_a_pass_carries_over_to_another_checkout(self):
        first, second = self.make_checkout(), self.make_checkout()
        write(second / "include/rota/Unrelated.h", "int changed;")
        cache = first / "cache"
        self.assertFalse(Verdicts(cache).has_passed(key(second)))
        Verdicts(cache).record_pass(key(first))
        self.assertTrue(Verdicts(cache).has_passed(key(second)))

    def test_every_input_counts(self):
        unread = {"include/rota/Unrelated.h", "test/caller.c"}
        for name in (FILES.keys() - unread) | {"lib/.clang-tidy"}:
            with self.subTest(name):
                root = self.make_checkout()
                before = key(root)
                with (root / name).open("a") as file:
                    file.write("\n")
                self.assertNotEqual(key(root), before)

    def test_flags_and_version_count(self):
        root = self.make_checkout()
        keys = {key(root), key(root, version="22.1.9"), key(root, extra_flags=("-DX",))}
        self.assertEqual(len(keys), 3)

    def test_a_c_test_is_linted_with_the_header_that_it_wrote(self):
        root = self.make_checkout()
        self.assertIsNone(infer_unit(root, root / "test/caller.c"))
        own = root / "build/test/Output/caller.c.tmp/kernel.h"
        write(own, "")
        write(root / "build/test/Output/another.c.tmp/kernel.h", "")
        self.assertIn(own, infer_unit(root, root / "test/caller.c").inputs)


unittest.main()
