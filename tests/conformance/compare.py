#!/usr/bin/env python3
"""Compares a run with what Hadoop did. Prints the earliest difference; exits 1 if there is one.

Columns are found by name, so a run may have more columns, and its rows may come in any order.
"""

import argparse
import csv
import sys
from collections.abc import Iterator
from pathlib import Path

Row = dict[str, str]
Triple = tuple[str, str, str]
Difference = tuple[int, str]  # when it shows, and what it is
KEYS = {
    "containers.csv": ("job", "attempt", "container"),
    "jobs.csv": ("job",),
    "limits.csv": ("queue", "partition", "resource"),
}
DECIDED_AT = {"task": "start_ms", "outcome": "end_ms", "state": "finish_ms"}
NEVER = sys.maxsize


def read(file: Path) -> list[Row]:
    with file.open(newline="") as stream:
        return list(csv.DictReader(stream))


def first_time(column: str, *rows: Row) -> int:
    """The earliest instant that the rows give for a column, or for the decision that the column describes."""
    when = column if column.endswith("_ms") else DECIDED_AT.get(column)
    texts = [row.get(when or "allocated_ms", row.get("submit_ms")) for row in rows]
    return min((int(text) for text in texts if text and text.isdigit()), default=NEVER)


def table_differences(name: str, expected: list[Row], actual: list[Row]) -> Iterator[Difference]:
    left = {tuple(row.get(key) for key in KEYS[name]): row for row in actual}
    if len(left) != len(actual):
        yield 0, f"{name}: two rows share their {', '.join(KEYS[name])}"
    for want in expected:
        key = tuple(want[column] for column in KEYS[name])
        got = left.pop(key, None)
        if got is None:
            yield first_time("", want), f"{name}: no row for {want}"
            continue
        for column, value in want.items():
            if column != "note" and got.get(column) != value:
                yield first_time(column, want, got), f"{name} {key} {column}: Hadoop {value!r}, run {got.get(column)!r}"
    for got in left.values():
        yield first_time("", got), f"{name}: Hadoop has no {got}"


def usage_differences(expected: list[Row], actual: list[Row]) -> Iterator[Difference]:
    """A series keeps its value until its next row, so a file may hold every tick or only the changes."""

    def changes(rows: list[Row]) -> set[tuple[int, Triple, Triple]]:
        last: dict[Triple, Triple] = {}
        found = set()
        for row in sorted(rows, key=lambda row: int(row["time_ms"])):
            series = (row["queue"], row["partition"], row["resource"])
            value = (row["used"], row["pending"], row["reserved"])
            if last.get(series, ("0", "0", "0")) != value:
                found.add((int(row["time_ms"]), series, value))
            last[series] = value
        return found

    want, got = changes(expected), changes(actual)
    for side, rows in (("Hadoop", want - got), ("the run", got - want)):
        for time_ms, series, value in rows:
            yield time_ms, f"queues.csv {series}: only {side} changes to used, pending, reserved = {value}"


def differences(expected: Path, actual: Path) -> Iterator[Difference]:
    for name in ["limits.csv"] if (expected / "limits.csv").exists() else ["containers.csv", "jobs.csv", "queues.csv"]:
        if not (expected / name).exists() or not (actual / name).exists():
            yield 0, f"{name} is not in both folders"
        elif name in KEYS:
            yield from table_differences(name, read(expected / name), read(actual / name))
        else:
            yield from usage_differences(read(expected / name), read(actual / name))


def first_difference(expected: Path, actual: Path) -> str:
    """Empty if there is none."""
    found = sorted(differences(expected, actual))
    return f"{len(found)} differences; the first, at {found[0][0]} ms: {found[0][1]}" if found else ""


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("expected", type=Path, help="the referee's output folder")
    parser.add_argument("actual", type=Path, help="the run's output folder")
    arguments = parser.parse_args()
    difference = first_difference(arguments.expected, arguments.actual)
    print(difference or "identical")
    sys.exit(bool(difference))
