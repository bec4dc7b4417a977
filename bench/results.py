"""What it costs to mask a result, in a project with a `.env`."""
import json

from rig import BIN, Case, Rig, print_table
from workloads import source_text

SECRET = "q7Zp2LmX9vRt4KwB8nYd"
DOTENV = f"PORT=3000\nNODE_ENV=development\nAPI_KEY={SECRET}\nDATABASE_URL=postgres://app:hunter2hunter2@localhost/app\nJWT_SECRET=w9Xk3Lp7Qz2Rv8Tn\n"


def result_case(rig: Rig, name: str, output: str) -> Case:
    event = {**json.loads(rig.shell_event("npm test")), "hook_event_name": "PostToolUse",
             "tool_response": {"stdout": output, "stderr": "", "interrupted": False, "isImage": False}}
    return Case(name, [BIN / "gate", "claude-code"], json.dumps(event), "masked" if SECRET in output else "",
                variables={"XDG_CONFIG_HOME": str(rig.project / "none")})


def result_cases(rig: Rig) -> list[Case]:
    rig.write(".env", DOTENV)
    return [result_case(rig, "4 KiB", source_text(4 << 10)), result_case(rig, "4 KiB with a secret", source_text(4 << 10) + SECRET)]


def bench(rig: Rig, rounds: int) -> None:
    rig.compare("A result, under the default policy", result_cases(rig), rounds)
    sizes = (1, 16)
    timings = rig.time([result_case(rig, f"{size} MiB", source_text(size << 20)) for size in sizes], 20)
    print_table("Large results, the whole call", ["Size", "p50 ms", "MB/s"],
                [[f"{size} MiB", f"{timing.p50 / 1000:.1f}", f"{(size << 20) / timing.p50:.0f}"] for size, timing in zip(sizes, timings)])
    (rig.project / ".env").unlink()
