"""A sweep on real Spark, with two executor processes, writes the same bytes as a local one."""

import subprocess
import sys

import pytest

from generate import Maker
from yarnsim import YarnsimError

spark = pytest.importorskip("yarnsim.spark", reason="tools/install-python-packages spark enables this test")

AXES = ["--vary", "seed=0,1", "--vary", "add-nodes=0,4"]


def test_spark_writes_the_same_sweep(root, yarnsim, tmp_path, monkeypatch):
    # This case's trace names a file that lies beside it, which must reach the executors too.
    Maker("changes", 1).make().write(tmp_path / "my case")
    inputs = ["my case/trace.json", "--conf", "my case", "--nodes", "my case/nodes.json", *AXES]
    yarnsim("sweep", *inputs, "--out", "local", cwd=tmp_path)

    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    monkeypatch.setenv("PYTHONPATH", str(root / "python"))
    monkeypatch.setenv("PYSPARK_SUBMIT_ARGS", "--conf spark.ui.enabled=false pyspark-shell")
    driver = [sys.executable, "-m", "yarnsim.spark", "--master", "local-cluster[2,1,1024]"]
    subprocess.run([*driver, *inputs, "--out", "spark"], cwd=tmp_path, check=True, timeout=300)

    for name in ("sweep.csv", "sweep.html"):
        assert (tmp_path / "spark" / name).read_bytes() == (tmp_path / "local" / name).read_bytes()
    assert (tmp_path / "spark/sweep.csv").read_text().count("\n") == 5


def test_bad_input_is_refused_before_spark_is_used(tmp_path):
    with pytest.raises(YarnsimError, match=r"missing\.json"):
        spark.sweep(None, tmp_path / "missing.json", vary={"seed": [0, 1]}, out=tmp_path / "sweep")
