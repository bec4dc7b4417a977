#!/usr/bin/env python3
"""run.py [PATTERN...]: test the executables in build/bin; with patterns, only the tests that they name."""
import io
import os
import sys
import unittest
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

LOADER = unittest.TestLoader()
LOADER.testNamePatterns = [f"*{pattern}*" for pattern in sys.argv[1:]] or None
MODULES = [module for module in LOADER.discover(str(Path(__file__).parent / "e2e"), "*_test.py") if module.countTestCases()]


def run_module(index):
    """Returns how many of its tests passed and failed, and what there is to say."""
    output = io.StringIO()
    result = unittest.TextTestRunner(output, verbosity=0).run(MODULES[index])
    failed = len({getattr(test, "test_case", test).id() for test, _ in result.failures + result.errors})
    text = (output.getvalue() if failed else "") + "".join(f"skipped {test}: {reason}\n" for test, reason in result.skipped)
    passed = max(result.testsRun - failed - len(result.skipped), 0)
    return passed, failed + (len(result.skipped) if os.environ.get("CI") == "true" else 0), text


def main():
    passed = failed = 0
    with ProcessPoolExecutor(2, get_context("fork")) as pool:
        for more_passed, more_failed, text in pool.map(run_module, range(len(MODULES))):
            passed, failed = passed + more_passed, failed + more_failed
            print(text, end="", flush=True)
    print(f"{passed} passed, {failed} failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main())
