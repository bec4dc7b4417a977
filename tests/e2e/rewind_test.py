"""`hookgate rewind`, after commands that really ran."""
import random
import shutil
import subprocess

from sandbox_support import state_of
from session_support import SessionCase
from support import BIN, release_only

LINES = "".join(f"line {number}\n" for number in range(20))


class Files(SessionCase):
    def test_every_kind_of_change_goes_back_and_the_rewind_can_be_rewound(self):
        self.commit(a="a\n", b="b\n", c="c\n", tool="#!/bin/sh\n", **{"dir/deep/d": "d\n", "to-folder": "file\n", "odd \n$name": "\0\xff"})
        (self.project / "link").symlink_to("a")
        before = self.whole_state()
        self.turn("rm a odd*", "mv b renamed", "echo z >c", "chmod 700 tool dir/deep", "mkdir -p new/empty && echo n >new/n", "ln -sfn c link",
                  "rm -r dir && echo file >dir", "rm to-folder && mkdir to-folder && touch to-folder/x")
        after = self.whole_state()
        preview = self.report("rewind", "last")
        self.assertEqual((self.whole_state(), preview["notes"], preview["applied"]), (after, [], False))
        applied = self.report("rewind", "last", "--apply")
        self.assertEqual((self.whole_state(), applied["entries"]), (before, preview["entries"]))
        self.assertEqual(self.report("rewind", "last", "--apply")["entries"], [])
        self.report("rewind", applied["rewind"], "--apply")
        self.assertEqual(self.whole_state(), after)

    def test_a_database_goes_back_with_its_log_or_not_at_all(self):
        open_end = "python3 -c 'import os, sqlite3; d = sqlite3.connect(\"d.db\"); d.executescript(\"{}\"); os._exit(0)'"
        closed = open_end.replace("os._exit(0)", "d.close()")
        for session, (agent, person) in enumerate([(open_end, None), (closed, open_end), (open_end, closed)]):
            self.really_run("rm -f d.db*; " + closed.format("pragma journal_mode=wal; create table t(x)"))
            before = self.state()
            self.turn(agent.format("create table u(y)"), session=f"s{session}")
            if person:
                self.really_run(person.format("insert into t values(1)"))
                before = self.state()
            report = self.report("rewind", "last", "--apply", code=1 if person else 0)
            self.assertEqual((self.state(), ("conflict", "d.db") in self.entries_of(report)), (before, bool(person)))

    def test_a_time_that_spans_two_sessions_needs_a_name(self):
        self.turn("touch a")
        self.turn("touch b", session="two")
        self.assertIn("name one of two, one", self.call("hookgate", "rewind", "--since", "20m").err)

    def test_what_the_person_did_between_and_after_turns_stays(self):
        self.commit(shared=LINES, mine="old\n")
        self.turn("sed -i 's/line 2$/agent/' shared", "mkdir made && touch made/theirs")
        self.write("shared", LINES.replace("line 2\n", "agent\n").replace("line 10\n", "person\n")).chmod(0o600)
        self.write("mine", "between\n")
        self.turn("sed -i 's/line 18$/agent again/' shared")
        self.write("made/later", "after\n")
        report = self.report("rewind", "last", "--apply")
        self.assertEqual(self.entries_of(report), [("merge", "shared"), ("remove", "made/theirs"), ("stays", "made")])
        self.assertEqual(report["kept"], [f"{self.project}/made/later", f"{self.project}/mine"])
        self.assertEqual(self.state()[b"shared"], (0o100600, LINES.replace("line 10\n", "person\n").encode()))
        self.assertEqual([(self.project / name).read_text() for name in ("mine", "made/later")], ["between\n", "after\n"])

    def test_a_clash_is_left_alone_and_named(self):
        self.commit(text="old\n", binary="\0a", other="old\n", gone="old\n")
        self.turn("echo agent | tee text other gone new; printf '\\0b' >binary")
        for name in ("text", "binary", "new"):
            self.write(name, "person\n")
        (self.project / "gone").unlink()
        reply = self.call("hookgate", "rewind", "last", "--apply")
        self.assertEqual(reply.code, 1)
        self.assertEqual([line.split()[1] for line in reply.out.splitlines() if "conflict" in line], ["binary:", "gone:", "new:", "text:"])
        self.assertEqual({name: content for name, (_, content) in self.state().items()},
                         {b"text": b"person\n", b"binary": b"person\n", b"new": b"person\n", b"other": b"old\n"})

    def test_a_part_goes_back_and_then_the_rest(self):
        self.commit(f="0\n")
        self.turn("echo 1 >f", "echo 2 >f", "echo 3 >f; touch g")
        second = self.sessions()[0]["calls"][1]["checkpoint"]
        self.assertEqual(self.report("rewind", "last", "--since", "2999-01-01")["entries"], [])
        self.report("rewind", "--to", second, "--apply")
        self.assertEqual(self.state(), {b"f": (0o100644, b"1\n")})
        self.report("rewind", "last", "--since", "20m", "--apply")
        self.assertEqual(self.state(), {b"f": (0o100644, b"0\n")})

    def test_files_outside_the_project_go_back_and_later_edits_there_stay(self):
        self.write("../notes/a", LINES)
        self.tell("user-prompt-submit")
        self.write_tool("../notes/a", "agent\n" + LINES)
        self.write_tool("../notes/new", "agent\n")
        self.tell("stop")
        self.write("../notes/a", "agent\n" + LINES + "person\n")
        self.report("rewind", "last", "--apply")
        self.assertEqual(state_of(self.home / "notes"), {b"a": (0o100644, (LINES + "person\n").encode())})

    def test_a_folder_and_then_a_file_in_it_under_the_smaller_pack(self):
        self.use("undo")
        self.commit(**{"d/f": "0\n"})
        self.turn("rm -r d && mkdir d && echo 1 >d/f", "echo 2 >d/f")
        self.assertIn("The whole project was not saved", self.report("rewind", "last", "--apply")["notes"][0])
        self.assertEqual((self.project / "d/f").read_text(), "0\n")

    def test_what_was_not_saved_is_named_and_what_is_disposable_stays(self):
        self.use_default(max_call_mib=1)
        self.write("video", b"v" * (2 << 20))
        self.write("tidy.py", "import os\nos.remove('video')\nos.makedirs('node_modules/x')\nopen('big', 'w').write('b' * (3 << 20))\n")
        self.turn("python3 tidy.py")
        report = self.report("rewind", "last", "--apply", code=1)
        self.assertEqual(self.entries_of(report), [("not saved", "video"), ("remove", "big"), ("stays", "node_modules")])
        self.report("rewind", report["rewind"], "--apply")
        self.assertEqual((self.project / "big").stat().st_size, 3 << 20)

    def test_a_missing_checkpoint_is_not_passed_over_in_silence(self):
        self.turn("echo 1 >a", "echo 2 >b", "echo 3 >c", "echo 4 >d")
        self.report("undo", "2", "--prune", "--apply")
        report = self.report("rewind", "last", "--apply", code=1)
        self.assertEqual((sorted(self.state()), report["notes"]),
                         ([b"a", b"b"], ["The changes of 2 calls are not known, as a checkpoint is missing."]))
        self.report("undo", "--prune", "--days", "0", "--apply")
        self.assertEqual((self.store.parent / "sessions.jsonl").read_text(), "")

    def test_it_never_writes_through_a_link_that_has_appeared(self):
        self.commit(**{"d/f": "old\n"})
        self.turn("rm d/f")
        (self.home / "elsewhere").mkdir()
        (self.project / "d").rmdir()
        (self.project / "d").symlink_to("../elsewhere")
        self.assertEqual(self.entries_of(self.report("rewind", "last", "--apply", code=1)), [("blocked", "d/f")])
        self.assertEqual(list((self.home / "elsewhere").iterdir()), [])


