"""A mount and network namespace in which the caller is root, and /etc is a folder of the test's."""
from pathlib import Path

from sandbox_support import INSTRUMENT_FOLDERS, SANDBOX
from support import ROOT


def machine_of(case):
    """The words that start a program there, and the folder that is its /etc."""
    etc = case.system / "etc"
    case.write(etc / "passwd", f"root:x:0:0::{case.home}:/bin/sh\n")
    case.write(etc / "hosts", "127.0.0.1 localhost\n")
    # Copilot does not start without a root certificate.
    case.write(etc / "ssl/certs/ca-certificates.crt", min(Path("/usr/share/ca-certificates").glob("*/*.crt")).read_bytes())
    node = Path(case.home / "tools/node").resolve().parent
    words = [*SANDBOX, "--uid", "0", "--gid", "0", "--proc", "/proc", "--tmpfs", "/tmp", "--bind", case.home.parent, case.home.parent,
             "--bind", etc, "/etc", "--ro-bind", ROOT, ROOT, "--ro-bind-try", node, node, *INSTRUMENT_FOLDERS, "--unsetenv", "HOOKGATE_SYSTEM_ROOT"]
    return ["/usr/bin/env", *words], etc
