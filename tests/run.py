#!/usr/bin/env python3
"""run.py [PATTERN...]: test the executables in build/bin; with patterns, only the tests that they name."""
import os
import sys
import unittest
from pathlib import Path


def main():
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{pattern}*" for pattern in sys.argv[1:]] or None
    result = unittest.TextTestRunner().run(loader.discover(str(Path(__file__).parent / "e2e"), "*_test.py"))
    for test, reason in result.skipped:
        print(f"skipped {test}: {reason}")
    failed = len({getattr(test, "test_case", test).id() for test, _ in result.failures + result.errors})
    if os.environ.get("CI") == "true":
        failed += len(result.skipped)
    print(f"{max(result.testsRun - failed - len(result.skipped), 0)} passed, {failed} failed")
    return 1 if failed or result.testsRun == 0 else 0


if __name__ == "__main__":
    sys.exit(main())
