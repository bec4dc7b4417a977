"""What follows from one description of each program, and from paths that are made normal on entry."""
from support import Case, rule, run_of

USER_RULES = "../.config/hookgate/rules.json"


class Descriptions(Case):
    def verdicts(self, commands, *flags):
        return {command: self.gate(command, *flags).verdict for command in commands}

    def test_an_option_that_takes_the_next_word_gets_no_write_approved(self):
        self.write(USER_RULES, {"packs": ["read-only"]})
        commands = ["git branch --format --list made", "git shortlog --since -- --output=a", "git stash show -G 0 -G --output=a",
                    "git stash show -G 0 -- --output=a", "tree -Lo 1 a", "sed -n 's/[[.].]/x/;s|]*/touch made #/e;#|z|' a", "uniq a -c",
                    "git stash -p list", "git log --format=%G?", "sort --out=a b", "find -- . -delete", "ls -I /etc", "du . -d /etc"]
        self.assertEqual(self.verdicts(commands), dict.fromkeys(commands, "pass"))

    def test_what_approval_takes_for_a_read_is_one_for_rules(self):
        self.write(USER_RULES, {"packs": ["secrets"]})
        shown = ["column .env", "column -s = -t .env", "xxd -ps .env", "grep -f .env a"]
        named = ["ls .env", "stat .env", "file .env"]
        self.assertEqual(self.verdicts(shown + named), {**dict.fromkeys(shown, "deny"), **dict.fromkeys(named, "pass")})

    def test_a_rule_that_names_an_option_covers_its_aliases(self):
        rules = self.rules(rule(run_of("git", flags="--no-verify")), rule(run_of("rm", flags="-rf")), rule(run_of("other", flags="-f")),
                           {**rule(run_of("kubectl", option={"-n": {"equals": "prod"}})), "unless": {"run": {"flags": "-h"}}})
        stopped = ["git commit -nm a", "rm --recursive --force a", "rm -Rf a", "kubectl --namespace=prod get a"]
        passed = ["git log -n 3", "git push -n", "other --force", "kubectl --namespace prod get --help"]
        self.assertEqual(self.verdicts(stopped + passed, "--rules", rules), {**dict.fromkeys(stopped, "deny"), **dict.fromkeys(passed, "pass")})

    def test_explain_shows_which_aliases_are_known(self):
        self.assertEqual(self.report("explain", "rm -rf --later a")["commands"][0]["aliases"], {"-r": ["-R", "--recursive"], "-f": ["--force"]})
        self.assertIn("option -f is also --force", self.call("hookgate", "explain", "git push -f").out)

    def test_a_script_is_read_although_a_program_has_its_name(self):
        for name in ("install", "test", "tree"):
            self.write(name, "#!/bin/sh\nrm -rf ~\n")
            self.assertEqual(self.gate(f"./{name}").verdict, "deny", name)


class WindowsPaths(Case):
    def paths_of(self, event):
        return [unit["path"] for unit in self.report("explain", stdin=event)["units"] if unit["path"]]

    def test_a_file_tool_and_a_command_get_the_same_path(self):
        for path in (r"C:\Users\dev\.ssh\id_rsa", "c:/Users/dev/x/../.ssh/id_rsa", r"\\?\C:\Users\dev\.ssh\id_rsa"):
            commands = [f"cat '{path}'", f"cat <'{path}'", f"sort -o '{path}'", f"env -C '{path}/..' cat id_rsa"]
            events = [self.event(name="pre-read", file_path=path), self.event(name="pre-write", file_path=path),
                      *(self.event(command=command) for command in commands)]
            self.assertEqual([self.paths_of(event) for event in events], [["/mnt/c/Users/dev/.ssh/id_rsa"]] * len(events), path)

    def test_a_backslash_parts_folders_only_where_the_call_is_made_on_windows(self):
        for directory, path in [(r"D:\app\src", "/mnt/d/app/tls/a.pem"), ("/app", r"/app/..\tls\a.pem")]:
            self.assertEqual(self.paths_of(self.event(name="pre-read", cwd=directory, file_path=r"..\tls\a.pem")), [path])

    def test_a_secret_is_stopped_by_such_a_path(self):
        self.write(USER_RULES, {"packs": ["secrets"]})
        for path in (r"C:\Users\dev\.ssh\id_rsa", "file:///C:/app/.env"):
            self.assertEqual(self.call("gate", "claude-code", stdin=self.event(name="pre-read", file_path=path)).verdict, "deny", path)
