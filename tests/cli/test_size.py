"""yarnsim size."""

import json

import pytest


def size(case, *arguments, **options):
    return json.loads(case.replay("size", *arguments, "--json", **options).stdout)


def longest_runtime(case, nodes):
    return json.loads(case.run("one", f"--add-nodes={nodes}", "--json", exits=(0, 3)).stdout)["metrics"]["runtime.max"]


@pytest.mark.parametrize(("present", "adds"), [(2, True), (30, False)])
def test_the_answer_meets_the_target_and_one_node_fewer_does_not(contended, present, adds):
    contended.set_nodes(present)
    answer = size(contended, "--target", "runtime.max<100s")
    added = answer["add-nodes"]
    assert (added > 0) == adds
    assert answer["nodes"] == present + added
    assert longest_runtime(contended, added) < 100_000 <= longest_runtime(contended, added - 1)
    met = {run["add-nodes"]: run["met"] for run in answer["runs"]}
    assert (met[added - 1], met[added], met[added + 1]) == (False, True, True)


def test_without_a_node_list_the_answer_is_the_whole_cluster(contended):
    arguments = ["trace.json", "--conf", "conf", "--target", "runtime.max<100s", "--shape", "memory-mb=8G,vcores=8"]
    nodes = size(contended, "--target", "runtime.max<100s")["nodes"]
    assert f"--add-nodes {nodes}:memory-mb=8G,vcores=8\n" in contended.call("size", *arguments).stdout


@pytest.mark.parametrize(("price", "cheapest"), [(2, "memory-mb=32G,vcores=32"), (9, "memory-mb=8G,vcores=8")])
def test_the_cheapest_shape_wins(contended, price, cheapest):
    shapes = ["--shape", "memory-mb=8G,vcores=8,price=1", "--shape", f"memory-mb=32G,vcores=32,price={price}"]
    answer = size(contended, "--target", "runtime.max<100s", *shapes)
    assert answer["shape"] == cheapest
    assert answer["cost"] < answer["other_shapes"][0]["cost"]


def test_when_nodes_cannot_help_it_names_what_is_in_the_way(contended):
    limit = "yarn.scheduler.capacity.root.adhoc.max-parallel-apps=1"
    answer = size(contended, "--target", "root.adhoc:wait.max<10s", "--set", limit, "--max-nodes", "40", exits=1)
    assert (answer["met"], answer["add-nodes"]) == (False, None)
    assert answer["obstacles"][0].startswith("with 40 nodes, root.adhoc:wait.max is ")
    assert "max_parallel_apps" in answer["obstacles"][1]


def test_a_floor_on_utilisation_does_not_send_the_search_upwards(contended):
    targets = ["--target", "runtime.max<100s", "--target"]
    nodes = size(contended, *targets, "utilisation.memory-mb>=10%")["nodes"]
    answer = size(contended, *targets, "utilisation.memory-mb>=99%", exits=1)
    assert answer["obstacles"][0].startswith(f"with {nodes} nodes, utilisation.memory-mb is ")


def test_a_cluster_that_stalls_is_not_enough(case):
    case.submit("wide", mb=8192)
    assert (
        size(case, "--target", "jobs.total>=1", "--set", "yarn.scheduler.capacity.root.etl.user-limit-factor=9")[
            "nodes"
        ]
        == 2
    )


def test_a_limit_below_the_nodes_of_other_shapes_is_refused(contended):
    options = ["--target", "wait.max<1h", "--shape", "vcores=99", "--max-nodes", "1"]
    assert "--max-nodes: error: the cluster is larger than that" in contended.replay("size", *options, exits=2).stderr


def test_a_target_may_refer_to_an_earlier_run(contended):
    contended.run("today")
    target = ["--load", "2", "--target", "runtime.mean<=+0%"]
    assert "name one with --base" in contended.replay("size", *target, exits=2).stderr
    assert size(contended, *target, "--base", "today")["add-nodes"] > 0


def test_it_warns_of_more_allocations_than_a_real_resource_manager_makes(contended):
    target = ["--target", "runtime.max<100s"]
    assert "allocations a second" not in contended.replay("size", *target).stderr
    assert (
        "allocations a second"
        in contended.replay("size", *target, "--set", "yarnsim.rm.allocations-per-second=2").stderr
    )
