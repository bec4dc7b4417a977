"""A session of two turns in each real harness, shown and rewound."""
import shutil
import subprocess

from live_support import LIVE, LiveCase
from sandbox_support import GIT_VARIABLES, state_of

COMMIT = "git add -A && git -c user.name=A -c user.email=a@example.com commit -qm Agent"


class LiveRewind(LiveCase):
    def test_ten_calls_go_back_to_the_byte_and_an_edit_between_turns_stays(self):
        for harness in LIVE:
            with self.subTest(harness=harness):
                self.setUp()
                self.check(harness)

    def git(self, command):
        return subprocess.check_output(command, shell=True, cwd=self.project, env={**self.env, **GIT_VARIABLES})

    def state(self):
        return state_of(self.project, skip=[".git", ".qwen"]), self.git("git for-each-ref; git ls-files --stage")

    def check(self, harness):
        shutil.rmtree(self.project / ".git")
        for name, text in {"a": "a\n", "b": "b\n", "c": "c\n", "mine": "old\n", "tidy.py": "import os\nos.remove('c')\n"}.items():
            self.write(name, text)
        self.git("git init -q && git add . && git commit -qm Start")
        self.report("setup", harness, "--apply")
        before = self.state()
        first = [{"shell": "rm a"}, {"write": "new.md", "content": "new\n"}, {"shell": "mv b d"}, {"shell": "python3 tidy.py"}, {"shell": COMMIT}]
        second = [{"shell": "git push --force"}, {"write": "more.md", "content": "more\n"}, {"shell": "chmod +x tidy.py"},
                  {"shell": "mkdir e && echo f >e/f"}, {"shell": "echo z >>d"}]

        # Both runs need one home, which holds the conversation.
        kept = self.home / "kept"
        self.write(kept / ".gemini/settings.json", {"security": {"auth": {"selectedType": "gemini-api-key"}}})
        self.report("setup", harness, "--apply", env={**self.env, "HOME": str(kept)})
        flags = ["--env", f"HOME={kept}", "--env", f"XDG_STATE_HOME={self.home}/.local/state"]
        named = ["--", "--name", "talk"] if harness == "goose" else []  # It prints no id.
        (result,) = self.run_script([harness], [*first, {"say": "Done."}], *flags, *named)
        self.write("mine", "between the turns\n")
        self.run_script([harness], [*second, {"say": "Done."}], *flags, "--resume", result["session_id"] or "talk")

        (session,) = self.report("timeline")["sessions"]
        self.assertEqual(([[file["path"].removeprefix(f"{self.project}/") for file in call["files"]] for call in session["calls"]], session["notes"]),
                         ([["a"], ["new.md"], ["d"], ["c"], [], [], ["more.md"], ["tidy.py"], ["e/f"], ["d"]], []))
        self.assertEqual((session["harness"], session["calls"][5]["action"], len(session["calls"][4]["refs"])), (harness, "deny", 1))
        self.report("rewind", "last", "--apply")
        before[0][b"mine"] = (0o100644, b"between the turns\n")
        self.assertEqual(self.state(), before)
