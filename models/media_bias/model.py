"""The media-bias model."""

from contextlib import ExitStack
from functools import lru_cache
from typing import Any

import numpy as np

from agents import BayesianLearner
from engine.streams import generator, uniform
from models.media_bias import priors, shortcuts
from models.media_bias.era_log import EraLog
from models.media_bias.inputs import MediaBiasInputs
from models.media_bias.outcomes import MediaBiasOutcomes
from models.media_bias.parameters import MediaBiasParameters
from models.media_bias.tiny_beliefs import TinyBeliefs
from models.outcomes import intervenes
from networks.network import Network
from rules import learning


class MediaBiasModel(MediaBiasParameters, MediaBiasOutcomes):
    """Learners infer a coin's bias from its tosses, under pressure from allies and opponents.

    Low and Melatos (2022), Physica A 604, 127829.
    """

    agent_class = stock_agent = BayesianLearner
    parameters_class = MediaBiasInputs
    recorded = ()
    drawn = "mean"
    tables = ("behavior", "dwell_times")
    rows_of_long_run = 1024
    shipped_code = shortcuts.SHIPPED

    bins: np.ndarray  # the number of the bin that each entry of a belief stands for
    likelihoods: np.ndarray  # signals × bins
    true_bin: int  # the one nearest the true bias

    def build_network(self) -> Network:
        network = super().build_network()
        if network.signs is not None:
            return network
        # With one seed, a larger share keeps the opponents of a smaller one and adds more.
        ranks = generator(self.stream("signs")).permutation(network.n_links)
        return network.with_signs(np.where(ranks < round(self.opponent_share * len(ranks)), -1, 1))

    def prepare(self) -> None:
        given, size = self.parameters, len(self.agents)
        if given.given_priors is None:
            rng = generator(self.stream("priors"))
            beliefs = priors.drawn(rng, size, given.theta, self.signal_type)
        else:
            beliefs = given.given_priors.copy()
        partisans = list(given.partisan_bins)
        beliefs[partisans] = np.equal.outer(list(given.partisan_bins.values()), range(self.n_bins))
        for attribute in "belief", "era_anchor", "era_lowest":
            self.fill(attribute, beliefs)
        self.fill("is_partisan", np.bincount(partisans, minlength=size))
        self._put(bins=np.arange(self.n_bins), _theta=given.theta, _signals=given.given_signals)
        self._tune_in()
        self._put(_eras=EraLog(self), _tiny_beliefs=TinyBeliefs(self))

    def step(self) -> None:
        if self.steps == 1:
            self.agents.do("open_era", 0)
        unlocked = self.agents.select(lambda agent: not agent.is_locked)
        learners = self.agents.select(lambda agent: not (agent.is_locked or agent.is_partisan))
        learners.do("read_outlet", self.signal)
        learners.do_together("confer")
        learners.do("step")
        unlocked.do("follow_era")

    def advance(self, stop: int) -> None:
        """Steps are taken in stretches, so that what is around them can be looked at again."""
        self._tune_in()
        with ExitStack() as around:
            end = around.enter_context(self._tiny_beliefs.kept(self, stop))
            end = around.enter_context(self._eras.with_room(self, end))
            if not self._tiny_beliefs.are_kept:
                end = around.enter_context(shortcuts.packed(self, end))
            if end is None:
                self.steps = stop  # nothing can change any more
            else:
                super().advance(end)

    @property
    def signal(self) -> int | None:
        """The latest step's signal."""
        if not self.steps:
            return None
        if self._signals is not None:
            return int(self._signals[self.steps - 1])
        draw = uniform(self.stream("signals"), self.steps - 1)
        return int(learning.draw_signal(self._thresholds, draw))

    @property
    def rival_signal(self) -> int:
        """The same, from the rival outlet, whose whole audience shares it."""
        draw = uniform(self.stream("rival"), self.steps - 1)
        return int(learning.draw_signal(self._rival_thresholds, draw))

    def likelihood(self, signal: int) -> np.ndarray:
        """P(signal|θ) for each bin."""
        return self.likelihoods[signal].copy()

    def log_era(self, agent: int, start: int, length: int) -> None:
        self._era_rows[self._eras_logged] = agent, start, length
        self._eras_logged += 1

    @property
    def theta(self) -> np.ndarray:
        """The bias that each bin stands for."""
        return self._theta.copy()

    @property
    def beliefs(self) -> np.ndarray:
        """A read-only copy, agents × bins. To change one, assign to `agent.belief`."""
        beliefs = self.values_of("belief")
        beliefs.flags.writeable = False
        return beliefs

    # Interventions, which are our additions

    @intervenes("Becomes sure of one bias, for good")
    def partisan(self, agent: BayesianLearner) -> None:
        is_its_bin = abs(self._theta - self.partisan_bias) < priors.BIN_TOLERANCE
        if not is_its_bin.any():
            raise ValueError(f"no bin stands for partisan_bias={self.partisan_bias}")
        agent.belief, agent.is_partisan = is_its_bin, True

    @intervenes("Turns to a rival outlet")
    def rival_outlet(self, agent: BayesianLearner) -> None:
        agent.follows_rival = True

    @intervenes("Drops its hostile links")
    def ignore_opponents(self, agent: BayesianLearner) -> None:
        for opponent in agent.opponents:
            agent.unlink(opponent)
        if self.link_table.directed:
            for other in self.agents:
                if other.is_linked(agent) and agent in other.opponents:
                    other.unlink(agent)

    # What follows an assignment to a parameter

    def _tune_in(self, *_change: Any) -> None:
        """Work out the outlets' tables, which follow from the parameters and from Eq. 2 or 12."""
        theta, biases = tuple(self._theta.tolist()), (self.true_bias, self.rival_bias)
        self._put(**_outlets(learning.likelihoods, theta, self.signal_type, biases))

    def _follow_tolerance(self, *_change: Any) -> None:
        self.fill("era_limit", self.values_of("era_anchor").max(axis=1) * self.tolerance)


@lru_cache(maxsize=64)
def _outlets(
    likelihoods: Any, theta: tuple[float, ...], signal_type: str, biases: tuple[float, float]
) -> dict[str, Any]:
    """`likelihoods` is an argument so that a patched one is not answered from the cache."""
    table = np.ascontiguousarray(likelihoods(np.array(theta), signal_type), float)
    true, rival = np.cumsum(likelihoods(np.array(biases), signal_type)[:-1], axis=0).T
    arrays = {"likelihoods": table, "_thresholds": true.copy(), "_rival_thresholds": rival.copy()}
    for array in arrays.values():
        array.flags.writeable = False  # runs share them
    return arrays | {"true_bin": int(np.argmin(abs(np.array(theta) - biases[0])))}
