"""Keep beliefs that are too small for a float, where the signals may yet bring them back.

Under one unchanging coin, a bin that falls below 10⁻³⁰⁰ is gone for good, and cutting it off is
harmless. If the outlet changes, it is not. But the step treats each bin in proportion, and a tiny
one adds nothing to any sum. So a bin can be scaled up for a while by a power of two, shared by all
the agents who are connected, and the same step then gives the exact answer.
"""

import itertools
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from rules.learning import SMALLEST_BELIEF

# In powers of two. A scaled bin starts a stretch at LEVEL, and moves by at most LEEWAY in it.
LEVEL, LEEWAY = -500, 400
SURGE = 2.0 ** (LEVEL + LEEWAY + 16)  # past this, something other than evidence has raised it
COMEBACK = 500  # a fall and then a rise of the log-likelihood, between any two bins
_OF_ZERO = -(2**62)  # as its exponent


class TinyBeliefs:
    def __init__(self, model: Any) -> None:
        given = model.parameters
        self._origin = given, model.seed
        self._outlets: Any = None
        switches = given.intervention == "rival_outlet" and given.at_step > 0 and given.budget > 0
        self.are_kept = switches or _drift(model)
        # Each belief is fraction × 2^exponent. What the agents show is that, or 0 if it is tiny.
        self._fractions = self._exponents = self._shown = np.empty(0)
        self._groups: tuple[int, np.ndarray] | None = None

    @contextmanager
    def kept(self, model: Any, stop: int) -> Iterator[int]:
        """Scale the beliefs, for the steps up to the one that this yields."""
        self._notice_new_outlets(model)
        if not self.are_kept:
            yield stop
            return
        fractions, exponents = self._exact(model.values_of("belief"))
        lifts = self._lifts(model, np.where(fractions > 0, exponents, _OF_ZERO))
        model.fill("belief", np.ldexp(fractions, exponents + lifts))
        try:
            yield min(stop, model.steps + max(1, int(LEEWAY / _fastest_change(model))))
        finally:
            scaled = model.values_of("belief")
            has_surged = (lifts > 0) & (scaled > SURGE)
            self._fractions, exponents = np.frexp(scaled)
            self._exponents = exponents - np.where(has_surged, 0, lifts)
            self._shown = np.ldexp(self._fractions, self._exponents)
            self._shown[self._shown < SMALLEST_BELIEF] = 0
            model.fill("belief", self._shown)
        if has_surged.any() and model._driver.runs_only(model.shipped_code):
            raise ValueError(
                f"by step {model.steps:,}, a signal had ruled out every bias that a learner gave "
                "more than 10⁻¹⁵⁰. Give no prior belief to the two ends of the range"
            )

    def _exact(self, beliefs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        fractions, exponents = np.frexp(beliefs)
        if not self._shown.size:
            return fractions, exponents.astype(np.int64)
        is_as_left = (beliefs == self._shown).all(axis=1, keepdims=True)
        fractions = np.where(is_as_left, self._fractions, fractions)
        return fractions, np.where(is_as_left, self._exponents, exponents)

    def _lifts(self, model: Any, exponents: np.ndarray) -> np.ndarray:
        """For each agent and bin, what takes the greatest among connected agents up to LEVEL."""
        links = model.link_table
        if self._groups is None or self._groups[0] != links.edits:
            self._groups = links.edits, links.components()
        groups = self._groups[1]
        order = np.argsort(groups, kind="stable")
        firsts = np.searchsorted(groups[order], range(groups.max() + 1))
        tops = np.maximum.reduceat(exponents[order], firsts)
        return np.where(tops > _OF_ZERO, np.maximum(LEVEL - tops, 0), 0)[groups]

    def _notice_new_outlets(self, model: Any) -> None:
        """A change that was not foreseen: recover what has been cut off, by replaying the run."""
        if self.are_kept:
            return
        audience = model.values_of("follows_rival")
        biases = [model.true_bias] if model.signals is None else []
        if audience.any():
            biases.append(model.rival_bias)
        outlets = biases, audience.tobytes()
        if self._outlets not in (None, outlets):
            if model.steps * _fastest_change(model) > LEEWAY:
                self._recover(model, biases)
            self.are_kept = True
        self._outlets = outlets

    def _recover(self, model: Any, biases: list[float]) -> None:
        parameters, seed = self._origin
        twin = type(model).from_parameters(
            parameters, rng=seed, agent_class=model.agent_class, collect_every=0
        )
        replayed = twin._tiny_beliefs
        replayed.are_kept = True
        if twin.last_step < model.steps:
            twin.max_steps = model.steps
        twin.run(model.steps)
        beliefs = model.values_of("belief")
        if np.allclose(twin.beliefs, beliefs, rtol=0, atol=1e-12):
            is_tiny = beliefs < 2.0**LEVEL
            fractions, exponents = np.frexp(beliefs)
            self._fractions = np.where(is_tiny, replayed._fractions, fractions)
            self._exponents = np.where(is_tiny, replayed._exponents, exponents)
            self._shown = beliefs
            return
        is_lost = replayed._fractions.any(axis=0) & ~beliefs.any(axis=0)
        for bias in biases:
            if is_lost[np.argmin(abs(model.theta - bias))]:
                raise ValueError(
                    f"belief in a bias of {bias:g} was cut off below 10⁻³⁰⁰ before the outlet "
                    "changed, and this run was edited, so it cannot be replayed to recover it. "
                    "Give the change as signals, or as an intervention with at_step"
                )


def _fastest_change(model: Any) -> float:
    """The most powers of two by which one signal can move one bin against another."""
    table = model.likelihoods
    return max(math.log2(table.max() / table[table > 0].min()), 1e-9)


def _drift(model: Any) -> bool:
    """Whether recorded signals ever turn far against some bias, and then as far back."""
    signals = model.parameters.given_signals
    if signals is None or len(signals) * _fastest_change(model) < COMEBACK:
        return False
    table = model.likelihoods[:, (model.likelihoods[np.unique(signals)] > 0).all(axis=0)]
    if table.shape[1] > 21:  # some bins speak for the rest
        table = table[:, np.linspace(0, table.shape[1] - 1, 21).astype(int)]
    blocks = np.arange(0, len(signals), 16)
    counts = {signal: np.add.reduceat(signals == signal, blocks) for signal in np.unique(signals)}
    evidence: Any = sum(
        np.outer(np.log(table[signal]), np.cumsum([0, *count])) for signal, count in counts.items()
    )
    for one, other in itertools.permutations(evidence, 2):
        lead = one - other
        fall = np.maximum.accumulate(lead) - lead
        rise = np.maximum.accumulate(lead[::-1])[::-1] - lead
        if np.minimum(fall, rise).max() > COMEBACK:
            return True
    return False
