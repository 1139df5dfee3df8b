"""Prints a peer's processor time for one update, without set-up. It runs in the peer's Python."""

import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

Steps = Callable[[int], Any]


def graph_tool(rule: str, noise: float, links: np.ndarray, size: int) -> Steps:
    import graph_tool
    from graph_tool.dynamics import MajorityVoterState, VoterState

    graph_tool.openmp_set_num_threads(1)
    graph = graph_tool.Graph(links, directed=False)
    state = {"voter": VoterState, "majority": MajorityVoterState}[rule](graph, r=noise)
    return lambda steps: state.iterate_async(niter=steps * size)


def sponet(_rule: str, noise: float, links: np.ndarray, _size: int) -> Steps:
    from sponet import CNVM, CNVMParameters

    # Its time is continuous, and at these rates each agent acts once in a unit of it.
    model = CNVM(CNVMParameters(2, network=_graph(links), r_imit=1 - noise, r_noise=noise))
    return lambda steps: model.simulate(steps, t_eval=2)


def ndlib(rule: str, _noise: float, links: np.ndarray, _size: int) -> Steps:
    from ndlib.models import ModelConfig, opinions

    model = {"deffuant": opinions.AlgorithmicBiasModel, "hegselmann-krause": opinions.HKModel}[
        rule
    ](_graph(links))
    settings = ModelConfig.Configuration()
    settings.add_model_parameter("epsilon", 0.2)
    if rule == "deffuant":
        settings.add_model_parameter("gamma", 0)
    model.set_initial_status(settings)
    return lambda steps: [model.iteration(node_status=False) for _ in range(steps)]


def _graph(links: np.ndarray) -> Any:
    import networkx as nx

    graph = nx.empty_graph(links.max() + 1)
    graph.add_edges_from(links.tolist())
    return graph


if __name__ == "__main__":
    peer, rule, noise, path, steps = sys.argv[1:]
    links = np.load(path)
    size = int(links.max()) + 1
    prepare = {"graph-tool": graph_tool, "sponet": sponet, "ndlib": ndlib}[peer]
    take = prepare(rule, float(noise), links, size)
    take(1)
    timings = []
    for _ in range(3):
        began = time.process_time()
        take(int(steps))
        timings.append(time.process_time() - began)
    print(min(timings) / (int(steps) * size))
