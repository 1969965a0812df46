"""Butt's hosts in SimPy, unbalanced or under the random policy: FILE POLICY TASKS."""

import json
import math
import random
import statistics
import sys
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import simpy

PERIOD = 200
BIAS = 2

Task = tuple[float, float]
Process = Iterator[simpy.Event]


class Model:
    def __init__(self, path: str, policy: str, tasks: int) -> None:
        problem = json.loads(Path(path).read_text(encoding="utf-8"))
        self.hosts = problem["hosts"]
        self.costs = problem.get("costs")
        self.env = simpy.Environment()
        self.random = random.Random(1)
        self.queues: list[deque[Task]] = [deque() for _ in self.hosts]
        self.wakers: list[simpy.Event | None] = [None for _ in self.hosts]
        self.tasks = self.to_come = tasks
        self.responses: list[float] = []
        self.imbalances: list[float] = []
        self.done = self.env.event()
        for host in range(len(self.hosts)):
            self.env.process(self.arrive(host))
            self.env.process(self.serve(host))
        self.env.process(self.sample())
        if policy == "random":
            self.env.process(self.balance())

    def join(self, host: int, task: Task) -> None:
        self.queues[host].append(task)
        if waker := self.wakers[host]:
            self.wakers[host] = None
            waker.succeed()

    def arrive(self, host: int) -> Process:
        gap, service = self.hosts[host]["interarrival"], self.hosts[host]["service"]
        while True:
            yield self.env.timeout(self.random.expovariate(1 / gap))
            if self.to_come == 0:
                return
            self.to_come -= 1
            self.join(host, (self.env.now, self.random.expovariate(1 / service)))

    def serve(self, host: int) -> Process:
        queue = self.queues[host]
        while True:
            while not queue:
                self.wakers[host] = waker = self.env.event()
                yield waker
            since, size = queue.popleft()
            yield self.env.timeout(size)
            self.responses.append(self.env.now - since)
            if len(self.responses) == self.tasks:
                self.done.succeed()

    def sample(self) -> Process:
        count = len(self.hosts)
        while self.to_come:
            yield self.env.timeout(50 if count < 16 else 30)
            loads = [len(q) * host["service"] for q, host in zip(self.queues, self.hosts)]
            mean = sum(loads) / count
            squares = sum((load - mean) ** 2 for load in loads)
            self.imbalances.append(math.sqrt(2 * squares / (count - 1)))

    def balance(self) -> Process:
        while True:
            yield self.env.timeout(PERIOD)
            lengths = [len(queue) for queue in self.queues]
            limit = math.ceil(sum(lengths) / len(lengths)) + BIAS
            for host, length in enumerate(lengths):
                if length > limit:
                    drawn = self.random.randrange(len(lengths) - 1)
                    for _ in range(length - limit):
                        self.env.process(self.send(self.queues[host].pop(), host, drawn + (drawn >= host)))

    def send(self, task: Task, source: int, target: int) -> Process:
        half = self.costs[source][target] / 2 if self.costs else 0
        yield self.env.timeout(half)
        self.join(target, (task[0] - half, task[1]))


def timed() -> tuple[float, float]:
    model = Model(sys.argv[1], sys.argv[2], int(sys.argv[3]))
    start = time.perf_counter()
    model.env.run(model.done)
    return time.perf_counter() - start, statistics.fmean(model.responses)


seconds, response = sorted(timed() for _ in range(3))[1]
print(json.dumps({"seconds": seconds, "mean_response": response}))
