"""`hookgate run` with stand_in.py in place of each harness."""
import json
import time

from support import HARNESSES, ROOT, Case, read_lines

STAND_IN = ROOT / "tests/e2e/stand_in.py"
TRANSCRIPTS = ROOT / "tests/transcripts"


class RunCase(Case):
    def setUp(self):
        super().setUp()
        (self.home / "tmp dir's $HOME").mkdir()
        self.env.update(PATH="/usr/bin:/bin", SEEN=str(self.home / "seen"), TMPDIR=str(self.home / "tmp dir's $HOME"))
        self.env.update({"HOOKGATE_BIN_" + harness.upper().replace("-", "_"): str(STAND_IN) for harness in HARNESSES})

    def begin(self, harness, *flags, prompt=("--prompt", "hi"), **play):
        return self.start("hookgate", "run", "--harness", harness, *prompt, "--env", "PLAY=" + json.dumps({"harness": harness, **play}, default=str),
                          *flags)

    def end(self, process, exits=0, stdin=b""):
        reply = self.finish(process, stdin)
        self.assertEqual(reply.code, exits, reply)
        return json.loads(reply.out)

    def run_one(self, harness, *flags, exits=0, **play):
        (result,) = self.end(self.begin(harness, "--compact", *flags, **play), exits)["results"]
        return result

    def seen(self):
        return read_lines(self.home / "seen")

    def assert_refused(self, fragment, harness, *flags, **options):
        reply = self.finish(self.begin(harness, "--compact", *flags, **options))
        self.assertEqual((reply.code, reply.out), (2, ""), reply)
        self.assertIn(fragment, reply.err)
        self.assertFalse((self.home / "seen").exists())

    def wait_until(self, holds):
        deadline = time.monotonic() + 60
        while not holds():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)
