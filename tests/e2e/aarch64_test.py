"""The hooks for aarch64 Linux, under qemu-user, on some of the tests of the native ones."""
import json
import shlex
import shutil
import unittest

import oneharness_test
import policy_test
import shapes_test
from support import BIN, ROOT, Case, needs, read_lines, release_only

BUILT = ROOT / "build/aarch64-linux/bin"


@needs("qemu-user, and the hooks for aarch64")
@release_only("they are about the release for another processor")
class Emulated(Case):
    def setUp(self):
        qemu = shutil.which("qemu-aarch64")
        if qemu is None or not (BUILT / "gate").exists():
            raise unittest.SkipTest("it needs qemu-user, and `make cross TARGET=aarch64-linux`")
        super().setUp()
        self.bin = self.home / "emulated"
        self.bin.mkdir()
        for hook in ("gate", "mock"):
            # A copy, since a hook saves through the `hookgate` beside it.
            copy = shutil.copy(BUILT / hook, self.bin / f"{hook}-aarch64")
            self.write(self.bin / hook, f'#!/bin/sh\nexec {shlex.join([qemu, str(copy)])} "$@"\n').chmod(0o755)
        (self.bin / "hookgate").symlink_to(BIN / "hookgate")


class Recorded(Emulated, oneharness_test.Recorded):
    pass


class Verdicts(Emulated, shapes_test.Verdicts):
    pass


class Layers(policy_test.Layers, Emulated):
    pass


class Everyday(Emulated):
    def answer(self, gate, event):
        """Each gate has its own store, so that both number their checkpoints alike."""
        self.env["XDG_STATE_HOME"] = str(self.home / "state" / gate.parent.name)
        return self.call(gate, "claude-code", stdin=event)

    def test_each_command_gets_the_answer_of_the_native_gate(self):
        for case in read_lines(ROOT / "tests/data/commands.jsonl"):
            event = json.dumps(self.event(command=case["command"] + " # é"), ensure_ascii=False)
            self.assertEqual(self.answer(self.bin / "gate", event), self.answer(BIN / "gate", event), case)
