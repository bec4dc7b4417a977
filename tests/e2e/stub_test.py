"""Stubs, run by real shells. The commands that they replace are harmless markers."""
import random
import subprocess

from support import Case, rule, run_of

SHELLS = ["/bin/sh", "/bin/bash"]


class Stubs(Case):
    def run_stubbed(self, shell, reply):
        done = subprocess.run([shell, "-c", reply.input["command"]], cwd=self.project, capture_output=True,
                              env={"PATH": "/usr/bin:/bin"}, timeout=30)
        self.assertFalse((self.project / "marker").exists(), reply)
        return done.stdout.decode(), done.returncode

    def test_any_text_comes_out_unchanged_and_nothing_in_it_runs(self):
        pieces = ["'", '"', "\\", "\\n", "\\c", "\n", "\r", "\t", "\0", "\x1b", "%s", "%", "-n", " ", "!", "#", "*", "~", "$HOME", "é🚀",
                  "$(touch marker)", "`touch marker`", "; touch marker;", "'; touch marker; '", ")", "(", "\\'", "<<EOF"]
        rng = random.Random(1)
        for _ in range(150):
            output, code = "".join(rng.choices(pieces, k=rng.randint(0, 8))), rng.choice([0, 0, 3])
            match = rng.choice([{"tool": "bash"}, run_of("touch")])
            reply = self.mock("touch marker", "--rules", self.rules(rule(match, "stub", output=output, exit_code=code)))
            for shell in SHELLS:
                self.assertEqual(self.run_stubbed(shell, reply), (output + "\n", code))

    def test_a_run_stub_replaces_only_its_command(self):
        rules = self.rules(rule(run_of("touch"), "stub", output="fake"), rule(run_of("mkdir"), "stub", output="full", exit_code=1))
        for command, expected in {
            "echo a && touch marker && echo b": "a\nfake\nb\n",
            "A=1 timeout 5 touch marker | tr a-z A-Z": "FAKE\n",
            "touch >out marker 2>&1; cat out out": "fake\nfake\n",
            'echo "<$(touch marker)>"': "<fake>\n",
            "(touch marker); mkdir marker || echo failed": "fake\nfull\nfailed\n",
            "touch $(touch marker) marker": "fake\n",
            "sh -c 'touch marker'": "fake\n",
            "touch marker <<EOF\ntext\nEOF\necho after": "fake\nafter\n",
            "for i in 1 2; do touch marker; done": "fake\nfake\n",
        }.items():
            for shell in SHELLS:
                self.assertEqual(self.run_stubbed(shell, self.mock(command, "--rules", rules)), (expected, 0), command)

    def test_only_a_call_that_is_wholly_replaced_approves_itself(self):
        rules = self.rules(rule(run_of("touch"), "stub", output=""))
        self.assertEqual([self.mock(command, "--rules", rules).decision for command in ("touch a; nice touch b", "touch a; ls")],
                         ["allow", None])

    def test_a_stub_without_a_place_denies(self):
        rules = self.rules(rule([run_of("touch"), {"kind": "read"}], "stub", output=""))
        for command in ("echo a | xargs touch", "find . -exec touch {} +", "sh -c 'ls; touch a'", "echo `touch a`"):
            self.assertEqual(self.mock(command, "--rules", rules).verdict, "deny", command)
        self.assertEqual(self.call("mock", "claude-code", "--rules", rules, stdin=self.event(name="pre-read")).verdict, "deny")
