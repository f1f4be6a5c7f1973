# RUN: %python "%s" %{root}
"""What tools/dev installs or asks for, on machines made of mock programs."""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(sys.argv.pop())


class SetupTest(unittest.TestCase):
    def setUp(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory(" with spaces")))
        self.bin, self.tools, self.log = (
            folder / "bin",
            folder / "tools",
            folder / "log",
        )
        self.bin.mkdir()
        self.tools.mkdir()
        self.log.touch()
        for script in ("dev", "setup.sh"):
            shutil.copy(ROOT / "tools" / script, self.tools)
        for name in ("bash", "cat", "dirname", "env", "grep", "nproc", "readlink"):
            (self.bin / name).symlink_to(shutil.which(name))

    def mock(self, name, body):
        (self.bin / name).write_text(f"#!/bin/sh\n{body}\n")
        (self.bin / name).chmod(0o755)

    def mock_debian(self, missing, candidate="1:22.1.8"):
        self.mock("dpkg-query", f'[ "$4" != {missing} ] && echo installed')
        self.mock("apt-cache", f'echo "  Candidate: {candidate}"')
        self.mock("sudo", '"$@"')
        for name in ("apt-get", "cmake"):
            self.mock(name, f'echo {name} "$@" >> "{self.log}"')

    def dev(self, command):
        return subprocess.run(
            [self.tools / "dev", command],
            env={"PATH": self.bin},
            capture_output=True,
            text=True,
        )

    def test_without_apt_it_names_the_packages(self):
        result = self.dev("build")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, "cannot find cmake .* no apt")
        self.assertIn("libmlir-22-dev", result.stderr)

    def test_with_an_old_apt_it_names_the_packages(self):
        self.mock_debian(missing="libmlir-22-dev", candidate="(none)")
        result = self.dev("build")
        self.assertEqual(result.returncode, 1)
        self.assertIn("sources do not have libmlir-22-dev", result.stderr)
        self.assertNotIn("install", self.log.read_text())

    def test_it_installs_only_what_is_missing(self):
        self.mock_debian(missing="lld-22")
        self.assertEqual(self.dev("build").returncode, 0)
        self.assertRegex(
            self.log.read_text(),
            r"^apt-get update.*\napt-get install( -\S+)* lld-22\ncmake -G Ninja",
        )

    def test_it_leaves_a_complete_machine_and_its_generator_alone(self):
        self.mock_debian(missing="nothing")
        build = self.tools.parent / "build"
        build.mkdir()
        (build / "CMakeCache.txt").write_text("CMAKE_GENERATOR:INTERNAL=Unix Makefiles")
        self.assertEqual(self.dev("build").returncode, 0)
        self.assertRegex(
            self.log.read_text(), r"^cmake -S .*-DROTA_WERROR=ON\ncmake --build"
        )

    def test_an_unknown_command_is_wrong_usage(self):
        self.assertEqual(self.dev("biuld").returncode, 2)


unittest.main()
