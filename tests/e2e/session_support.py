"""Sessions of an agent in a real repository, under the default policy."""
import itertools

from sandbox_support import state_of
from undo_support import UndoCase


class SessionCase(UndoCase):
    def setUp(self):
        super().setUp()
        self.use_default()
        self.numbers = itertools.count()

    def send(self, name, session, **arguments):
        event = {**self.event(name=name, **arguments), "session_id": session}
        return self.call("gate", "claude-code", stdin={**event, "tool_use_id": f"call{next(self.numbers)}"})

    def tell(self, name, session="one"):
        reply = self.send(name, session)
        self.assertEqual((reply.code, reply.out, reply.err), (0, "", ""))

    def shell(self, command, session="one", writable=None):
        """Runs it unless it is stopped."""
        reply = self.send("pre-shell", session, command=command)
        if reply.verdict == "pass":
            self.ran = self.really_run(command, writable)
        return reply.verdict

    def write_tool(self, name, content, session="one"):
        self.assertEqual(self.send("pre-write", session, file_path=str(self.project / name), content=content).verdict, "pass")
        self.write(name, content)

    def turn(self, *commands, session="one", writable=None):
        self.tell("user-prompt-submit", session)
        for command in commands:
            self.assertEqual(self.shell(command, session, writable), "pass", command)
            self.assertEqual(self.ran.returncode, 0, (command, self.ran.stderr))
        self.tell("stop", session)

    def whole_state(self):
        questions = ["for-each-ref", "stash list --format=%H:%gs", "ls-files --stage", "status --porcelain --branch", "config --local --list"]
        return state_of(self.project, skip=[".git"]), [self.git(*question.split()) for question in questions]

    def sessions(self, *flags):
        return self.report("timeline", *flags)["sessions"]

    def changes_of(self, call):
        return [(file["change"], file["path"].removeprefix(f"{self.project}/")) for file in call["files"]]

    def entries_of(self, report):
        return sorted((entry["action"], entry["part"] or entry["path"].removeprefix(f"{self.project}/")) for entry in report["entries"])
