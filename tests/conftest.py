"""What the tests that drive the built program share. YARNSIM names the program; the default is build/yarnsim."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def root():
    """The checkout."""
    return ROOT


@pytest.fixture(scope="session")
def program():
    path = Path(os.environ.get("YARNSIM", ROOT / "build" / "yarnsim")).resolve()
    if not path.is_file():
        pytest.fail(f"{path} is not built: run make, or set YARNSIM", pytrace=False)
    return path


@pytest.fixture(scope="session")
def yarnsim(program):
    """yarnsim("run", trace, "--out", out, exits=3, cwd=folder) checks the exit code and returns the ended process."""

    def call(*arguments, exits=0, **options):
        command = [program, *map(str, arguments)]
        ended = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False, **options)
        assert ended.returncode in (exits if isinstance(exits, tuple) else (exits,)), ended.stdout + ended.stderr
        return ended

    return call
