import os
import subprocess
import sys

import pytest


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """No test reads or writes the user's tables."""
    os.environ["TILEWISE_CACHE"] = str(tmp_path_factory.mktemp("tables"))


@pytest.fixture
def command():
    """Runs the `tilewise` command that the package installs."""

    def run(*args, **how):
        words = [sys.executable, "-m", "tilewise", *map(str, args)]
        return subprocess.run(words, capture_output=True, encoding="utf-8", timeout=120, **how)

    return run
