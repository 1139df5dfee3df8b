"""A cascade as arrays."""

from typing import Any

import numpy as np

from engine.streams import pick, truncated_normals, uniforms
from models.echo_chamber.parameters import EchoChamberParameters
from models.simulation import Simulation
from networks.bits import empty_set
from rules import cascade_loop
from rules.cascade_loop import Crowd, Setting, Users
from rules.credibility import SOURCE_CREDIBILITY

TRAIT_DEVIATION = 0.2  # of expertise and trustworthiness


class EchoChamberSimulation(Simulation):
    parameters: EchoChamberParameters
    state: Users

    def __init__(self, parameters: EchoChamberParameters, seed: int) -> None:
        super().__init__(parameters, seed)
        options = {"centred": True} if parameters.centred else {}
        self.network = parameters.build_network(self.stream("network"), **options)
        self.rows = self.network.bit_rows
        size, source = self.network.size, parameters.source_number
        self.setting = Setting(
            key=self.stream("steps"),
            source=pick(self.stream("source"), 0, size) if source is None else source,
            strength=float(parameters.expertise_strength),
            p_declare=float(parameters.p_declare),
            credibility=cascade_loop.CREDIBILITY[parameters.credibility],
            follows_prior=parameters.direction == "prior",
            declares_once=parameters.declaration == "once",
            matching=parameters.decision == "matching",
        )
        self.state = Users(
            beliefs=np.zeros(size, np.int8),
            priors=self._starting("priors", parameters.prior_sd, parameters.prior_shape),
            posteriors=np.full(size, np.nan),
            expertise=self._starting("expertise", TRAIT_DEVIATION),
            trustworthiness=self._starting("trustworthiness", TRAIT_DEVIATION),
            messages=np.zeros(size, np.int8),
            speakers=np.full(size, -1, np.int32),
            perceived_expertise=np.full(size, SOURCE_CREDIBILITY),
            perceived_trust=np.full(size, SOURCE_CREDIBILITY),
        )
        self._crowd = Crowd(*(empty_set(size) for _ in Crowd._fields))
        self.crowd_is_stale = True
        self.most_deciding = 0
        self._quiet_steps = 0

    @property
    def crowd(self) -> Crowd:
        if self.crowd_is_stale:
            cascade_loop.survey(self.state, self._crowd, self.setting.source)
            self.crowd_is_stale = False
        return self._crowd

    @property
    def last_step(self) -> None:
        return None

    @property
    def finished(self) -> bool:
        return self._quiet_steps >= cascade_loop.QUIET_STEPS_TO_END

    def advance(self, stop: int) -> None:
        step = self.steps + 1
        deciders = cascade_loop.take_step(step, self.state, self.crowd, self.rows, self.setting)
        self.count_deciders(step, deciders)
        self.steps = step

    def listen(self, user: int, step: int) -> tuple[int, int, float, float]:
        """What a user hears, from the crowd as it stood when this step's speakers spoke."""
        return cascade_loop.listen(user, step, self.state, self._crowd, self.rows, self.setting)

    def count_deciders(self, step: int, deciders: int) -> None:
        self.most_deciding = max(self.most_deciding, deciders)
        self._quiet_steps = 0 if deciders or step == 1 else self._quiet_steps + 1

    def summary(self) -> dict[str, Any]:
        peak_rate = self.most_deciding / (self.network.size - 1)
        return self.model_values() | {"peak_rate": peak_rate, "duration": self.steps}

    def model_values(self) -> dict[str, Any]:
        size = self.network.size
        supporters, rejecters, like_minded, among_decided = cascade_loop.census(
            self.state.beliefs, self.crowd, self.rows
        )
        return {
            "support": supporters / size,
            "reject": rejecters / size,
            "undecided": (size - supporters - rejecters) / size,
            "like_minded": like_minded,
            "like_minded_decided": among_decided,
        }

    def agent_values(self) -> dict[str, np.ndarray]:
        return {"belief": self.state.beliefs.copy(), "posterior": self.state.posteriors.copy()}

    def _starting(self, name: str, deviation: float, shape: str = "normal") -> np.ndarray:
        if name in self.parameters.given_values:
            return self.parameters.given_values[name].copy()
        key, size = self.stream(name), self.network.size
        if shape == "uniform":
            return uniforms(key, size, 0.0, 1.0)
        return truncated_normals(key, size, 0.5, float(deviation), 0.0, 1.0)
