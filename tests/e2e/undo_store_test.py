"""The store under faults and limits, and the verbs that turn checkpoints on and look after them."""
import json
import os
import random
import resource
import shutil
import signal
import subprocess
import time

from sandbox_support import INSTRUMENT_FOLDERS, SANDBOX, state_of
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

    def test_it_saves_and_restores_without_git(self):
        self.use_default()
        self.env["PATH"] = "/nowhere"
        self.assertEqual(self.gate("git checkout a.c").verdict, "pass")
        self.write("a.c", "a\n")
        self.report("undo", "last", "--apply")
        self.assertEqual((self.project / "a.c").read_text(), "mine\n")

    def test_without_hookgate_it_lifts_nothing_and_asks_only_about_a_loss(self):
        self.use_default()
        alone = self.home / "alone"
        alone.mkdir()
        shutil.copy(BIN / "gate", alone)
        self.bin = alone
        self.assert_asks(self.gate("rm a.c"), "cannot start `hookgate`")
        self.assertEqual([self.gate("git checkout a.c").verdict, self.gate("rm a.c", harness="codex").verdict], ["deny", "deny"])
        self.assertIn("cannot start `hookgate`", self.gate("make").field("additionalContext"))

    def test_twenty_at_once(self):
        events = [self.write(f"../event-{n}", self.event(command=f"rm {self.write(f'file-{n}', str(n))}")) for n in range(20)]
        replies = [self.finish(process) for process in [self.start_on(event, "gate", "claude-code") for event in events]]
        self.assertEqual({(reply.code, reply.out) for reply in replies}, {(0, "")})
        self.assertEqual(len({each["command"] for each in self.checkpoints()}), 20)
        self.assertEqual(self.store.parent.stat().st_mode & 0o777, 0o700)

    def test_a_kill_at_any_point_loses_no_checkpoint_and_leaves_no_litter(self):
        self.use_default()
        self.gate("rm a.c")
        rng = random.Random(26)
        event = self.write("../event", self.event(command="make"))
        for number in range(70):
            for name in range(20):
                self.write(f"many/{name}", rng.randbytes(rng.choice([100, 20_000, 1_200_000 if name == 0 else 0])))
            start = time.monotonic()
            if number % 2 == 0:
                self.assertEqual(self.gate("make").out, "")
                usual = time.monotonic() - start
                continue
            with self.start_on(event, "hookgate", "checkpoint", "claude-code:") as process:
                time.sleep(usual * rng.random())
                process.send_signal(signal.SIGKILL)
        self.assertEqual(self.gate("make").out, "")
        self.report("undo", "last", "--to", "../last", "--apply")
        self.assertEqual(state_of(self.home / "last", skip=[".git"]), self.state())
        self.assertEqual(list(self.store.rglob("tmp_*")), [])
        self.assert_first_is_whole()

    def test_a_killed_restore_leaves_nothing_behind_and_can_be_run_again(self):
        for number in range(600):
            self.write(f"many/{number}", bytes(20_000))
        before = self.state()
        self.act("rm -r many")
        with self.start("hookgate", "undo", "last", "--apply") as process:
            while process.poll() is None and not (self.project / "many/2").exists():
                time.sleep(0.001)
            process.kill()
        self.assertEqual({name: before.get(name) for name in self.state() if name != b"many"},
                         {name: entry for name, entry in self.state().items() if name != b"many"})
        self.report("undo", "last", "--apply")
        self.assertEqual(self.state(), before)

    def in_sandbox(self, script, *mounts):
        """Runs a script in which `g COMMAND` puts a call to gate, and gives each line of its output."""
        event = json.dumps(self.event(command="%s"))
        binds = ["--proc", "/proc", "--tmpfs", "/tmp", "--bind", self.home, self.home, "--ro-bind", self.bin, "/opt/bin", *mounts,
                 *INSTRUMENT_FOLDERS]
        ran = subprocess.run([*SANDBOX, "--cap-drop", "ALL", *binds, "--chdir", self.project, "bash", "-c",
                              f'g() {{ echo "[$(printf "$EVENT" "$1" | gate claude-code 2>/dev/null)]"; }}; {script}'],
                             env={**self.env, "PATH": "/opt/bin:/usr/bin:/bin", "EVENT": event}, capture_output=True, text=True, timeout=100)
        self.assertEqual(ran.returncode, 0, ran)
        return ran.stdout.splitlines()

    def test_a_read_only_state_folder(self):
        self.use_default()
        self.gate("rm a.c")
        self.write("a.c", "later\n")
        state = self.store.parent
        make, remove, spare, doctor = self.in_sandbox(
            "g make; g 'rm a.c'; mkdir node_modules; g 'rm -r node_modules'; hookgate doctor | grep 'be relied on'", "--ro-bind", state, state)
        self.assertRegex(make, "additionalContext.*could not undo.*Read-only file system")
        self.assertRegex(remove, '"ask".*Read-only file system')
        self.assertNotIn("permissionDecision", make + spare)
        self.assertIn("Read-only file system", doctor)
        self.assert_first_is_whole()

    def test_a_full_disk_and_a_prune_on_one_that_is_nearly_so(self):
        self.use_default()
        state = self.store.parent
        first, _, remove, make, *pruned, kept = self.in_sandbox(f"""
            head -c 900K /dev/urandom > b; head -c 900K /dev/urandom > c; g make; rm b; g make
            cat /dev/zero > {state}/filler 2>/dev/null; echo later > a.c; g 'rm a.c'; g make
            truncate -s -200K {state}/filler; hookgate undo 1 --prune --apply
            test $(df --output=avail {state} | tail -1) -ge 190 && hookgate undo 2 --to /tmp/copy --apply >/dev/null && cat /tmp/copy/a.c
            """, "--size", str(8 << 20), "--tmpfs", state)
        self.assertEqual((first, kept), ("[]", "mine"))
        self.assertRegex(remove, '"ask".*No space left')
        self.assertRegex(make, "additionalContext.*No space left")
        self.assertIn("the disk has no room", pruned[-1])

    def test_what_cannot_be_read_is_named(self):
        self.use_default()
        for name in ("locked", "shut/a"):
            self.write(name, "mine\n")
        make, remove, report = self.in_sandbox("chmod 0 locked shut; g make; g 'rm locked'; rm -f locked; chmod 700 shut;"
                                               "hookgate undo last --format json | tr -d '\\n'")
        self.assertEqual(make, "[]")
        self.assertRegex(remove, '"ask".*locked, which is not saved, as it cannot be read')
        self.assertEqual([(os.path.basename(each["path"]), each["reason"], each["state"]) for each in json.loads(report)["left_out"]],
                         [("locked", "unreadable", "gone"), ("shut", "unreadable", "unknown")])

    def test_a_failed_write_takes_its_files_away_again(self):
        self.gate("rm a.c")
        before = sorted(self.store.rglob("*"))
        self.write("large", random.Random(1).randbytes(2 << 20))
        self.assert_asks(self.gate("rm large", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))), "too large")
        self.assertEqual(sorted(self.store.rglob("*")), before)

    def test_a_project_cannot_raise_the_limits(self):
        self.use("undo", checkpoints={"max_call_mib": 1, "max_call_files": 5})
        self.write(".hookgate/rules.json", {"rules": [], "checkpoints": {"max_call_mib": 100}})
        self.write("large", bytes(2 << 20))
        for number in range(6):
            self.write(f"many/{number}", "")
        self.assert_asks(self.gate("echo > large"), "max_call_mib")
        self.assert_asks(self.gate("rm -r many"), "max_call_files")
        self.assertEqual(self.gate("mv large other").verdict, "pass")

    def test_one_projects_large_files_push_out_neither_anothers_notes_nor_its_own(self):
        self.use_default(max_total_mib=8)
        for number in range(5):
            self.write("a.c", "mine\n" * (number + 1))
            self.gate("make")
        other = self.write("../models/notes", "first\n").parent
        for number in range(12):
            self.write("../models/model", random.Random(number).randbytes(2 << 20))
            self.call("gate", "claude-code", stdin=self.event(command="make", cwd=other), env={**self.env, "CLAUDE_PROJECT_DIR": str(other)})
        self.assertEqual((len(self.checkpoints()), len(self.checkpoints("--all"))), (5, 17))
        self.assertLess(self.report("undo", "--prune")["bytes"], 8 << 20)
        self.assertEqual([each["reason"] for each in self.report("undo", "6", code=1)["left_out"]], ["dropped"])
        self.assert_first_is_whole()

    def test_many_edits_are_merged_and_plain_git_reads_each(self):
        self.use_default()
        text = random.Random(1).randbytes(20_000).hex()
        for number in range(70):
            self.write("a.c", f"{number}\n{text}")
            self.gate("make")
        self.assertLess(sum(path.stat().st_size for path in self.store.glob("objects/pack/*")), 70 * 20_000 / 3)
        self.git("fsck", "--strict", cwd=self.store)
        for gc in (False, True):
            if gc:
                self.git("gc", "-q", cwd=self.store)
                self.report("undo", "2", "--prune", "--apply")
                self.git("fsck", "--strict", cwd=self.store)
            self.assertEqual(self.git("show", f"refs/checkpoints/9:tree{self.project}/a.c", cwd=self.store), f"8\n{text}")
        self.assert_undone("rm a.c")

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
        (self.store / "hookgate-version").write_text("3\n")
        self.assert_asks(self.gate("rm a.c"), "upgrade hookgate")


