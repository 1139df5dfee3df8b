"""An election as arrays."""

from typing import Any

import numpy as np

from engine.streams import fill_permutation, generator, uniforms
from models.election.electorate import rankings_from
from models.election.parameters import ElectionParameters
from models.simulation import Simulation
from rules import election_loop, neural, voting
from rules.election_loop import Electorate, Setting

WORK_PER_CALL = 2**26  # well under a second


class ElectionSimulation(Simulation):
    parameters: ElectionParameters
    state: Electorate

    def __init__(self, parameters: ElectionParameters, seed: int) -> None:
        super().__init__(parameters, seed)
        self.network = parameters.build_network(self.stream("network"))
        self.links = self.network.adjacency
        rankings = self._rankings()
        is_neural = parameters.voters == "neural"
        spread = float(parameters.weight_range)
        n_weights = is_neural * self.network.size * neural.NEURONS * neural.INPUTS
        weights = uniforms(self.stream("weights"), n_weights, -spread, spread)
        self.state = Electorate(*election_loop.sincere_electorate(rankings, weights, self.links))
        if not is_neural:
            self.state.confidence[:] = parameters.fixed_confidence
        self.rankings_were_given = parameters.preferences is not None
        self.start()

    def start(self) -> None:
        """Choose the target and the ghost from the rankings, and publish the opening poll."""
        parameters = self.parameters
        ghost_rank = parameters.ghost_rank or parameters.n_candidates
        roles, order = parameters.named_roles, np.arange(parameters.n_candidates, dtype=np.int32)
        if self.rankings_were_given or max(roles) >= 0:  # or else their numbers are a lot already
            fill_permutation(self.stream("ties"), order)
        target, ghost = voting.cast_roles(self.state.rankings, order, ghost_rank, *roles)
        self.setting = Setting(
            order_key=self.stream("order"),
            control_key=self.stream("control"),
            tie_order=order,
            target=target,
            ghost=ghost,
            tamper=parameters.tamper,
            exact_floor=parameters.poll_floor == "maximum",
            control=election_loop.CONTROLS[parameters.control],
            learning_rate=float(parameters.learning_rate),
            repeats=parameters.repeats,
        )
        election_loop.publish_poll(self.state, self.links, self.setting)

    def advance(self, stop: int) -> None:
        work = self.state.seen.size * (1 + self.setting.repeats) + len(self.links.neighbors)
        stop = min(stop, self.steps + 1 + WORK_PER_CALL // work)
        election_loop.take_steps(self.state, self.links, self.setting, self.steps, stop)
        self.steps = stop

    def summary(self) -> dict[str, Any]:
        target, ghost = self.setting.target, self.setting.ghost
        winner, everyone, fans, unchanged = election_loop.result(self.state, self.setting)
        summary: dict[str, Any] = {
            "winner": winner,
            "target": target,
            "ghost": ghost,
            "target_won": winner == target,
            "ghost_won": winner == ghost,
            "mean_confidence": everyone,
            "ghost_fan_confidence": fans,
            "settled": unchanged and self.steps > 0,
        }
        if names := self.parameters.candidate_names:
            summary["winner_name"] = names[winner]
            summary["target_name"], summary["ghost_name"] = names[target], names[ghost]
        return summary

    def model_values(self) -> dict[str, Any]:
        leader = voting.leader(self.state.poll, self.setting.tie_order)
        values = {
            "true_count": self.state.true_count.copy(),
            "poll": self.state.poll.copy(),
            "leader": leader,
        }
        if names := self.parameters.candidate_names:
            values["leader_name"] = names[leader]
        return values

    def agent_values(self) -> dict[str, np.ndarray]:
        values = {"ballot": self.state.ballots.copy(), "confidence": self.state.confidence.copy()}
        if names := self.parameters.candidate_names:
            values["ballot_name"] = np.array(names, object)[self.state.ballots]
        return values

    def _rankings(self) -> np.ndarray:
        parameters, key, voters = self.parameters, self.stream("rankings"), self.network.size
        if parameters.given_rankings is not None:
            return parameters.given_rankings.copy()
        if parameters.ballots is None:
            return election_loop.random_rankings(key, voters, parameters.n_candidates)
        return rankings_from(parameters.ballots, voters, generator(key))
