"""The media-bias model."""

from contextlib import ExitStack
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from agents import BayesianLearner
from engine.streams import generator, uniform
from models.base import OpinionModel, length_parameter
from models.media_bias import priors, shortcuts
from models.media_bias.era_log import EraLog
from models.media_bias.inputs import MediaBiasInputs
from models.media_bias.tiny_beliefs import TinyBeliefs
from models.network_parameters import size_parameter
from models.outcomes import intervenes, outcome
from models.parameters import parameter
from networks.network import Network
from rules import eras, learning


def _data(default: Any, meaning: str, also: str, **details: Any) -> Any:
    return parameter(
        default, meaning, also=also, takes_file=True, at_setup=True, rare=True, **details
    )


def _bias(default: float, meaning: str, **details: Any) -> Any:
    return parameter(default, meaning, low=-1, high=1, on_change="_tune_in", **details)


class MediaBiasModel(OpinionModel):
    """Learners infer a coin's bias from its tosses, under pressure from allies and opponents.

    Low and Melatos (2022), Physica A 604, 127829.
    """

    agent_class = stock_agent = BayesianLearner
    parameters_class = MediaBiasInputs
    recorded = ()
    tables = ("behavior", "dwell_times")
    rows_of_long_run = 1024
    shipped_code = shortcuts.SHIPPED

    n_agents = size_parameter(100, "Number of learners")
    opponent_share = parameter(
        0.3,
        "Share of links that join opponents, not allies",
        symbol="q",
        low=0,
        high=1,
        at_setup=True,
    )
    true_bias = _bias(
        0.6,
        "The outlet's real bias: a coin's chance of heads. For the die it starts at 0.1, and for "
        "recorded signals at the bias that fits them best",
        symbol="θ₀",
    )
    learning_rate = parameter(
        0.25, "How far peers move a belief in a step", symbol="μ", low=0, high=0.5, above_low=True
    )
    signal_type = parameter(
        "coin",
        "A coin's bias runs from 0 to 1, and a die's from -1 to 1",
        choices=("coin", "die"),
        at_setup=True,
        rare=True,
    )
    n_bins = parameter(
        21,
        "Values of the bias that a belief is spread over",
        low=2,
        high=10_001,
        at_setup=True,
        rare=True,
    )
    priors = _data(
        "drawn",
        "Starting beliefs: random Gaussians, or those of the paper's Figure 2",
        "an agents × bins array or a table by node",
        choices=("drawn", "figure"),
    )
    signals = _data(
        None,
        "Recorded signals to use instead of random ones, which also set the run's length",
        "a sequence or a file of 0s and 1s (1 to 6 for the die)",
    )
    partisans = _data(
        None,
        "Agents who are sure of one bias and never update",
        'a mapping from node to bias, such as {"3": 0.4}, or a table of them',
    )
    tolerance = parameter(
        0.01,
        "Relative change in belief that ends an era",
        symbol="δ",
        low=0,
        high=1,
        above_low=True,
        rare=True,
        on_change="_follow_tolerance",
    )
    min_dwell = parameter(
        100, "Steps in the shortest stable era", low=1, high=10**9, rare=True, on_change="_tune_in"
    )
    min_eras = parameter(
        50, "Stable eras that make an agent intermittent", low=1, high=10**9, rare=True
    )
    max_steps = length_parameter(100_000, "Steps in the run", symbol="T")
    partisan_bias = _bias(
        0.3, "The bias that new partisans are sure of", for_intervention="partisan"
    )
    rival_bias = _bias(0.3, "The rival outlet's real bias", for_intervention="rival_outlet")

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
            beliefs = priors.drawn(
                generator(self.stream("priors")), size, given.theta, self.signal_type
            )
        else:
            beliefs = given.given_priors.copy()
        partisans = list(given.partisan_bins)
        beliefs[partisans] = np.equal.outer(list(given.partisan_bins.values()), range(self.n_bins))
        for attribute in "belief", "era_anchor", "era_lowest":
            self.fill(attribute, beliefs)
        self.fill("is_partisan", np.bincount(partisans, minlength=size))
        vars(self).update(_era_rows=np.empty((0, 3), int), _eras_logged=0)
        vars(self).update(
            bins=np.arange(self.n_bins), _theta=given.theta, _signals=given.given_signals
        )
        self._tune_in()
        vars(self).update(_eras=EraLog(), _tiny_beliefs=TinyBeliefs(self))

    def step(self) -> None:
        if self.steps == 1:
            self.agents.do("open_era", 0)
        unlocked = self.agents.select(lambda agent: not agent.is_locked)
        learners = unlocked.select(lambda agent: not agent.is_partisan)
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
        return int(
            learning.draw_signal(self._thresholds, uniform(self.stream("signals"), self.steps - 1))
        )

    @property
    def rival_signal(self) -> int:
        """The same, from the rival outlet, whose whole audience shares it."""
        return int(
            learning.draw_signal(
                self._rival_thresholds, uniform(self.stream("rival"), self.steps - 1)
            )
        )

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

    # Outcomes

    @outcome("Agents who favour the true bias", kind="share")
    def share_correct(self) -> float:
        peaks = self.beliefs.argmax(axis=1)
        return np.count_nonzero(peaks == self.true_bin) / len(peaks)

    @outcome("Intermittent agents", kind="number")
    def n_intermittent(self) -> int:
        return self._count_labelled("intermittent")

    @outcome("Stable agents", kind="number")
    def n_stable(self) -> int:
        return self._count_labelled("stable")

    @outcome("Turbulent agents", kind="number")
    def n_turbulent(self) -> int:
        return self._count_labelled("turbulent")

    @outcome("Runs with an intermittent agent", kind="rate")
    def any_intermittent(self) -> bool:
        return self.n_intermittent() > 0

    @outcome("Mean belief about the bias", kind="number")
    def mean_belief(self) -> float:
        return self._moments()[0].mean()

    @outcome("Mean distance from the true bias", kind="number")
    def mean_error(self) -> float:
        """Of the mean beliefs of all but the partisans."""
        errors = abs(self._moments()[0] - self.true_bias)[~self.values_of("is_partisan")]
        return errors.mean() if len(errors) else np.nan

    @outcome("Most stable eras of any agent", kind="number")
    def most_eras(self) -> int:
        return self.era_counts().max()

    @outcome("Type A agents", kind="number")
    def n_type_a(self) -> int:
        return self._count_typed("A")

    @outcome("Type B agents", kind="number")
    def n_type_b(self) -> int:
        return self._count_typed("B")

    @outcome("Type C agents", kind="number")
    def n_type_c(self) -> int:
        return self._count_typed("C")

    @outcome("Intermittent agents of no type", kind="number")
    def n_type_other(self) -> int:
        return self._count_typed("other")

    def era_counts(self) -> np.ndarray:
        """Each agent's completed stable eras."""
        return self.values_of("era_votes").sum(axis=1)

    def labels(self) -> np.ndarray:
        """Each agent's behaviour so far: intermittent, stable or turbulent."""
        return np.array(eras.LABELS)[self._labels()]

    def behavior(self) -> pd.DataFrame:
        """A row per agent: its `label`, its `type` if intermittent, its count of stable `eras`,
        and its `learning_time` if stable."""
        nodes, labels = pd.Series(self.node_labels), self.labels()
        types = np.array(eras.TYPES)[eras.agent_types(self.values_of("era_votes"))]
        return pd.DataFrame(
            {
                "agent": nodes,
                "label": labels,
                "type": pd.Series(types).where(labels == "intermittent"),
                "eras": self.era_counts(),
                "learning_time": np.where(labels == "stable", self.values_of("era_start"), np.nan),
                "node": nodes,
            }
        )

    def stable_eras(self) -> np.ndarray:
        """A row of (agent's place, anchor step, length) for each stable era, as they broke."""
        return self._eras.rows()

    def dwell_times(self) -> pd.DataFrame:
        """A row per completed era: the `agent`, its `kind`, its `start` and its `length`."""
        return self._eras.dwell_times(self.node_labels)

    def model_values(self) -> dict[str, Any]:
        means, deviations = self._moments()
        values = {"mean_belief": float(means.mean()), "mean_deviation": float(deviations.mean())}
        return values | {"share_correct": self.share_correct()} | super().model_values()

    def agent_values(self) -> dict[str, np.ndarray]:
        values, (means, deviations) = super().agent_values(), self._moments()
        return {"belief": values["belief"], "mean": means, "deviation": deviations} | values

    def exported_values(self) -> dict[str, np.ndarray]:
        return super().exported_values() | {"behavior": self.labels(), "eras": self.era_counts()}

    def _moments(self) -> tuple[np.ndarray, np.ndarray]:
        return learning.moments(self.values_of("belief"), self._theta)

    def _labels(self) -> np.ndarray:
        open_lengths = self.steps - self.values_of("era_start")
        return eras.labels(self.era_counts(), open_lengths, self.min_eras, self.min_dwell)

    def _count_labelled(self, label: str) -> int:
        return np.count_nonzero(self._labels() == eras.LABELS.index(label))

    def _count_typed(self, name: str) -> int:
        votes = self.values_of("era_votes")[self.era_counts() >= self.min_eras]
        return (
            np.count_nonzero(eras.agent_types(votes) == eras.TYPES.index(name)) if len(votes) else 0
        )

    def _tune_in(self, *_change: Any) -> None:
        """Work out the outlets' tables, which follow from the parameters and from Eq. 2 or 12."""
        theta = tuple(self._theta.tolist())
        vars(self).update(
            _outlets(learning.likelihoods, theta, self.signal_type, self.true_bias, self.rival_bias)
        )

    def _follow_tolerance(self, _values: Any, earlier: Any) -> None:
        self.fill("era_limit", self.values_of("era_anchor").max(axis=1) * self.tolerance)


@lru_cache(maxsize=64)
def _outlets(
    likelihoods: Any,
    theta: tuple[float, ...],
    signal_type: str,
    true_bias: float,
    rival_bias: float,
) -> dict[str, Any]:
    table = np.ascontiguousarray(likelihoods(np.array(theta), signal_type), float)
    true, rival = np.cumsum(
        likelihoods(np.array([true_bias, rival_bias]), signal_type)[:-1], axis=0
    ).T
    arrays = {"likelihoods": table, "_thresholds": true.copy(), "_rival_thresholds": rival.copy()}
    for array in arrays.values():
        array.flags.writeable = False  # runs share them
    return arrays | {"true_bin": int(np.argmin(abs(np.array(theta) - true_bias)))}
