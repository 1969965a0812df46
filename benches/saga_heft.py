"""Times SAGA's HEFT on a problem file of equal, fully connected machines."""

import json
import sys
import time
from itertools import combinations
from pathlib import Path

from saga import Network, TaskGraph
from saga.schedulers.heft import HeftScheduler


def main(path: str) -> None:
    problem = json.loads(Path(path).read_text())
    machines = problem["machines"]
    network = Network.create(
        [(name, 1.0) for name in machines], [(a, b, 1.0) for a, b in combinations(machines, 2)]
    )
    graph = TaskGraph.create(
        [(task["name"], float(task["time"])) for task in problem["tasks"]],
        [(edge["from"], edge["to"], float(edge["data"])) for edge in problem["edges"]],
    )
    began = time.perf_counter()
    schedule = HeftScheduler().schedule(network, graph)
    print(json.dumps({"seconds": time.perf_counter() - began, "makespan": schedule.makespan}))


if __name__ == "__main__":
    main(sys.argv[1])
