"""What yarnsim report writes, as a browser shows it."""

import csv
import json
import re
import shutil

import large_run
import pytest
from browser import Browser, find_chromium

AM_LIMIT = "yarn.scheduler.capacity.root.adhoc.maximum-am-resource-percent"
HOSTILE = "</script><b>"

# For each chart: its title, what it is drawn from, and how far up its colours reach, as a share of its height.
CHARTS = """[...charts].map((plot) => {
  const { left, top, width, height } = plot.bbox;
  const pixels = plot.ctx.canvas.cloneNode().getContext("2d");
  pixels.drawImage(plot.ctx.canvas, 0, 0);
  const { data: bytes, width: columns } = pixels.getImageData(left, top, width, height);
  let at = 0;
  while (at < bytes.length && !(bytes[at + 3] > 60 && Math.abs(bytes[at] - bytes[at + 2]) > 60)) at += 4;
  return { title: plot.root.closest("figure").firstChild.textContent, reach: 1 - at / 4 / columns / Math.floor(height),
           times: plot.data[0], curves: plot.data.slice(1), x: [plot.scales.x.min, plot.scales.x.max],
           top: plot.scales.y.max, isOverTime: !!plot.isOverTime };
})"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if not (program := find_chromium()):
        pytest.skip("Chromium is not installed")
    opened = Browser(program, tmp_path_factory.mktemp("profile"))
    yield opened
    opened.close()


@pytest.fixture(scope="module")
def demo(yarnsim, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report") / "demo"
    assert str(folder / "report.html") in yarnsim("demo", "--out", folder).stdout
    return folder


@pytest.fixture(scope="module")
def large(demo):
    return large_run.write_large_run(demo.with_name("large"), demo, seed=1)


@pytest.fixture
def rerun(yarnsim, demo, tmp_path):
    def with_options(*options):
        yarnsim("run", "--scenario", demo / "manifest.json", "--out", tmp_path / "rerun", *options)
        return tmp_path / "rerun"

    return with_options


@pytest.fixture
def show(yarnsim, browser, tmp_path):
    """Opens the report of some runs. Whatever the test then does, the page must stay silent and offline."""
    page = tmp_path / "page.html"

    def open_report(*runs, scheme="light"):
        yarnsim("report", *runs, "--out", page)
        browser.open(page, scheme)
        return page

    yield open_report
    assert browser.complaints() == []
    assert browser.requests() == [page.as_uri()]


def charts_of(browser):
    return {chart["title"]: chart for chart in browser.evaluate(CHARTS)}


def texts_of(browser, selector):
    return browser.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map((each) => each.textContent)")


def rows_of(run, name):
    with (run / name).open(newline="") as file:
        return list(csv.DictReader(file))


def metrics_of(run):
    return json.loads((run / "summary.json").read_text())["metrics"]


def area_under(chart):
    """Of a stacked chart, whose first curve is the top of the stack."""
    times = chart["times"]
    return sum(value * (end - start) for value, start, end in zip(chart["curves"][0], times, times[1:], strict=False))


def search(browser, words):
    field = "document.querySelector('#jobs input')"
    browser.evaluate(f"Object.assign({field}, {{value: {json.dumps(words)}}}).dispatchEvent(new Event('input'))")
    return texts_of(browser, "#jobs td:first-child")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_chart_of_the_demo_is_drawn(show, browser, demo, scheme):
    show(demo, scheme=scheme)
    charts = charts_of(browser)
    assert {"Jobs waiting, by cause", "root.etl · Memory", "GPUs", "Memory idle", "FPGAs by node"} <= set(charts)
    assert any(title.startswith("Work lost") for title in charts)
    assert [title for title, chart in charts.items() if chart["reach"] < 0.05] == []


def test_the_findings_name_the_cause_and_its_setting(show, browser, demo):
    show(demo)
    outcome, overall, worst, *_ = texts_of(browser, ".findings li")
    assert overall.strip().endswith("of it behind a queue's AM limit.")
    assert "41 of 41 jobs finished" in outcome
    assert "behind the AM limit of root.adhoc" in worst
    assert f"{AM_LIMIT} = 0.025 (capacity-scheduler.xml:" in worst


def test_the_charts_add_up_to_the_summary(show, browser, demo):
    show(demo)
    charts, metrics = charts_of(browser), metrics_of(demo)
    assert area_under(charts["Jobs waiting, by cause"]) == pytest.approx(metrics["waited.total"], rel=0.001)
    ticks = rows_of(demo, "cluster.csv")
    assert charts["Memory"]["curves"][0][: len(ticks)] == [int(tick["memory-mb.used"]) for tick in ticks]
    idle = [int(tick["vcores.capacity"]) - int(tick["vcores.used"]) for tick in ticks]
    assert charts["vcores idle"]["curves"][0][: len(ticks) - 1] == idle[:-1]
    assert charts["Wait for the first task, by percentile of jobs"]["curves"][0][95] == metrics["wait.p95"]
    bar = browser.evaluate("runs[0].bucket * runs[0].preemption.stride")
    for title, metric in (("Containers preempted", "containers.preempted"), ("Work lost", "work_lost.preempted")):
        chart = next(chart for name, chart in charts.items() if name.startswith(title))
        assert area_under(chart) / bar == pytest.approx(metrics[metric], rel=0.001)


def test_dragging_across_one_chart_zooms_them_all(show, browser, demo):
    show(demo)
    end = metrics_of(demo)["duration"]

    def windows():
        return {tuple(chart["x"]) for chart in charts_of(browser).values() if chart["isOverTime"]}

    browser.drag_across("#cluster .u-over", 0.25, 0.5)
    (window,) = windows()
    assert window == pytest.approx((end / 4, end / 2), rel=0.02)
    browser.evaluate("document.querySelector('nav button').click()")
    assert windows() == {(0, end)}


def test_pointing_at_a_device_map_names_the_node(show, browser, demo):
    show(demo)
    browser.drag_across("#devices .u-over", 0.3, 0.3)
    assert re.fullmatch(r"gpu1 at 12m\w*about [\d.]+ of 4 held", texts_of(browser, ".tip")[0])


def test_a_queue_and_a_resource_can_be_chosen_and_a_curve_hidden(show, browser, demo):
    show(demo)
    for position, choice in enumerate(["root.ml", "GPUs"]):
        chooser = f"document.querySelectorAll('#queues select')[{position}]"
        browser.evaluate(f"Object.assign({chooser}, {{value: '{choice}'}}).dispatchEvent(new Event('change'))")
    assert texts_of(browser, "#queues figcaption") == ["root.ml · GPUs"]
    rows = [row for row in rows_of(demo, "queues.csv") if (row["queue"], row["resource"]) == ("root.ml", "yarn.io/gpu")]
    assert max(charts_of(browser)["root.ml · GPUs"]["curves"][0]) == max(int(row["used"]) for row in rows)
    browser.evaluate("document.querySelector('#queues .key button').click()")
    assert set(charts_of(browser)["root.ml · GPUs"]["curves"][0]) == {None}


def test_jobs_can_be_searched_and_sorted(show, browser, demo):
    show(demo)
    jobs = [job for job in rows_of(demo, "jobs.csv") if job["queue"] == "root.video"]
    assert sorted(search(browser, "VIDEO finished")) == sorted(job["job"] for job in jobs)
    browser.evaluate(
        "[...document.querySelectorAll('#jobs th button')].find((b) => b.innerText === 'Submitted').click()"
    )
    latest_first = sorted(jobs, key=lambda job: -int(job["submit_ms"]))
    assert texts_of(browser, "#jobs td:first-child") == [job["job"] for job in latest_first]


def test_names_stay_text(yarnsim, show, browser, tmp_path):
    task = {"count": 3, "container.duration.ms": 9000, "container.yarn.io/gpu": 1}
    job = {"job.id": HOSTILE, "job.user": "<!--<script><b>", "job.tasks": [task]}
    node = {"node": "<b>n", "memory-mb": 8192, "vcores": 8, "yarn.io/gpu": 1}
    (tmp_path / "trace.json").write_text(json.dumps(job))
    (tmp_path / "nodes.json").write_text(json.dumps({"rack": "r", "nodes": [node]}))
    yarnsim("run", "trace.json", "--nodes", "nodes.json", "--out", "<b>run", cwd=tmp_path)
    for runs in (1, 2):
        show(*[tmp_path / "<b>run"] * runs)
        assert texts_of(browser, "#jobs td")[:3] == [HOSTILE, "root.default", "<!--<script><b>"]
        assert any(f"Job {HOSTILE} spent" in finding for finding in texts_of(browser, ".findings li"))
        assert texts_of(browser, "b:not(.tiles b, .tip b)") == []
        assert len(texts_of(browser, "script")) == 3


def test_two_runs_stand_side_by_side_on_one_scale(show, browser, demo, rerun):
    show(demo, rerun("--set", f"{AM_LIMIT}=0.5"))
    assert texts_of(browser, ".findings li")[1].startswith("root.adhoc gains: the mean runtime goes from")
    assert texts_of(browser, "#findings td") == [f"setting {AM_LIMIT}", "0.025", "0.5"]
    before, after = (charts_of(browser)[f"{side}: Jobs waiting, by cause"] for side in ("Before", "After"))
    assert before["top"] == after["top"]
    assert area_under(after) < area_under(before) / 2


def test_a_run_that_left_files_out_says_what_is_missing(show, browser, demo, rerun):
    bare = rerun("--zstd", "--no-containers", "--set", "yarnsim.wait-causes=false")
    for runs in ([bare], [demo, bare]):
        show(*runs)
        notes = " ".join(texts_of(browser, ".aside"))
        assert "Causes were not recorded" in notes
        assert "the run left out containers.csv" in notes


def test_a_stalled_run_opens_with_the_stall(yarnsim, show, browser, tmp_path):
    job = {"job.id": "stuck", "job.blacklist": ["/r"], "job.tasks": [{"container.duration.ms": 1000}]}
    (tmp_path / "trace.json").write_text(json.dumps({"rack": "r", "nodes": [{"node": "n"}]}) + json.dumps(job))
    yarnsim("run", "trace.json", "--out", "run", cwd=tmp_path, exits=3)
    show(tmp_path / "run")
    outcome, stuck, *_ = texts_of(browser, ".findings strong")
    assert outcome.startswith("The cluster stalled after")
    assert outcome.endswith("0 of 1 job finished (1 unfinished).")
    assert stuck.startswith("1 job of root.default could never go on")


def test_a_day_of_ten_thousand_nodes_stays_small_and_keeps_a_peak_of_one_tick(show, browser, large):
    assert show(large).stat().st_size < 10_000_000
    charts = charts_of(browser)
    for title in ("Memory", f"{large_run.PEAK_QUEUE} · Memory"):
        most = charts[title]["curves"][0]
        assert max(most) == large_run.PEAK
        assert charts[title]["times"][most.index(large_run.PEAK)] == pytest.approx(large_run.PEAK_AT, abs=16 * 60_000)
        assert charts[title]["reach"] > 0.9
    assert texts_of(browser, "#jobs td")[0] == large_run.LONGEST_WAITER
    assert "of 15,000 jobs, those that fared worst. All are in jobs.csv." in texts_of(browser, "#jobs .omission")[0]
    assert "each row joins up to 100 nodes" in texts_of(browser, "#devices figure .aside")[0]


def test_two_such_days_stay_small_too(show, browser, demo, large):
    other = large_run.write_large_run(demo.with_name("other"), demo, seed=2)
    assert show(large, other).stat().st_size < 10_000_000
    assert "of 400 queues in use" in texts_of(browser, "#queues .omission")[0]


def test_the_page_is_the_same_wherever_the_folder_lies(yarnsim, demo, tmp_path):
    moved = shutil.copytree(demo, tmp_path / "moved", ignore=shutil.ignore_patterns("report.html"))
    assert yarnsim("report", moved).stdout == f"The report is {moved / 'report.html'}\n"
    assert (moved / "report.html").read_bytes() == (demo / "report.html").read_bytes()


def test_a_damaged_run_is_refused_and_the_old_report_stays(yarnsim, demo, tmp_path):
    run = shutil.copytree(demo, tmp_path / "run")
    (run / "queues.csv").write_text("time_ms,queue,partition,resource,used,pending,reserved\n0,root,,vcores,x,0,0\n")
    assert "queues.csv:2: error: used is 'x', not a whole number" in yarnsim("report", run, exits=2).stderr
    assert sorted(path.name for path in run.iterdir()) == sorted(path.name for path in demo.iterdir())
    assert (run / "report.html").read_bytes() == (demo / "report.html").read_bytes()
