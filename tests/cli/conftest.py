"""A small cluster whose results can be worked out by hand, and the reading of a run's files."""

import csv
import json

import pytest

CAPACITY = "yarn.scheduler.capacity."


class Case:
    """Nodes of 8 GB and two queues, in a folder of its own. Commands run there, so paths are short."""

    def __init__(self, folder, yarnsim):
        self.folder = folder
        self.yarnsim = yarnsim
        self.jobs = []
        self.set_nodes(2)
        settings = {"root.queues": "etl,adhoc", "maximum-am-resource-percent": 1}
        for queue in ("etl", "adhoc"):
            settings |= {f"root.{queue}.capacity": 50, f"root.{queue}.user-limit-factor": 2}
        lines = (f"<property><name>{CAPACITY}{k}</name><value>{v}</value></property>\n" for k, v in settings.items())
        self.write("conf/capacity-scheduler.xml", f"<configuration>\n{''.join(lines)}</configuration>\n")

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def set_nodes(self, count):
        nodes = [{"node": f"n{number}", "memory-mb": 8192, "vcores": 8} for number in range(count)]
        self.write("nodes.json", json.dumps({"rack": "r", "nodes": nodes}))

    def submit(self, job, queue="etl", user="ana", at=0, tasks=1, seconds=10, mb=1024, more=None):
        task = {"count": tasks, "container.duration.ms": seconds * 1000, "container.memory-mb": mb}
        record = {"job.id": job, "job.queue.name": queue, "job.user": user, "job.start.ms": at * 1000}
        self.jobs.append(record | {"job.tasks": [task]} | (more or {}))
        self.write("trace.json", "".join(json.dumps(each) + "\n" for each in self.jobs))

    def call(self, *arguments, **options):
        return self.yarnsim(*arguments, cwd=self.folder, **options)

    def replay(self, command, *arguments, **options):
        return self.call(command, "trace.json", "--conf", "conf", "--nodes", "nodes.json", *arguments, **options)

    def run(self, out, *arguments, **options):
        return self.replay("run", "--out", out, *arguments, **options)

    def rows(self, name):
        with (self.folder / name).open(newline="") as file:
            return list(csv.DictReader(file))

    def document(self, name):
        return json.loads((self.folder / name).read_text())

    def contents(self, name):
        """The bytes of every file of a folder, but for the manifest."""
        files = (file for file in (self.folder / name).rglob("*") if file.is_file() and file.name != "manifest.json")
        return {str(file.relative_to(self.folder / name)): file.read_bytes() for file in files}

    def listing(self):
        return sorted(path.name for path in self.folder.iterdir())


@pytest.fixture
def case(tmp_path, yarnsim):
    return Case(tmp_path, yarnsim)


@pytest.fixture
def contended(case):
    """A large job fills the cluster, and small ones come behind it in the other queue."""
    case.submit("nightly", tasks=60, seconds=60)
    for number in range(4):
        case.submit(f"query-{number}", queue="adhoc", user="ben", at=20 + 10 * number, tasks=2, seconds=20)
    return case
