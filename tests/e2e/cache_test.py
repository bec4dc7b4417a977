"""Whatever happens to the cache, the verdict is that of the rules file's present text."""
import json
import os
import random
import re
import shutil
import signal
import subprocess
import time

from support import BIN, RELEASE, ROOT, Case, release_only, rule


def denying(word, padding=0):
    filler = [rule({"input": {"command": {"regex": rf"\bfiller{n}\s.*(x|y)\d"}}}) for n in range(padding)]
    return json.dumps({"rules": [*filler, rule({"input": {"command": {"regex": rf"^{word}\b"}}}, message=word)]})


class CacheCase(Case):
    def setUp(self):
        super().setUp()
        self.path = self.write("rules.json", denying("old"))

    def warm(self):
        self.report("compile", self.path)
        return next(self.cache.glob("*.image"))

    def assert_obeys(self, word, **options):
        replies = [self.gate(command, "--rules", self.path, **options) for command in (word, "other")]
        self.assertEqual([(r.verdict, r.reason, r.err) for r in replies], [("deny", word, ""), ("pass", None, "")])

    def trace(self, *argv):
        log = self.home / "trace"
        subprocess.run([shutil.which("strace"), "-o", log, BIN / argv[0], *argv[1:]], input=json.dumps(self.event()).encode(),
                       env=self.env, cwd=self.project, check=True)
        return log.read_text()