class Switching(UndoCase):
    def test_the_command_that_init_offers_turns_it_on(self):
        users = self.home / ".config/hookgate/rules.json"
        for text in ('{\n\t"packs": ["git"]\n}\n', '\ufeff{"packs": "git"}\r\n'):
            users.write_text(text)
            self.report(*self.report("init")["offer"].split()[1:])
            self.assertEqual(json.loads(users.read_bytes())["packs"], ["git", "undo-all"])
            self.assertIsNone(self.report("init")["offer"])

    def test_a_file_follows_the_default_until_a_pack_of_that_is_turned_off(self):
        users = self.home / ".config/hookgate/rules.json"
        users.unlink()
        for flags, packs in ((["--enable", "cloud", "--enable", "git"], ["default", "cloud"]),
                             (["--disable", "secrets"], ["git", "filesystem", "self", "undo-all", "cloud"]),
                             (["--enable", "default", "--disable", "cloud"], ["git", "filesystem", "self", "undo-all", "default"])):
            self.report("packs", *flags, "--user", "--apply")
            self.assertEqual(json.loads(users.read_text())["packs"], packs)
            self.assertEqual([self.gate(command).verdict == "deny" for command in ("git push -f", "cat .env")], [True, "default" in packs])

    def test_an_existing_file_changes_only_under_apply(self):
        path = self.write(".hookgate/rules.json", {"packs": "secrets", "description": "Ours"})
        for flags, packs in (([], "secrets"), (["--apply"], ["undo"])):
            self.report("packs", "--enable", "undo", "--disable", "secrets", *flags)
            self.assertEqual(json.loads(path.read_text()), {"packs": packs, "description": "Ours"})
        path.write_text("{")
        self.assertIn("invalid rules file", self.report("packs", "--enable", "undo", "--apply", code=2)["error"])
