"""Scenarios of tests/released/, moved between their made-up paths and a throw-away home."""
import json
import os
import shutil
import stat

from run_support import STAND_IN, TRANSCRIPTS
from sandbox_support import INSTRUMENT_FOLDERS, SANDBOX, SandboxCase, state_of
from support import Case

# They differ from run to run, or depend on the harness's flags of the day.
VOLATILE = {"duration_ms", "started_at", "finished_at", "telemetry", "command", "bin", "hookgate_version"}


def lasting(value):
    if isinstance(value, dict):
        return {key: lasting(item) for key, item in value.items() if key not in VOLATILE}
    return [lasting(item) for item in value] if isinstance(value, list) else value


class ScenarioCase(Case):
    def setUp(self):
        super().setUp()
        self.env.update(PATH=f"{self.bin}:/usr/bin:/bin", SEEN=str(self.home.parent / "seen"), XDG_CACHE_HOME=str(self.home.parent / "cache"))
        self.paths = {"/home/dev": self.home, "/opt/hookgate/bin": self.bin, "/opt/stand_in.py": STAND_IN, "/opt/transcripts": TRANSCRIPTS}

    def moved(self, value, to_here):
        text = json.dumps(value)
        for made_up, real in self.paths.items():
            text = text.replace(made_up, str(real)) if to_here else text.replace(str(real), made_up)
        return json.loads(text)

    def lay_out(self, files):
        for name, text in self.moved(files, to_here=True).items():
            self.write(self.home / name, text)

    def files(self):
        return self.moved({str(path.relative_to(self.home)): path.read_bytes().decode() for path in sorted(self.home.rglob("*")) if path.is_file()},
                          to_here=False)

    def take(self, step):
        """Gives the exit code, and the output as data if it is JSON."""
        step = self.moved(step, to_here=True)
        reply = self.call(*step["argv"], stdin=step.get("stdin", ""))
        out = lasting(json.loads(reply.out)) if reply.out.startswith("{") else reply.out
        return self.moved({"code": reply.code, "out": out}, to_here=False)


class MountedScenarioCase(SandboxCase):
    """For stores whose paths cannot be moved, since they are compressed, hashed or part of a name.

    Each step runs in a mount namespace that has the throw-away home at its made-up path. A file is
    its octal mode and its bytes, and one character of a name or a text stands for one byte.
    """

    def setUp(self):
        super().setUp()
        shutil.rmtree(self.project / ".git")
        self.env.update(HOME="/home/dev", PATH="/opt/hookgate/bin:/usr/bin:/bin", HOOKGATE_SYSTEM_ROOT="/tmp/system", XDG_CACHE_HOME="/tmp/cache")

    def lay_out(self, files):
        paths = {name: os.path.join(os.fsencode(self.home), name.encode("latin-1")) for name in files}
        for name, (mode, text) in sorted(files.items()):
            if stat.S_ISLNK(int(mode, 8)):
                os.symlink(text.encode("latin-1"), paths[name])
                continue
            if stat.S_ISDIR(int(mode, 8)):
                os.makedirs(paths[name], exist_ok=True)
            else:
                with open(paths[name], "wb") as file:
                    file.write(text.encode("latin-1"))
            os.chmod(paths[name], stat.S_IMODE(int(mode, 8)))

    def files(self, skip=()):
        return {name.decode("latin-1"): [f"{mode:o}", (content or b"").decode("latin-1")]
                for name, (mode, content) in sorted(state_of(self.home, skip).items())}

    def work(self):
        """The project's files, without its repository."""
        return {name: file for name, file in self.files(skip=[".git"]).items() if name.startswith("project/")}

    def take(self, step):
        mounts = ["--proc", "/proc", "--tmpfs", "/tmp", "--bind", self.home, "/home/dev", "--ro-bind", self.bin, "/opt/hookgate/bin",
                  "--ro-bind", STAND_IN, "/opt/stand_in.py", "--ro-bind", TRANSCRIPTS, "/opt/transcripts", *INSTRUMENT_FOLDERS]
        reply = self.call("/usr/bin/env", *SANDBOX, *mounts, "--chdir", "/home/dev/project", *step["argv"], stdin=step.get("stdin", ""), umask=0o022)
        return {"code": reply.code, "out": json.loads(reply.out) if reply.out.startswith(("{", "[")) else reply.out}