class Doubts(SessionCase):
    def test_without_the_end_of_a_turn_all_goes_back_with_a_note(self):
        self.commit(a="a\n", b="b\n", c="c\n")
        before = self.whole_state()
        for command in ("rm a", "rm b", "echo z >c"):
            self.shell(command)
        self.write_tool("d", "d\n")
        self.write("mine", "no file tool made this\n")
        (note,) = self.report("rewind", "last", "--apply")["notes"]
        self.assertIn("cannot tell whose change is whose", note)
        (self.project / "mine").unlink()
        self.assertEqual(self.whole_state(), before)

    def test_an_interrupted_turn_is_noted(self):
        self.tell("user-prompt-submit")
        self.shell("touch a")
        self.turn("touch b")
        self.assertRegex(self.report("rewind", "last")["notes"][0], "^A turn was interrupted.*cannot tell whose")

    def test_overlapping_sessions_are_noted_and_a_file_tool_keeps_its_own(self):
        self.tell("user-prompt-submit", "one")
        self.assertEqual(self.send("pre-shell", "one", command="./slow").verdict, "pass")
        self.write_tool("of-two", "2\n", "two")
        self.write("of-one", "1\n")
        self.tell("stop", "two")
        self.tell("stop", "one")
        self.turn("touch of-three", session="three")
        for session, other in (("one", "two"), ("two", "one")):
            report = self.report("rewind", session)
            self.assertEqual(self.entries_of(report), [("remove", f"of-{session}")])
            self.assertRegex(report["notes"][0], f"overlaps with session {other}, .*cannot tell whose change is whose")
        self.assertEqual(self.report("rewind", "three")["notes"], [])

    def test_an_unknown_session_or_id_lists_the_nearest(self):
        for session in ("abc123", "abd456", "xyz"):
            self.turn(f"touch {session}", session=session)
        for words, message in [(["rewind", "abc12e"], r"The nearest are:\n  abc123 .*\n  abd456"), (["timeline", "ab"], "several sessions"),
                               (["rewind", "xyz", "--to", "1"], "the nearest is 5"), (["undo", "99"], "the nearest are 2, 3, 4, 5, 6"),
                               (["rewind"], "name the session")]:
            reply = self.call("hookgate", *words)
            self.assertEqual(reply.code, 2)
            self.assertRegex(reply.err, message)


