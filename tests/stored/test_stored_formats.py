"""Traces, scenarios, run folders and sweep folders that were stored with a release open, whole, in every later one.

Each folder here is named after the release that wrote it, and is never edited or written again. In it, the manifest's
folder is replaced by /study, and the sweep is without its table and page. A new version of a format adds a folder.
"""

import csv
import json
import shutil
from pathlib import Path

import pytest

RELEASES = sorted(manifest.parents[1] for manifest in Path(__file__).parent.glob("*/run/manifest.json"))


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def study(request, tmp_path):
    """Two training jobs, which their queue lets in one at a time."""
    folder = shutil.copytree(request.param, tmp_path / "study")
    manifest = folder / "run" / "manifest.json"
    manifest.write_text(manifest.read_text().replace('"/study/', f'"{folder}/'))
    return folder


@pytest.fixture
def call(yarnsim, study):
    """What a command prints. It must find nothing to warn of, such as a key that it no longer knows."""

    def output_of(words):
        ended = yarnsim(*words.split(), cwd=study)
        assert "warning" not in ended.stderr
        return ended.stdout

    return output_of


def rows(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def document(path):
    return json.loads(path.read_text())


def test_explain_gives_the_stored_waits_with_their_setting(call, study):
    stored = {row["cause"]: int(row["wait_ms"]) for row in rows(study / "run/waits.csv") if row["job"] == "tune"}
    tune = json.loads(call("explain run --job tune --try --json"))
    assert tune["causes"] == stored
    assert (tune["cause"], tune["value"], tune["file"], tune["line"]) == ("max_parallel_apps", "1", "queues.txt", 5)
    assert tune["try"]["trials"]
    assert [job["job"] for job in json.loads(call("explain run --json"))["worst_jobs"]] == ["tune", "train"]


def test_report_draws_the_stored_run(call, study):
    call("report run")
    page = (study / "run/report.html").read_text()
    (run,) = json.loads(page.split('id="data">')[1].split("</script>")[0])["runs"]
    assert [job[0] for job in run["jobs"]["kept"]] == ["tune", "train"]
    assert [chart for chart in ("cluster", "queues", "waits", "idle") if not run[chart]["kept"]] == []
    assert [row["name"] for row in run["devices"][0]["rows"]] == ["m0"]


def test_diff_and_gate_take_the_stored_run_as_the_base_of_a_new_one(call, study):
    call("run --scenario run/manifest.json --out new")
    diff = json.loads(call("diff run new --json"))
    assert diff["cluster"]["base"] == document(study / "run/summary.json")["metrics"]
    assert [change for change in diff["inputs"] if change["kind"] != "version"] == []
    (rule,) = json.loads(call("gate run new --rule root.ml:jobs.finished>=+0 --json"))["rules"]
    assert (rule["base"], rule["value"]) == (2, 2)


def test_the_scenario_and_its_trace_mean_what_they_did(call, study):
    """Times are left out, since a later release may come closer to Hadoop's."""

    def meaning_of(run):
        manifest = document(study / run / "manifest.json")
        jobs = [(job["job"], job["queue"], job["user"], job["submit_ms"]) for job in rows(study / run / "jobs.csv")]
        ideal_runtimes = [job["ideal_runtime_ms"] for job in rows(study / run / "jobs.csv")]
        sizes = [
            sorted(
                (row[name], row["memory-mb"], row["vcores"], row["yarn.io/gpu"]) for row in rows(study / run / table)
            )
            for table, name in (("containers.csv", "job"), ("nodes.csv", "node"))
        ]
        return manifest["scenario"], manifest["settings"], jobs, ideal_runtimes, sizes

    call("run --scenario scenario.json --out new")
    assert meaning_of("new") == meaning_of("run")


def test_the_stored_sweep_can_be_merged(call, study):
    call("sweep --merge sweep --out merged")
    (point,) = rows(study / "merged/sweep.csv")
    stored = document(study / "run/summary.json")["metrics"]
    assert {name: float(point[name]) for name in stored} == stored
