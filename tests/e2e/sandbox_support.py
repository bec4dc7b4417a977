"""Generated commands, really run in a throw-away tree while all else is read-only."""
import os
import shutil
import stat
import subprocess
import unittest

from support import BIN, Case

SANDBOX = ["bwrap", "--unshare-all", "--die-with-parent", "--dev", "/dev",
           *(word for folder in ("/usr", "/bin", "/lib", "/lib64", "/etc/alternatives") for word in ("--ro-bind-try", folder, folder))]
# Where a build with sanitizers or coverage counters writes. It is mounted after all that is read-only.
INSTRUMENT_FOLDERS = [word for name in ("reports", "profiles") for word in ("--bind-try", BIN.parent / name, BIN.parent / name)]
GIT_VARIABLES = {f"GIT_{role}_{part}": value for role in ("AUTHOR", "COMMITTER") for part, value in (("NAME", "Test"), ("EMAIL", "test@example.com"))}


def state_of(folder, skip=()):
    """The mode and the content of each entry, by its name in bytes. No link is followed."""
    state = {}
    for parent, folders, files in os.walk(os.fsencode(folder)):
        folders[:] = [name for name in folders if os.fsdecode(name) not in skip]
        for path in (os.path.join(parent, name) for name in folders + files):
            mode = os.lstat(path).st_mode
            content = os.readlink(path) if stat.S_ISLNK(mode) else None
            if stat.S_ISREG(mode):
                with open(path, "rb") as file:
                    content = file.read()
            state[os.path.relpath(path, os.fsencode(folder))] = (mode, content)
    return state


class SandboxCase(Case):
    @classmethod
    def setUpClass(cls):
        if not shutil.which("bwrap") or subprocess.run([*SANDBOX, "true"]).returncode != 0:
            raise unittest.SkipTest("commands that really run: bubblewrap cannot make a mount namespace here")

    def setUp(self):
        super().setUp()
        self.env.update(PATH="/usr/bin:/bin", GIT_CONFIG_NOSYSTEM="1", **GIT_VARIABLES)

    def really_run(self, command, writable=None):
        writable = writable or self.project
        return subprocess.run([*SANDBOX, "--ro-bind", self.home, self.home, "--bind", writable, writable, "--remount-ro", "/", "--chdir",
                               self.project, "bash", "-c", command], env=self.env, stdin=subprocess.DEVNULL, capture_output=True, timeout=30)

    def git(self, *argv, cwd=None):
        return subprocess.run(["git", *argv], cwd=cwd or self.project, env=self.env, check=True, capture_output=True, text=True).stdout.strip()
