"""No real harness that can replace a result gives its model a value that a script has printed."""
from live_support import LiveCase

KEY = "q7Zp2LmX9vRt4KwB8nYd"
MASKING = ["claude-code", "codex", "opencode", "qwen", "copilot", "gemini"]
MISS_FAILURES = ["claude-code", "qwen"]


class LiveSecrets(LiveCase):
    def test_the_model_sees_the_mark_and_never_the_value(self):
        self.write(".env", f"API_KEY={KEY}\n")
        self.write("show.py", "import sys\nprint(open('.env').read())\nsys.exit(len(sys.argv) - 1)\n")
        self.write("notes.txt", f"the key is {KEY}\n")
        self.report("wire", *MASKING, "--apply")
        steps = [{"shell": "python3 show.py"}, {"read": "notes.txt"}, {"shell": "python3 show.py failing"}, {"say": "Done."}]
        for result in self.run_script(MASKING, steps):
            with self.subTest(harness=result["harness"]):
                seen = [("masked" if "hookgate:masked API_KEY" in text else "") + ("shown" if KEY in text else "") for text in result["model_saw"]]
                self.assertEqual(seen, ["masked", "masked", "shown" if result["harness"] in MISS_FAILURES else "masked"], result["model_saw"])