class Repositories(SessionCase):
    def setUp(self):
        super().setUp()
        self.commit(a="a\n", b="b\n")
        self.git("branch", "old")
        for number in range(3):
            self.write("a", f"stashed {number}\n")
            self.git("stash", "-q")
        self.write("b", "staged\n")
        self.git("add", "b")
        self.write("b", "not staged\n")

    def test_commits_branches_the_index_and_the_stash_go_back(self):
        self.write("tidy", "#!/usr/bin/env python3\nimport os\nos.system(open('steps').read())\n").chmod(0o755)
        self.write("steps", "git reflog expire --expire-unreachable=now HEAD feature && git gc -q --prune=now")
        before = self.whole_state()
        self.turn("git switch -qc feature", "git commit -qam One", "git tag v1; git config user.name Agent", "git stash drop -q stash@{1}",
                  "git branch -qD old", "echo more >a && git stash -q", "git checkout -q --detach", "touch new && git add new",
                  "./tidy")
        after = self.whole_state()
        report = self.report("rewind", "last", "--apply")
        self.assertEqual((self.whole_state(), self.git("show", ":b"), self.git("fsck", "--no-dangling")), (before, "staged", ""))
        self.report("rewind", report["rewind"], "--apply")
        self.assertEqual(self.whole_state(), after)

    def test_a_branch_that_has_moved_on_stays(self):
        self.turn("git switch -qc feature", "echo agent >a && git commit -qam Agent")
        self.commit(c="person\n")
        head = self.git("rev-parse", "HEAD")
        report = self.report("rewind", "last", "--apply", code=1)
        self.assertEqual(self.entries_of(report), [("conflict", "branch feature"), ("restore", "a")])
        self.assertEqual((self.git("rev-parse", "feature"), self.git("status", "--porcelain", "--branch")), (head, "## feature\n M a"))

    def test_only_the_commits_after_the_persons_go(self):
        self.turn("git commit -qam First")
        self.commit(c="person\n")
        head = self.git("rev-parse", "HEAD")
        self.turn("touch d && git add d && git commit -qm Second")
        self.report("rewind", "last", "--apply", code=1)
        self.assertEqual((self.git("rev-parse", "HEAD"), self.git("status", "--porcelain")), (head, ""))

    def test_a_stash_that_holds_what_cannot_come_back_stays(self):
        self.turn("git stash -q")
        self.write("b", "typed again\n")
        self.report("rewind", "last", "--apply", code=1)
        self.assertEqual(self.git("show", "stash@{0}:b"), "not staged")

    def test_a_repository_or_a_worktree_that_was_made_goes_and_one_that_was_deleted_comes_back(self):
        self.really_run("git clone -q . kept && git -C kept commit -q --allow-empty -m Only")
        before = self.whole_state(), state_of(self.project / "kept")
        self.turn("git clone -q . copy", "git -C copy commit -q --allow-empty -m More", "rm -rf kept", "git worktree add -q tree")
        report = self.report("rewind", "last", "--apply")
        self.assertEqual((self.whole_state(), state_of(self.project / "kept")), before)
        self.assertEqual([entry for entry in self.entries_of(report) if "/.git" in entry[1]], [("remove", "copy/.git"), ("remove", "tree/.git"),
                                                                                               ("restore", "kept/.git")])
        self.assertEqual(len(self.git("worktree", "list").splitlines()), 1)

    def test_a_new_repository_with_the_persons_commit_stays_whole(self):
        self.turn("git init -q inner")
        self.git("-C", "inner", "commit", "-q", "--allow-empty", "-m", "Mine")
        self.report("rewind", "last", "--apply", code=1)
        self.assertEqual(self.git("-C", "inner", "log", "--format=%s"), "Mine")

    def test_a_checkout_that_the_person_has_used_stays_whole_with_its_branch(self):
        self.turn("git worktree add -q tree -b feat", "git clone -q . copy", "git -c protocol.file.allow=always submodule add -q ./copy lib")
        self.really_run("echo mine >>tree/b; git -C tree add b; echo mine >copy/new; git -C lib commit -q --allow-empty -m Mine")
        report = self.report("rewind", "last", "--apply", code=1)
        self.assertLessEqual({("conflict", name) for name in ("tree", "copy", "lib", "branch feat")}, set(self.entries_of(report)))
        self.assertEqual([self.git("-C", name, "status", "--short") for name in ("tree", "copy", "lib")], ["M  b", "?? new", ""])

    def test_a_worktree_outside_is_not_broken(self):
        self.turn("git worktree add -q ../tree -b feat", "git branch spare", writable=self.home)
        self.git("worktree", "add", "-q", "../mine", "spare")
        self.report("rewind", "last", "--apply", code=1)
        self.assertEqual([self.git("-C", f"../{name}", "status", "-sb") for name in ("tree", "mine")], ["## feat", "## spare"])

    def test_nothing_moves_during_the_persons_rebase(self):
        self.really_run("git switch -qc other; echo other >b; git commit -qam Other; git switch -q -")
        self.turn("echo agent >b; git commit -qam Agent")
        self.really_run("git rebase other")
        before = self.whole_state()
        self.assertIn("finish or abort it first", self.call("hookgate", "rewind", "last", "--apply").err)
        self.assertEqual(self.whole_state(), before)