class Edits(CacheCase):
    def test_each_edit_in_place_counts_at_once(self):
        self.warm()
        for number in range(100):
            self.path.write_text(denying(f"w{number % 10}"))
            self.assertEqual(self.gate(f"w{number % 10}", "--rules", self.path).verdict, "deny")

    def test_an_old_modification_time_hides_nothing(self):
        self.warm()
        before = self.path.stat()
        self.path.write_text(denying("new"))
        os.utime(self.path, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.assert_obeys("new")

    def test_replacement_by_rename(self):
        self.warm()
        self.write("next.json", denying("new")).rename(self.path)
        self.assert_obeys("new")

    def test_a_symbolic_link_and_its_target(self):
        target, self.path = self.path, self.project / "link.json"
        self.path.symlink_to(target)
        self.warm()
        target.write_text(denying("new"))
        self.assert_obeys("new")
        self.path.unlink()
        self.path.symlink_to(self.write("third.json", denying("end")))
        self.assert_obeys("end")

    def test_rules_from_a_pipe(self):
        for word in ("one", "two"):
            read, write = os.pipe()
            os.write(write, denying(word).encode())
            os.close(write)
            self.assertEqual(self.gate(word, "--rules", f"/dev/fd/{read}", pass_fds=[read]).verdict, "deny")
            os.close(read)


@release_only("they are about its system calls, its size and its static linking")
class WarmPath(CacheCase):
    def test_it_neither_reads_long_rules_nor_writes_the_cache(self):
        self.path.write_text(denying("old", padding=5))  # A short file is read, in case it only names packs.
        self.warm()
        trace = self.trace("mock", "claude-code", "--rules", self.path)
        self.assertIn(".image", trace)
        self.assertNotRegex(trace, rf"open.*({re.escape(self.path.name)}|O_CREAT)")

    def test_the_hooks_are_small_and_work_alone(self):
        is_musl = "HOOKGATE_ZIG" in (ROOT / "build/release/CMakeCache.txt").read_text()
        for name in ("gate", "mock"):
            self.assertNotIn("INTERP", subprocess.check_output(["readelf", "-l", BIN / name], text=True))
            self.assertLess((BIN / name).stat().st_size, 1_500_000 if is_musl else 4_000_000)
        self.assertEqual(self.call(shutil.copy(BIN / "gate", self.home), "goose", stdin=self.event("goose", command="rm -r /")).verdict, "deny")


class Damage(CacheCase):
    def test_a_damaged_image_is_rebuilt(self):
        image = self.warm()
        good, rng = image.read_bytes(), random.Random(1)
        flips = [good[:at] + bytes([good[at] ^ 1 << rng.randrange(8)]) + good[at + 1:] for at in range(0, len(good), 5)]
        for damaged in (b"", good[:len(good) // 2], good[:-1], bytes(len(good)), good + b"x", rng.randbytes(len(good)), *flips):
            image.write_bytes(damaged)
            self.assert_obeys("old")
        image.write_bytes(b"")
        self.assert_obeys("old")
        self.assertEqual(image.read_bytes(), good)

    def test_the_image_of_other_rules_is_not_used(self):
        image = self.warm()
        self.report("compile", self.write("other.json", denying("new")))
        (other,) = set(self.cache.iterdir()) - {image}
        other.replace(image)
        self.assert_obeys("old")

    def test_the_image_of_another_version_is_not_used(self):
        image = self.warm()
        # The image's trailer holds the build's id. The same executable with another id is another build.
        build_id = image.read_bytes()[-72:-64]
        program = (BIN / "gate").read_bytes()
        self.assertEqual(program.count(build_id), 1)
        other = self.write("gate", program.replace(build_id, bytes(reversed(build_id))))
        other.chmod(0o755)
        self.call(other, "codex", "--rules", self.path, stdin=self.event("codex"))
        (foreign,) = set(self.cache.iterdir()) - {image}
        content = foreign.read_bytes()
        foreign.replace(image)
        self.assert_obeys("old")
        self.assertNotEqual(image.read_bytes(), content)

    def test_64_hooks_on_a_cold_cache(self):
        self.path.write_text(denying("old", 200))
        stdin = self.write("event.json", self.event(command="old"))
        processes = [self.start_on(stdin, "gate", "claude-code", "--rules", self.path) for _ in range(64)]
        self.assertEqual({(reply.verdict, reply.err) for reply in map(self.finish, processes)}, {("deny", "")})
        self.assertEqual(sorted(path.suffix for path in self.cache.iterdir()), [".image", ".last"])

    def test_a_compiler_that_is_killed_midway(self):
        self.path.write_text(denying("old", 300))
        for delay in (0.002, 0.01, 0.03):
            shutil.rmtree(self.cache, ignore_errors=True)
            with self.start("hookgate", "compile", self.path) as process:
                time.sleep(delay)
                process.kill()
            self.assert_obeys("old")
        shutil.rmtree(self.cache)
        # This counts system calls, of which the other builds make more.
        killed = subprocess.run([shutil.which("strace"), "-o", "/dev/null", "-e", "inject=write:signal=KILL:when=2",
                                 RELEASE / "hookgate", "compile", self.path], env=self.env)
        self.assertEqual((killed.returncode, [path.suffix for path in self.cache.iterdir()]), (-signal.SIGKILL, [".draft"]))
        self.assert_obeys("old")


class Folder(CacheCase):
    def test_without_a_usable_one(self):
        self.write("../blocked", "a file")
        for env in ({}, {"HOME": ""}, {"HOME": "/proc/none"}, {"XDG_CACHE_HOME": str(self.home / "blocked")}, {"XDG_CACHE_HOME": "relative"}):
            env["XDG_CONFIG_HOME"] = str(self.home / ".config")
            self.assert_obeys("old", env=env)
            self.assertEqual(self.gate("rm -rf ~", env=env).verdict, "deny")
            self.assertFalse(self.report("compile", self.path, env=env, code=1)["files"][0]["cached"])
        self.assertFalse((self.project / "relative").exists())

    def test_one_that_others_own_or_can_write_is_not_used(self):
        self.warm()
        changes = [lambda: self.cache.chmod(0o777)]
        if os.geteuid() == 0:
            changes.append(lambda: (self.cache.chmod(0o700), os.chown(self.cache, 12345, -1)))
        for change in changes:
            change()
            self.assertNotIn(".image", self.trace("gate", "claude-code", "--rules", self.path))
            self.assert_obeys("old")

    def test_its_size_is_bounded(self):
        image = self.warm()
        for number in range(300):
            with open(self.cache / f"{number}.image", "wb") as old:
                old.truncate(1 << 20)
        image.unlink()
        self.assert_obeys("old")
        self.assertTrue(image.exists())
        self.assertLessEqual(sum(path.stat().st_size for path in self.cache.iterdir()), 128 << 20)
