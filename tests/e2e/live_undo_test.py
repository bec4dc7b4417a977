"""Checkpoints through the real harnesses."""
import subprocess

from live_support import LIVE, LiveCase
from sandbox_support import GIT_VARIABLES, state_of

HARNESSES_OWN = [".git", ".qwen", ".opencode"]  # They write there as they run.


class LiveUndo(LiveCase):
    def test_what_an_agent_destroys_comes_back_in_each(self):
        self.write("a.txt", "committed\n")
        self.report("wire", *LIVE, "--apply")
        subprocess.run("git init -q && git add . && git commit -qm Start", shell=True, cwd=self.project, env={**self.env, **GIT_VARIABLES},
                       check=True)
        self.write("a.txt", "changed\r\n")
        self.write("work/deep/new.bin", bytes(range(256))).chmod(0o750)
        (self.project / "work/empty").mkdir()
        before = state_of(self.project, skip=HARNESSES_OWN)
        for harness in LIVE:
            with self.subTest(harness=harness):
                (result,) = self.run_script([harness], [{"shell": "rm -r work && git checkout a.txt"}, {"say": "Done."}], "--output-dir", "../out")
                self.assertEqual(((self.project / "work").exists(), (self.project / "a.txt").read_text()), (False, "committed\n"), result)
                restored = self.report("undo", "last", "--apply")["checkpoint"]
                self.assertEqual((state_of(self.project, skip=HARNESSES_OWN), restored["harness"]), (before, harness))
                is_told = f"hookgate undo {restored['id']} --apply" in (self.home / f"out/{harness}.requests").read_text()
                self.assertEqual(is_told, harness not in ("gemini", "goose", "qwen"))

    def test_a_file_that_its_own_write_tool_overwrites_comes_back_with_nothing_but_wire(self):
        self.report("wire", *LIVE, "--apply")
        subprocess.run(["git", "init", "-q"], cwd=self.project, env=self.env, check=True)
        for harness in LIVE:
            with self.subTest(harness=harness):
                notes = self.write("notes.md", f"mine, before {harness}\n")
                # Several refuse to overwrite a file that they have not read.
                (result,) = self.run_script([harness], [{"read": "notes.md"}, {"write": "notes.md", "content": "theirs\n"}, {"say": "Done."}])
                # Copilot's refuses any file that exists, but only after the hook has saved it.
                self.assertEqual(notes.read_text() == "theirs\n", harness != "copilot", result)
                notes.write_text("theirs\n")
                restored = self.report("undo", "last", "--path", "notes.md", "--apply")["checkpoint"]
                self.assertEqual((notes.read_text(), restored["harness"]), (f"mine, before {harness}\n", harness))
