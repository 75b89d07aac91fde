import os
import signal
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import rulebound


@pytest.fixture(scope="module")
def cluster():
    """Two nodes on loopback, which reach no other host."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, pytest.MonkeyPatch.context() as patch:
        # Ray reads these as it is imported. The first keeps it to loopback on Linux too.
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.setenv("RAY_TMPDIR", folder)
        patch.setenv("PYTHONPATH", str(Path(rulebound.__file__).parents[1]))
        import ray.cluster_utils
        from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

        from rulebound.ray import simulate

        # Even with the dashboard and statistics off, this process would ask cloud metadata addresses where it is.
        patch.setattr("ray._private.node.Node.start_api_server", lambda *_, **__: None)
        cluster = ray.cluster_utils.Cluster(enable_token_auth=False)
        try:
            for _ in range(2):
                cluster.add_node(node_ip_address="127.0.0.1", include_dashboard=False, no_monitor=True)
            ray.init(address=cluster.address, _node_ip_address="127.0.0.1", log_to_driver=False)
            # With a worker ready on each node, neither can finish a match while the other is starting.
            for node in cluster.list_all_nodes():
                simulate(games=1, scheduling_strategy=NodeAffinitySchedulingStrategy(node.node_id, soft=False))
            yield cluster
        finally:
            ray.shutdown()
            cluster.shutdown()


def busy_workers(cluster):
    """For each of our nodes, its workers that are in a shard."""
    import psutil  # Ray brings it.

    def is_in_shard(worker):
        try:
            return "rulebound.simulate" in " ".join(worker.cmdline())
        except psutil.Error:
            return False

    raylets = [psutil.Process(node.all_processes["raylet"][0].process.pid) for node in cluster.list_all_nodes()]
    return [[worker.pid for worker in raylet.children() if is_in_shard(worker)] for raylet in raylets]


def simulate_and_kill_a_worker(cluster, **arguments):
    import rulebound.ray

    with ThreadPoolExecutor() as threads:
        run = threads.submit(rulebound.ray.simulate, **arguments)
        while not all(busy := busy_workers(cluster)):
            assert not run.done(), f"the two nodes were never busy together: {run.result()}"
            time.sleep(0.01)
        os.kill(busy[-1][0], signal.SIGKILL)
        return run.result()


MATCH = {"games": 3000, "bots": "random", "seed": 5, "first": 10}


def test_a_killed_worker_leaves_the_report_as_one_process_gives_it(cluster):
    assert simulate_and_kill_a_worker(cluster, shards=7, **MATCH) == rulebound.simulate(**MATCH)


def test_without_rays_retries_the_same_kill_is_fatal(cluster):
    import ray

    with pytest.raises(ray.exceptions.WorkerCrashedError):
        simulate_and_kill_a_worker(cluster, **{**MATCH, "games": 10**6}, shards=2, max_retries=0)


def test_a_set_up_travels_and_bad_arguments_do_not(cluster):
    import rulebound.ray

    setup = rulebound.Setup("dune", rules="basic", factions=["fremen", "guild"])
    assert rulebound.ray.simulate(setup, 3) == rulebound.simulate(setup, 3)
    with pytest.raises(ValueError, match=r"^there is no bot"):
        rulebound.ray.simulate(bots="deep-blue")
