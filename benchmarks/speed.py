"""Each headline job beside the ordinary way of doing it."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import geometric_mean, mean
from typing import Any

import networkx as nx
import numpy as np

from benchmarks.baselines import cascade, election, learners, plain_mesa
from benchmarks.timing import Row, compare, seconds, swept
from experiments import sweep
from models import EchoChamberModel, ElectionModel, MediaBiasModel

OPPONENT_SHARES = (0.01, 0.1, 0.3, 0.5, 0.7, 0.9)
PAPERS_TIES = range(5, 501, 5)


def main() -> None:
    compare("The papers' models", media_bias(), whole_runs(), stepping(), two_workers())


def numpy_step(steps: int, **values: Any) -> float:
    """NumPy's time for a step with eras, on the same network and priors as ours."""
    model = MediaBiasModel(rng=1, collect_every=0, **values)
    signs = nx.to_scipy_sparse_array(model.grid.G, weight="sign", dtype=float)
    if signs.shape[0] <= 100:
        signs = signs.toarray()  # which is quicker at that size
    heads = np.random.default_rng(1).random(steps) < model.true_bias
    likelihoods = [model.likelihood(int(signal)) for signal in heads]
    priors = model.beliefs
    history = partial(learners.history, signs, priors, likelihoods)
    return seconds(lambda: learners.stable_eras(priors, history())) / steps


def run_step(steps: int, seeds: int, **values: Any) -> float:
    """Our time for a step through `run()`, with the set-up and the default data collection."""

    def run(seed: int) -> None:
        MediaBiasModel(rng=seed, max_steps=steps, **values).run()

    return mean(seconds(partial(run, seed), repeats=2) for seed in range(seeds)) / steps


def media_bias() -> Iterator[Row]:
    ours = geometric_mean(run_step(10**6, 2, opponent_share=share) for share in OPPONENT_SHARES)
    yield "A step of 100 learners, `run()` of 10⁶", ours, "NumPy", numpy_step(5000)
    ours = swept("media-bias", {"network": "type_a"}, 200) / 1e5
    theirs = numpy_step(5000, network="type_a")
    yield "A step of `type_a`, swept runs of 10⁵", ours, "NumPy", theirs
    ours, theirs = run_step(10**4, 1, n_agents=10_000), numpy_step(100, n_agents=10_000)
    yield "A step of 10,000 learners, `run()` of 10⁴", ours, "NumPy", theirs


def whole_runs() -> Iterator[Row]:
    for credibility in "count", "weighted":
        grid = {"ties": PAPERS_TIES, "credibility": credibility}
        ours = swept("echo-chamber", grid, 10)
        plain = partial(cascade.whole_run, credibility=credibility)
        theirs = sum(seconds(partial(plain, ties, ties=ties), 1) for ties in PAPERS_TIES)
        work = f"A swept cascade, 5 to 500 ties, `{credibility}`"
        yield work, ours, "dense NumPy", theirs / len(PAPERS_TIES)
    ours = swept("election", {}, 10_000)
    theirs = seconds(lambda: [election.whole_run(seed) for seed in range(20)]) / 20
    yield "A swept neural election", ours, "plain Python", theirs


def one_step(make: Callable[..., Any], steps: int) -> float:
    def take(model: Any) -> None:
        for _ in range(steps):
            model.step()

    return mean(seconds(partial(take, make(rng=seed)), 1) for seed in range(10)) / steps


def stepping() -> Iterator[Row]:
    cases: Any = (
        ("media-bias", MediaBiasModel, plain_mesa.MediaBias, 100),
        ("echo-chamber", EchoChamberModel, plain_mesa.EchoChamber, 12),
        ("election", ElectionModel, plain_mesa.Election, 10),
    )
    for name, model, plain, steps in cases:
        work = f"`step()` with data collection, {name}"
        yield work, one_step(model, steps), "plain Mesa", one_step(plain, steps)


def two_workers() -> Iterator[Row]:
    elections = partial(sweep, "election", seed=1, progress=False)
    elections(runs=2000, workers=2)  # starts them
    one, two = (
        seconds(partial(elections, runs=50_000, workers=count), 2, time.perf_counter)
        for count in (1, 2)
    )
    yield "50,000 elections on two workers, by the clock", two, "one worker", one
