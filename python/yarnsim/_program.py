"""Finds the yarnsim program and calls it."""

from __future__ import annotations

import os
import shutil
import subprocess
import warnings
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

DONE, FAILED, STALLED = 0, 1, 3


class YarnsimError(Exception):
    """The program refused its input, or could not run. The message is the program's own."""

    def __init__(self, message: str, exit_code: int | None = None) -> None:
        super().__init__(message)
        self.exit_code = exit_code


class YarnsimWarning(UserWarning):
    """What the program remarked on while it did its work."""


def _candidates() -> Iterator[str]:
    for distribution in metadata.distributions(name="yarnsim"):
        yield from (str(file.locate()) for file in distribution.files or [] if file.match("bin/yarnsim"))
    yield "yarnsim"


def program() -> Path:
    """The program that $YARNSIM names, else the one installed with this package, else the one on PATH."""
    named = os.environ.get("YARNSIM")
    for candidate in [named] if named else _candidates():
        if found := shutil.which(candidate):
            return Path(found).resolve()
    raise YarnsimError(f"cannot find the program {named or 'yarnsim'}: put it on PATH, or set YARNSIM to its path")


def call(*arguments: str | os.PathLike[str], also_fine: int = DONE) -> subprocess.CompletedProcess[str]:
    ended = subprocess.run(
        [program(), *arguments], capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    remarks = ended.stderr.strip()
    if ended.returncode not in (DONE, also_fine):
        raise YarnsimError(remarks or f"yarnsim ended with code {ended.returncode}", ended.returncode)
    if "warning:" in remarks or (remarks and ended.returncode != DONE):
        warnings.warn(remarks, YarnsimWarning, stacklevel=3)
    return ended
