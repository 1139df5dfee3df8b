"""The echo-chamber model."""

import math
from typing import Any

import numpy as np

from agents import BSCMUser
from agents.user import BRIEFING
from engine.entries import compiled_alone
from engine.streams import pick, truncated_normals, uniforms
from models.echo_chamber.inputs import EchoChamberInputs
from models.echo_chamber.outcomes import EchoChamberOutcomes
from models.echo_chamber.parameters import EchoChamberParameters
from models.outcomes import intervenes
from networks.network import Network
from rules.credibility import SOURCE_CREDIBILITY

QUIET_STEPS_TO_END = 2
TRAIT_DEVIATION = 0.2  # of expertise and trustworthiness


class EchoChamberModel(EchoChamberParameters, EchoChamberOutcomes):
    """One message spreads through users who each judge it by their neighbours and decide once.

    Fränken and Pilditch (2021), JASSS 24(3) 1.
    """

    agent_class = stock_agent = BSCMUser
    parameters_class = EchoChamberInputs
    without = ("max_steps",)
    recorded = ("support", "reject", "undecided", "like_minded", "like_minded_decided")
    rows_of_long_run = 1024

    story: int  # the one under way, from 1
    _story_start: int  # the step after which it began
    _quiet_steps: int  # in a row, in which nobody has decided
    _most_deciding: int  # in any one step
    _edits_seen: int  # of the links

    def build_network(self) -> Network:
        options = {"centred": True} if self.parameters.centred else {}
        return self.parameters.build_network(self.stream("network"), **options)

    def prepare(self) -> None:
        size, place = len(self.agents), self.parameters.source_number
        source = self.agents[pick(self.stream("source"), 0, size) if place is None else place]
        self._put(source=source, story=1, _story_start=0, _quiet_steps=0)
        self._put(_most_deciding=0, _edits_seen=0)
        self.fill("prior", self._starting("priors", self.prior_sd, self.prior_shape))
        self.fill("expertise", self._starting("expertise", TRAIT_DEVIATION))
        self.fill("trustworthiness", self._starting("trustworthiness", TRAIT_DEVIATION))
        self.fill("p_declare", np.full(size, self.p_declare))

    def _starting(self, name: str, deviation: float, shape: str = "normal") -> np.ndarray:
        if name in self.parameters.given_values:
            return self.parameters.given_values[name]
        key, size = self.stream(name), len(self.agents)
        if shape == "uniform":
            return uniforms(key, size, 0.0, 1.0)
        return truncated_normals(key, size, 0.5, deviation, 0.0, 1.0)

    def step(self) -> None:
        users, decided_before = self.agents, self._count_decided()
        users.select(lambda user: (user.message != 0) & (user.belief == 0)).do("decide")

        is_first_step = self.steps == self._story_start + 1
        users.set("is_speaking", False)
        if is_first_step:
            self.source.is_speaking = True
        else:
            users.select(lambda user: (user.belief != 0) & (not user.is_muted)).do("speak")
        self._listeners().do("hear")
        users.select(lambda user: not user.is_source).do("step")

        deciders = self._count_decided() - decided_before
        self._most_deciding = max(self._most_deciding, deciders)
        self._quiet_steps = 0 if deciders > 0 or is_first_step else self._quiet_steps + 1
        if self._quiet_steps >= QUIET_STEPS_TO_END:
            self.running = False

    def advance(self, stop: int) -> None:
        if self._quiet_steps >= QUIET_STEPS_TO_END:
            self._begin_story()
        super().advance(stop)
        if self._quiet_steps >= QUIET_STEPS_TO_END and self.story < self.stories:
            self.running = True

    def _listeners(self) -> Any:
        """The undecided users who have a speaking neighbour."""
        users, links = self.agents, self.link_table
        if links.edits != self._edits_seen:
            self._edits_seen = links.edits
            users.set("has_told_neighbors", False)
        if links.directed:  # a user's neighbours are then not those who listen to it
            users.set("may_be_told", True)
        for user in users.select(lambda user: user.is_speaking & (not user.has_told_neighbors)):
            user.has_told_neighbors = True
            for other in user.neighbors:
                other.may_be_told = True
        self.source.may_be_told = False
        nearby = users.select(lambda user: user.may_be_told & (user.belief == 0))
        return nearby.select(lambda user: any(other.is_speaking for other in user.neighbors))

    def _count_decided(self) -> int:
        return sum(user.belief != 0 for user in self.agents)

    @compiled_alone
    def _begin_story(self) -> None:
        """Some users change a tie. Then each posterior becomes a prior, and all are undecided."""
        sides = np.bincount(np.array(self.agents.get("belief")) + 1, minlength=3)
        for user in self.agents.shuffle():
            if user.belief and self.random.random() < self.unfollow:
                self._swap_neighbor(user, sides[user.belief + 1])
        for user in self.agents:
            if not math.isnan(user.posterior):
                user.prior = user.posterior
            user.belief = user.message = 0
            user.posterior, user.speaker = math.nan, None
            user.perceived_expertise = user.perceived_trust = SOURCE_CREDIBILITY
            user.has_told_neighbors = user.may_be_told = False
        self.story, self._story_start, self._quiet_steps = self.story + 1, self.steps, 0

    def _swap_neighbor(self, user: BSCMUser, on_its_side: int) -> None:
        opposed = [other for other in user.neighbors if other.belief == -user.belief]
        linked = sum(other.belief == user.belief for other in user.neighbors)
        if opposed and linked < on_its_side - 1:
            user.unlink(self.random.choice(opposed))
            other = user
            while other.belief != user.belief or other is user or user.is_linked(other):
                other = self.random.choice(self.agents)
            user.link(other)

    # Interventions, which are our additions

    @intervenes("No longer takes agreement for credibility")
    def inoculate(self, user: BSCMUser) -> None:
        user.is_inoculated = True
        if not user.belief:
            user.perceived_expertise = user.perceived_trust = SOURCE_CREDIBILITY

    @intervenes("Never speaks")
    def mute(self, user: BSCMUser) -> None:
        user.is_muted, user.p_declare = True, 0.0

    @intervenes("Gains a tie to a random user")
    def bridge(self, user: BSCMUser) -> None:
        linked = sum(not other.is_source for other in user.neighbors)
        if linked < self.n_agents - (not user.is_source):
            other = user
            while other is user or other.is_source or user.is_linked(other):
                other = self.random.choice(self.agents)
            user.link(other)

    @intervenes("Hears the source directly")
    def brief(self, user: BSCMUser) -> None:
        if not user.belief:
            user.hear_source(user.chance_for(BRIEFING, self.steps))

    def open_to_intervention(self) -> np.ndarray:
        return np.delete(super().open_to_intervention(), self.source.index)

    # What follows an assignment to a parameter

    def _share_p_declare(self, *_change: Any) -> None:
        self.fill("p_declare", np.where(self.values_of("is_muted"), 0.0, self.p_declare))

    def _follow_stories(self, *_change: Any) -> None:
        problem = f"is behind the run, which is at story {self.story}"
        self.parameters.require(self.stories >= self.story, "stories", problem)
        self.running = self._quiet_steps < QUIET_STEPS_TO_END or self.story < self.stories
