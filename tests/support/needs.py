"""Programs that some tests need. A missing one is a skip on a laptop and a failure in CI."""

import os
import shutil

import pytest


def need(*programs, install):
    """The path of the first of `programs` that is installed."""
    for program in programs:
        if path := shutil.which(program):
            return path
    reason = f"{programs[0]} is not installed: {install}"
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
