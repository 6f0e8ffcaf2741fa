import json

import pytest


@pytest.fixture(autouse=True)
def built_program(program, monkeypatch):
    monkeypatch.setenv("YARNSIM", str(program))


@pytest.fixture
def trace(tmp_path):
    """Two jobs, each of eight one-minute tasks of 4 GB."""
    tasks = [{"count": 8, "container.memory-mb": 4096, "container.duration.ms": 60_000}]
    jobs = [{"job.id": name, "job.start.ms": 0, "job.user": "NA", "job.tasks": tasks} for name in ("007", "008")]
    file = tmp_path / "two jobs.json"
    file.write_text("\n".join(map(json.dumps, jobs)))
    return file
