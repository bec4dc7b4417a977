"""A real repository, with the `undo` pack in the user's file."""
import shutil

from sandbox_support import SandboxCase, state_of


class UndoCase(SandboxCase):
    def setUp(self):
        super().setUp()
        self.env["CLAUDE_PROJECT_DIR"] = str(self.project)
        self.store = self.home / ".local/state/hookgate/checkpoints"
        shutil.rmtree(self.project / ".git")
        self.git("init", "-q", "-b", "main")
        self.use("undo")

    def use(self, *packs, **more):
        self.write("../.config/hookgate/rules.json", {"packs": ["git", "filesystem", *packs], **more})

    def use_default(self, **limits):
        """With no limits to set, there is no rules file."""
        path = self.write("../.config/hookgate/rules.json", {"checkpoints": limits})
        if not limits:
            path.unlink()

    def commit(self, **files):
        for name, content in files.items():
            self.write(name, content)
        self.git("add", "-A")
        self.git("commit", "-qm", "Change")

    def state(self):
        return state_of(self.project, skip=[".git"])

    def checkpoints(self, *flags):
        return self.report("undo", *flags)["checkpoints"]

    def act(self, command, writable=None):
        """As a harness would."""
        reply = self.gate(command)
        self.assertEqual(reply.verdict, "pass", reply)
        self.ran = self.really_run(command, writable)
        return reply

    def assert_undone(self, command, state=None):
        state = state or self.state
        before = state()
        reply = self.act(command)
        self.assertNotEqual({name: state().get(name) for name in before}, before, "the command destroyed nothing")
        self.report("undo", "last", "--apply")
        after = state()
        self.assertEqual({name: after.get(name) for name in before}, before)
        return reply
