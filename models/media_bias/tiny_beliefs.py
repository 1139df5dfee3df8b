"""Keep beliefs that are too small for a float, where the signals may yet bring them back.

Under one unchanging coin, a bin that falls below 10⁻³⁰⁰ is gone for good, and cutting it off is
harmless. If the outlet changes, it is not. Each belief is then kept as a fraction and an exponent,
and the steps are taken on copies that `scales` has lifted into range.
"""

import itertools
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from models.media_bias.scales import LEEWAYS, Scales
from rules.learning import SMALLEST_BELIEF

TINY = 2.0**-500
COMEBACK = 500  # a fall and then a rise of the log-likelihood, between any two bins


class TinyBeliefs:
    def __init__(self, model: Any) -> None:
        given = model.parameters
        self._origin = given, model.seed
        self._outlets: Any = None
        switches = given.intervention == "rival_outlet" and given.at_step > 0 and given.budget > 0
        self.are_kept = switches or _drift(model)
        # Each belief is fraction × 2^exponent. What the agents show is that, or 0 if it is tiny.
        self._fractions = self._exponents = self._shown = np.empty(0)
        self._pools: tuple[int, np.ndarray] | None = None

    @contextmanager
    def kept(self, model: Any, stop: int) -> Iterator[int]:
        """Scale the beliefs, for the steps up to the one that this yields."""
        self._notice_new_outlets(model)
        if not self.are_kept:
            yield stop
            return
        fractions, exponents = self._exact(model.values_of("belief"))
        scales = Scales(exponents, fractions > 0, self._pools_of(model))
        if not scales.fits:
            raise ValueError(
                f"by step {model.steps:,}, groups that opponents or one-way links keep apart hold "
                "some bias at too many scales of smallness to keep them all, and with signals that "
                "change, any could come back. Try fewer steps, agents or opponents"
            )
        model.fill("belief", np.ldexp(fractions, exponents + scales.lifts))
        try:
            # Peers can halve or double a belief in a step, besides what the signal does.
            yield min(stop, model.steps + max(1, int(scales.leeway / (_fastest_change(model) + 1))))
        finally:
            self._fractions, exponents = np.frexp(model.values_of("belief"))
            lifts = scales.lifts_of(exponents)
            self._exponents = exponents - lifts
            self._shown = np.ldexp(self._fractions, self._exponents)
            self._shown[self._shown < SMALLEST_BELIEF] = 0
            model.fill("belief", self._shown)
        has_surged = scales.have_surged((lifts == 0) & (self._fractions > 0))
        if has_surged and model._driver.runs_only(model.shipped_code):
            raise ValueError(
                f"by step {model.steps:,}, a signal had ruled out every bias that a learner gave "
                "any real chance. Give no prior belief to the two ends of the range"
            )

    def _exact(self, beliefs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        fractions, exponents = np.frexp(beliefs)
        if not self._shown.size:
            return fractions, exponents.astype(np.int64)
        is_as_left = (beliefs == self._shown).all(axis=1, keepdims=True)
        fractions = np.where(is_as_left, self._fractions, fractions)
        return fractions, np.where(is_as_left, self._exponents, exponents)

    def _pools_of(self, model: Any) -> np.ndarray:
        """A number for each agent and bin, which connected agents share."""
        links = model.link_table
        if self._pools is None or self._pools[0] != links.edits:
            firsts = links.components().astype(np.int64) * model.n_bins
            self._pools = links.edits, np.add.outer(firsts, np.arange(model.n_bins))
        return self._pools[1]

    def _notice_new_outlets(self, model: Any) -> None:
        """A change that was not foreseen: recover what has been cut off, by replaying the run."""
        if self.are_kept:
            return
        audience = model.values_of("follows_rival")
        main = model.true_bias if model.signals is None else None
        outlets = main, model.rival_bias if audience.any() else None, audience.tobytes()
        if self._outlets not in (None, outlets):
            if model.steps * _fastest_change(model) > LEEWAYS[0]:
                self._recover(model)
            self.are_kept = True
        self._outlets = outlets

    def _recover(self, model: Any) -> None:
        parameters, seed = self._origin
        options = {"agent_class": model.agent_class, "compiled": model._driver.compiled}
        twin = type(model).from_parameters(parameters, rng=seed, collect_every=0, **options)
        replayed = twin._tiny_beliefs
        replayed.are_kept = True
        if twin.last_step < model.steps:
            twin.max_steps = model.steps
        twin.run(model.steps)
        beliefs = model.values_of("belief")
        if np.allclose(twin.beliefs, beliefs, rtol=0, atol=1e-12):
            is_tiny = beliefs < TINY
            fractions, exponents = np.frexp(beliefs)
            self._fractions = np.where(is_tiny, replayed._fractions, fractions)
            self._exponents = np.where(is_tiny, replayed._exponents, exponents)
            self._shown = beliefs
        else:
            _require_no_loss(model, (replayed._fractions > 0) & (twin.beliefs == 0))


def _require_no_loss(model: Any, was_cut_off: np.ndarray) -> None:
    """Raise if some agent has lost its outlet's bias, and has no ally to bring it back."""
    is_held = model.values_of("belief") > 0
    listeners, others, values = model.link_table.as_they_stand()
    allies = slice(None) if values is None else values > 0
    np.logical_or.at(is_held, listeners[allies], is_held[others[allies]])
    is_lost = was_cut_off & ~is_held & ~model.values_of("is_partisan")[:, None]
    audience = model.values_of("follows_rival")
    for bias, agents in (model.true_bias, ~audience), (model.rival_bias, audience):
        if is_lost[agents, np.argmin(abs(model.theta - bias))].any():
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
