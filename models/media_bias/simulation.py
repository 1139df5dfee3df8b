"""A media-bias run as arrays."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from engine.streams import generator
from models.media_bias import priors
from models.media_bias.parameters import MediaBiasParameters
from models.simulation import Simulation
from networks import Network
from rules import eras, learner_loop, learning
from rules.learner_packing import pack, pack_everything
from rules.learner_shortcuts import shortcuts_are_exact
from rules.learner_state import Learners, Peers, Setting, draw_signals, moments, new_learners

if TYPE_CHECKING:
    import pandas as pd

WORK_PER_CALL = 2**26  # well under a second


class MediaBiasSimulation(Simulation):
    parameters: MediaBiasParameters
    state: Learners

    def __init__(self, parameters: MediaBiasParameters, seed: int) -> None:
        super().__init__(parameters, seed)
        self.network = self._signed(parameters.build_network(self.stream("network")))
        self.theta = theta = parameters.theta
        self.state = new_learners(self._starting_beliefs())
        starts, neighbors = self.network.adjacency
        weights = learning.peer_weights(parameters.learning_rate, np.diff(starts))
        weights[list(parameters.partisan_bins)] = 0
        signs = np.asarray(self.network.signs, float)
        self.peers = Peers(starts.astype(np.uint32), neighbors.view(np.uint32), signs, weights)
        self.setting = Setting(
            theta,
            learning.likelihoods(theta, parameters.signal_type),
            float(parameters.true_bias),
            float(parameters.tolerance),
            parameters.min_dwell,
        )
        self.true_bin = eras.nearest_bin(theta, self.setting.true_bias)
        self._signal_key = self.stream("signals")
        self._stable_eras: list[np.ndarray] = []

    def signals(self, after: int, count: int) -> np.ndarray:
        """The signals of the `count` steps after step `after`."""
        given = self.parameters.given_signals
        if given is not None:
            return given[after : after + count]
        return draw_signals(self._signal_key, self._chances, after, count)

    def advance(self, stop: int) -> None:
        if self.steps == 0:
            self.open_first_eras()
        # Bins die fastest at first, so that is when it pays to stop and pack them again.
        work = (len(self.peers.neighbors) + 8 * self.network.size) * (1 + len(self.theta) // 25)
        count = min(stop - self.steps, max(self.steps // 2, 256), 1 + WORK_PER_CALL // work)
        state, peers, setting = self.state, self.peers, self.setting
        if shortcuts_are_exact():
            packed = pack(state, peers, setting, count)
        else:
            packed = pack_everything(state, setting)
        if not len(packed.free):
            self.steps = stop  # the run is frozen
            return
        signals = self.signals(self.steps, count)
        self.steps = learner_loop.take_steps(state, packed, peers, setting, self.steps, signals)
        self._keep_logged_eras()

    def open_first_eras(self) -> None:
        learner_loop.open_first_eras(self.state, self.setting)

    def track_eras(self, step: int) -> None:
        learner_loop.track_eras(self.state, self.setting, step)
        self._keep_logged_eras()

    def summary(self) -> dict[str, Any]:
        labels = self.labels()
        types = eras.agent_types(self.state.votes[labels == "intermittent"]).tolist()
        values = self.model_values()
        return {
            "share_correct": values["share_correct"],
            "n_intermittent": len(types),
            "n_stable": int(np.count_nonzero(labels == "stable")),
            "n_turbulent": int(np.count_nonzero(labels == "turbulent")),
            "any_intermittent": bool(types),
            "mean_belief": values["mean_belief"],
            "most_eras": int(self.state.votes.sum(axis=1).max()),
            **{f"n_type_{name.lower()}": types.count(name) for name in eras.TYPES},
        }

    def model_values(self) -> dict[str, Any]:
        means, deviations, peaks = moments(self.state.beliefs, self.theta)
        size = self.network.size
        return {
            "mean_belief": float(means.sum()) / size,
            "mean_deviation": float(deviations.sum()) / size,
            "share_correct": int(np.count_nonzero(peaks == self.true_bin)) / size,
        }

    def agent_values(self) -> dict[str, np.ndarray]:
        means, deviations, _ = moments(self.state.beliefs, self.theta)
        return {"belief": self.state.beliefs.copy(), "mean": means, "deviation": deviations}

    def labels(self) -> np.ndarray:
        """Each agent's behaviour so far: intermittent, stable or turbulent."""
        parameters, state = self.parameters, self.state
        open_lengths = self.steps - state.anchor_steps
        completed = state.votes.sum(axis=1)
        return eras.labels(completed, open_lengths, parameters.min_eras, parameters.min_dwell)

    def behavior(self) -> "pd.DataFrame":
        import pandas as pd

        labels, votes = self.labels(), self.state.votes
        return pd.DataFrame(
            {
                "agent": pd.Series(self.network.labels),
                "label": labels,
                "type": pd.Series(eras.agent_types(votes)).where(labels == "intermittent"),
                "eras": votes.sum(axis=1),
                "learning_time": np.where(labels == "stable", self.state.anchor_steps, np.nan),
            }
        )

    def stable_eras(self) -> np.ndarray:
        """A row of (agent's place, anchor step, length) for each stable era, as they broke."""
        self._stable_eras = [np.concatenate([self.state.era_log[:0], *self._stable_eras])]
        return self._stable_eras[0]

    def dwell_times(self) -> "pd.DataFrame":
        import pandas as pd

        log = self.stable_eras().astype(np.int64)
        agents, starts, lengths = log[np.argsort(log[:, 0], kind="stable")].T
        # Each stable era may be followed by a turbulent one, up to the agent's next stable era.
        breaks = starts + lengths + 1
        gaps = np.where(np.roll(agents, -1) == agents, np.roll(starts, -1) - breaks, 0)
        lengths = np.column_stack((lengths, gaps)).ravel()
        real = lengths > 0
        return pd.DataFrame(
            {
                "agent": pd.Index(self.network.labels).take(np.repeat(agents, 2)[real]),
                "kind": pd.Index(["stable", "turbulent"]).take(np.flatnonzero(real) % 2),
                "start": np.column_stack((starts, breaks)).ravel()[real],
                "length": lengths[real],
            }
        )

    @cached_property
    def _chances(self) -> np.ndarray:
        true_bias = np.array([self.setting.true_bias])
        return learning.likelihoods(true_bias, self.parameters.signal_type).ravel()

    def _keep_logged_eras(self) -> None:
        if self.state.logged[0]:
            self._stable_eras.append(self.state.era_log[: self.state.logged[0]].copy())
            self.state.logged[0] = 0

    def _signed(self, network: Network) -> Network:
        if network.signs is not None:
            return network
        links = network.n_links
        # With one seed, a larger share keeps the opponents of a smaller one and adds more.
        ranks = generator(self.stream("signs")).permutation(links)
        opponents = round(self.parameters.opponent_share * links)
        return network.with_signs(np.where(ranks < opponents, -1, 1))

    def _starting_beliefs(self) -> np.ndarray:
        parameters = self.parameters
        if parameters.given_priors is None:
            rng = generator(self.stream("priors"))
            beliefs = priors.drawn(rng, self.network.size, self.theta, parameters.signal_type)
        else:
            beliefs = parameters.given_priors.copy()
        for agent, sure_of in parameters.partisan_bins.items():
            beliefs[agent] = np.arange(len(self.theta)) == sure_of
        return beliefs
