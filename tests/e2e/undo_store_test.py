"""The store under faults and limits, and the verbs that turn checkpoints on and look after them."""
import json
import random
import resource
import shutil

from support import BIN
from undo_support import UndoCase


class Faults(UndoCase):
    def setUp(self):
        super().setUp()
        self.commit(**{"a.c": "a\n"})
        self.write("a.c", "mine\n")

    def assert_asks(self, reply, cause):
        self.assertEqual(reply.verdict, "ask", reply)
        self.assertIn(cause, reply.reason)

    def assert_first_is_whole(self):
        self.git("fsck", cwd=self.store)
        self.report("undo", "1", "--to", "../copy", "--apply")
        self.assertEqual((self.home / "copy/a.c").read_text(), "mine\n")

    def test_without_git_or_hookgate_it_asks_and_lifts_nothing(self):
        self.env["PATH"] = "/nowhere"
        self.assert_asks(self.gate("rm a.c"), "`git` is not on PATH")
        self.assertEqual([self.gate("git checkout a.c").verdict, self.gate("rm a.c", harness="codex").verdict], ["deny", "deny"])
        self.assertFalse(self.report("doctor", code=1)["checkpoints"]["healthy"])
        alone = self.home / "alone"
        alone.mkdir()
        shutil.copy(BIN / "gate", alone)
        self.bin = alone
        self.assert_asks(self.gate("rm a.c"), "cannot start `hookgate`")

    def test_twenty_at_once(self):
        events = [self.write(f"../event-{n}", self.event(command=f"rm {self.write(f'file-{n}', str(n))}")) for n in range(20)]
        replies = [self.finish(process) for process in [self.start_on(event, "gate", "claude-code") for event in events]]
        self.assertEqual({(reply.code, reply.out) for reply in replies}, {(0, "")})
        self.assertEqual(len({each["command"] for each in self.checkpoints()}), 20)
        self.assertEqual(self.store.parent.stat().st_mode & 0o777, 0o700)

    def test_a_writer_that_is_killed_or_out_of_room_harms_no_other(self):
        self.gate("rm a.c")
        self.write("large", random.Random(1).randbytes(2 << 20))
        self.assert_asks(self.gate("rm large", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))), "fast-import")
        self.write("../tools/git", '#!/bin/sh\nhead -c 100000 | /usr/bin/git "$@"\nkill -9 $$\n').chmod(0o755)
        self.assert_asks(self.gate("rm large", env={**self.env, "PATH": f"{self.home}/tools:/usr/bin"}), "git did not run to its end")
        self.assertEqual(self.gate("rm large").verdict, "pass")
        self.assertEqual((len(self.checkpoints()), list(self.store.glob("objects/pack/tmp*"))), (2, []))
        self.assert_first_is_whole()

    def test_a_call_past_a_limit_asks_but_a_move_does_not(self):
        self.use("undo", checkpoints={"max_call_mib": 1, "max_call_files": 5})
        self.write(".hookgate/rules.json", {"rules": [], "checkpoints": {"max_call_mib": 100}})
        self.write("large", bytes(2 << 20))
        for number in range(6):
            self.write(f"many/{number}", "")
        self.assert_asks(self.gate("rm large"), "max_call_mib")
        self.assert_asks(self.gate("rm -r many"), "max_call_files")
        self.assertEqual(self.gate("mv large other").verdict, "pass")

    def test_the_oldest_go_first(self):
        self.use("undo", checkpoints={"max_count": 35})
        for _ in range(40):
            self.gate("rm a.c")
        self.assertEqual([each["id"] for each in self.checkpoints()], [str(number) for number in range(40, 5, -1)])
        self.use("undo", checkpoints={"max_total_mib": 2})
        for seed in range(4):
            self.write("large", random.Random(seed).randbytes(800_000))
            self.gate("rm large")
        self.assertEqual([each["id"] for each in self.checkpoints()], ["44", "43"])
        self.assertLess(self.report("undo", "--prune")["bytes"], 2 << 20)

    def test_prune_removes_only_under_apply_and_ids_are_not_used_again(self):
        self.gate("rm a.c")
        self.write("large", random.Random(1).randbytes(1 << 20))
        self.gate("rm large")
        self.assertGreater(self.report("undo", "2", "--prune")["bytes"], 1 << 20)
        self.assertLess(self.report("undo", "2", "--prune", "--apply")["bytes"], 10_000)
        self.assertEqual(self.report("undo", "--prune", "--days", "1", "--apply")["checkpoints"], [])
        self.assert_first_is_whole()
        self.assertEqual(self.report("undo", "--prune", "--days", "0", "--apply")["bytes"], 0)
        self.gate("rm a.c")
        self.assertEqual([each["id"] for each in self.checkpoints()], ["3"])

    def test_doctor_sees_damage_and_a_newer_store_is_refused(self):
        self.gate("rm a.c")
        health = json.loads(self.call("hookgate", "doctor", "--format", "json").out)["checkpoints"]
        self.assertEqual((health["count"], health["healthy"], health["bytes"] > 0), (1, True, True))
        (pack,) = self.store.glob("objects/pack/*.pack")
        pack.chmod(0o600)
        pack.write_bytes(pack.read_bytes()[:-40])
        self.assertFalse(self.report("doctor", code=1)["checkpoints"]["healthy"])
        (self.store / "hookgate-version").write_text("2\n")
        self.assert_asks(self.gate("rm a.c"), "upgrade hookgate")


class Switching(UndoCase):
    def test_the_command_that_init_offers_turns_it_on_and_keeps_the_default_packs(self):
        users = self.home / ".config/hookgate/rules.json"
        for text in (None, '{\n\t"rules": []\n}\n', '\ufeff{"packs": null}\r\n'):
            users.unlink()
            if text:
                users.write_text(text)
            self.report(*self.report("init")["offer"].split()[1:])
            self.assertEqual(json.loads(users.read_bytes())["packs"], ["git", "filesystem", "undo"])
            self.assertIsNone(self.report("init")["offer"])

    def test_an_existing_file_changes_only_under_apply(self):
        path = self.write(".hookgate/rules.json", {"packs": "secrets", "description": "Ours"})
        for flags, packs in (([], "secrets"), (["--apply"], ["undo"])):
            self.report("packs", "--enable", "undo", "--disable", "secrets", *flags)
            self.assertEqual(json.loads(path.read_text()), {"packs": packs, "description": "Ours"})
        path.write_text("{")
        self.assertIn("invalid rules file", self.report("packs", "--enable", "undo", "--apply", code=2)["error"])