@release_only("they are slow, and take the ways that the tests above take")
class Generated(SessionCase):
    COMMANDS = ["echo $RANDOM >>{a}", "rm -rf {a}", "mv {a} {b}", "mkdir -p {a}/{b}", "echo $RANDOM >{a}/{b}", "chmod 750 {a}", "ln -s {a} {b}",
                "cp -r {a} {b}", "git add {a}", "git rm -rq --cached {a}", "git commit -qm $RANDOM", "git stash -q", "git stash pop -q",
                "git switch -qc {a}", "git switch -q main", "git merge -q --no-edit {a}", "git tag t{a}", "git reset -q HEAD~", "git branch -qD {a}"]

    def test_any_session_is_rewound_to_the_byte(self):
        for seed in range(12):
            with self.subTest(seed=seed):
                self.setUp()
                chooser = random.Random(seed)
                self.commit(p="p\n", q="q\n", **{"r/p": "r\n"})
                commands = [chooser.choice(self.COMMANDS).format(a=chooser.choice("pqrs"), b=chooser.choice("pqrs")) for _ in range(30)]
                self.really_run("\n".join(commands[:12]))
                before = self.whole_state()
                self.tell("user-prompt-submit")
                for command in commands[12:]:
                    self.shell(command)
                self.tell("stop")
                self.report("rewind", "last", "--apply")
                self.assertEqual(self.whole_state(), before, commands)

    def test_a_rewind_that_is_killed_at_any_step_resumes(self):
        self.commit(merged=LINES, **{"d/gone": "gone\n", "changed": "old\n"})
        self.turn("rm -r d; echo new >changed; mkdir made; touch made/new; sed -i 1d merged", "git add -A && git commit -qm Agent")
        self.write("merged", LINES.split("\n", 1)[1] + "person\n")
        shutil.copytree(self.home, self.home.parent / "start", symlinks=True)
        self.report("rewind", "last", "--apply")
        wanted = self.whole_state()
        kills = 0
        for call in ("unlinkat", "linkat", "mkdirat", "fchmodat", "rename", "pipe2"):
            for count in range(1, 40):
                shutil.rmtree(self.home)
                shutil.copytree(self.home.parent / "start", self.home, symlinks=True)
                ended = subprocess.run([shutil.which("strace"), "-o", "/dev/null", "-e", f"inject={call}:signal=KILL:when={count}", BIN / "hookgate",
                                        "rewind", "last", "--apply"], cwd=self.project, env=self.env, capture_output=True)
                if ended.returncode == 0:
                    break
                kills += 1
                self.report("rewind", "last", "--apply")
                self.assertEqual(self.whole_state(), wanted, (call, count))
        self.assertGreater(kills, 15)
