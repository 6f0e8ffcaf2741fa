"""One function for each command."""

from __future__ import annotations

import json
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from yarnsim._options import Axes, File, Files, ScenarioOptions, escaped, flags, texts_of
from yarnsim._program import FAILED, STALLED, call
from yarnsim._results import Json, Run, read_sweep, read_table

if TYPE_CHECKING:
    from typing_extensions import Unpack


def demo(*, out: File) -> Run:
    """Runs the built-in contended cluster."""
    call("demo", *flags(out=out))
    return Run(out)


def run(
    traces: Files = (), *, out: File, zstd: bool = False, containers: bool = True, **options: Unpack[ScenarioOptions]
) -> Run:
    """Replays a workload. A stall is a result, not an error: see Run.stalled."""
    own = flags(out=out, zstd=zstd, no_containers=not containers)
    call("run", *texts_of(traces), *own, *flags(**options), also_fine=STALLED)
    return Run(out)


def check(**options: Unpack[ScenarioOptions]) -> pd.DataFrame:
    """The limits that a configuration really sets. Raises YarnsimError if Hadoop would refuse it."""
    with tempfile.TemporaryDirectory() as scratch:
        call("check", *flags(out=Path(scratch, "check"), **options))
        return read_table(Path(scratch, "check", "limits.csv"))


def import_trace(
    files: Files, *, out: File, nodes: File | None = None, format: str | None = None, anonymise: bool = False
) -> Path:
    """Turns logs and public traces into a trace to keep and edit."""
    call("import", *texts_of(files), *flags(out=out, nodes=nodes, format=format, anonymise=anonymise))
    return Path(out)


def diff(base: File, new: File) -> Json:
    """Who gains and who loses between two runs."""
    return dict(json.loads(call("diff", base, new, "--json").stdout))


def gate(base: File, new: File, rules: str | Iterable[str], *, junit: File | None = None) -> Json:
    """Holds the new run to the rules. A broken rule is a result, not an error: see the key "passed"."""
    return dict(
        json.loads(call("gate", base, new, *flags(rule=rules, junit=junit, json=True), also_fine=FAILED).stdout)
    )


def sweep(
    traces: Files = (), *, vary: Axes, out: File, threads: int | None = None, **options: Unpack[ScenarioOptions]
) -> pd.DataFrame:
    """Runs the product of the axes. A point that fails stops no other: see the columns "status" and "error"."""
    call("sweep", *texts_of(traces), *flags(vary=escaped(vary), out=out, threads=threads, **options), also_fine=FAILED)
    return read_sweep(out)


def size(
    traces: Files = (),
    *,
    targets: str | Iterable[str],
    shapes: str | Iterable[str] = (),
    base: File | None = None,
    max_nodes: int | None = None,
    **options: Unpack[ScenarioOptions],
) -> Json:
    """The smallest cluster that meets the targets. That none does is a result, not an error: see the key "met"."""
    own = flags(target=targets, shape=shapes, base=base, max_nodes=max_nodes, json=True)
    ended = call("size", *texts_of(traces), *own, *flags(**options), also_fine=FAILED)
    return dict(json.loads(ended.stdout))
