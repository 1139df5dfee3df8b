"""The echo-chamber model."""

import math
from typing import Any

import numpy as np

from agents import BSCMUser
from agents.user import BRIEFING
from engine.entries import compiled_alone
from engine.streams import pick, truncated_normals, uniforms
from models.base import OpinionModel
from models.echo_chamber.inputs import EchoChamberInputs
from models.network_parameters import size_parameter
from models.outcomes import intervenes, outcome
from models.parameters import parameter
from networks.network import Network
from rules.credibility import SOURCE_CREDIBILITY

QUIET_STEPS_TO_END = 2
TRAIT_DEVIATION = 0.2  # of expertise and trustworthiness


def _per_user(meaning: str, **details: Any) -> Any:
    also = "an array in node order or a table by node"
    return parameter(None, meaning, also=also, takes_file=True, at_setup=True, rare=True, **details)


class EchoChamberModel(OpinionModel):
    """One message spreads through users who each judge it by their neighbours and decide once.

    Fränken and Pilditch (2021), JASSS 24(3) 1.
    """

    agent_class = stock_agent = BSCMUser
    parameters_class = EchoChamberInputs
    without = ("max_steps",)
    recorded = ("support", "reject", "undecided", "like_minded", "like_minded_decided")
    rows_of_long_run = 1024

    network = "nearest"
    n_agents = size_parameter(1000, "Number of users; the source is one more node")
    expertise_strength = parameter(
        0.4, "How much a credible speaker can sway a listener", symbol="τ", low=0, high=0.5
    )
    p_declare = parameter(
        1.0,
        "Chance that a user who has decided speaks",
        symbol="P(Declaration)",
        low=0,
        high=1,
        on_change="_share_p_declare",
    )
    credibility = parameter(
        "weighted",
        "How a speaker is judged: by the neighbours who agree, weighted or counted, or at random "
        "(the asocial control)",
        choices=("weighted", "count", "random"),
    )
    direction = parameter(
        "message",
        "What a credible message pushes towards; 'prior' is the paper's text, not its program",
        choices=("message", "prior"),
        rare=True,
    )
    declaration = parameter(
        "every_step",
        "How often a user draws whether to speak; 'once' is the paper's text, not its program",
        choices=("every_step", "once"),
        rare=True,
    )
    decision = parameter(
        "threshold",
        "Take the likelier side, or take each side with its probability",
        choices=("threshold", "matching"),
        rare=True,
    )
    prior_shape = parameter(
        "normal",
        "Distribution of the users' priors",
        choices=("normal", "uniform"),
        only={"priors": None},
        at_setup=True,
        rare=True,
    )
    prior_sd = parameter(
        0.2,
        "Deviation of normal priors about 0.5",
        symbol="σ",
        low=0,
        high=10,
        only={"prior_shape": "normal", "priors": None},
        at_setup=True,
        rare=True,
    )
    source = parameter(
        None,
        "The node that starts the cascade; if left out, the centre, or else one at random",
        also="a node's label",
        at_setup=True,
        rare=True,
    )
    priors = _per_user(
        "Each user's prior. A table's expertise and trust columns are used too", symbol="P(h)"
    )
    expertise = _per_user("Each user's expertise", only={"credibility": "weighted"})
    trustworthiness = _per_user("Each user's trustworthiness", only={"credibility": "weighted"})
    stories = parameter(
        1,
        "Cascades in a row, each starting from the last one's posteriors",
        low=1,
        high=10**6,
        on_change="_follow_stories",
    )
    unfollow = parameter(
        0.0,
        "Chance that a user swaps an opposed neighbour for a like-minded one, between stories",
        low=0,
        high=1,
    )

    story: int  # the one under way, from 1

    def build_network(self) -> Network:
        options = {"centred": True} if self.parameters.centred else {}
        return self.parameters.build_network(self.stream("network"), **options)

    def prepare(self) -> None:
        size, place = len(self.agents), self.parameters.source_number
        source = self.agents[pick(self.stream("source"), 0, size) if place is None else place]
        vars(self).update(source=source, story=1, _story_start=0, _quiet_steps=0)
        vars(self).update(_most_deciding=0, _edits_seen=0)
        self.fill("prior", self._starting("priors", self.prior_sd, self.prior_shape))
        self.fill("expertise", self._starting("expertise", TRAIT_DEVIATION))
        self.fill("trustworthiness", self._starting("trustworthiness", TRAIT_DEVIATION))
        self.fill("p_declare", np.full(size, self.p_declare))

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

    # Outcomes. Shares are of all nodes, the source included, unless they say otherwise.

    @outcome("Like-minded neighbours", kind="share")
    def like_minded(self) -> float:
        shares = 0.0
        for user in self.agents:
            if user.belief and user.neighbors:
                shares += sum(other.belief == user.belief for other in user.neighbors) / len(
                    user.neighbors
                )
        return shares / len(self.agents)

    @outcome("Users who support", kind="share")
    def support(self) -> float:
        return self._share_believing(1)

    @outcome("Undecided users", kind="share")
    def undecided(self) -> float:
        return self._share_believing(0)

    @outcome("Duration (steps)", kind="number")
    def duration(self) -> int:
        return self.steps

    @outcome("Users who reject", kind="share")
    def reject(self) -> float:
        return self._share_believing(-1)

    @outcome("Like-minded neighbours, among the decided", kind="share")
    def like_minded_decided(self) -> float:
        shares, counted = 0.0, 0
        for user in self.agents:
            alike = decided = 0
            for other in user.neighbors:
                alike += other.belief == user.belief
                decided += other.belief != 0
            if user.belief and decided:
                shares, counted = shares + alike / decided, counted + 1
        return shares / counted if counted else math.nan

    @outcome("Most users deciding in one step", kind="share")
    def peak_rate(self) -> float:
        """Of the users."""
        return self._most_deciding / self.n_agents

    @outcome("Polarisation", kind="share")
    def polarisation(self) -> float:
        """The users' mean |2 P(h) − 1|, by the latest posterior or else the prior."""
        certainty = 0.0
        for user in self.agents:
            if not user.is_source:
                certainty += abs(
                    2 * (user.prior if math.isnan(user.posterior) else user.posterior) - 1
                )
        return certainty / self.n_agents

    def exported_values(self) -> dict[str, np.ndarray]:
        traits = {name: self.values_of(name) for name in ("prior", "expertise", "trustworthiness")}
        is_source = np.arange(len(self.agents)) == self.source.index
        return super().exported_values() | traits | {"is_source": is_source}

    def _count_decided(self) -> int:
        return sum(user.belief != 0 for user in self.agents)

    def _share_believing(self, side: int) -> float:
        return sum(user.belief == side for user in self.agents) / len(self.agents)

    def _starting(self, name: str, deviation: float, shape: str = "normal") -> np.ndarray:
        if name in self.parameters.given_values:
            return self.parameters.given_values[name]
        key, size = self.stream(name), len(self.agents)
        if shape == "uniform":
            return uniforms(key, size, 0.0, 1.0)
        return truncated_normals(key, size, 0.5, deviation, 0.0, 1.0)

    def _share_p_declare(self, *_change: Any) -> None:
        self.fill("p_declare", np.where(self.values_of("is_muted"), 0.0, self.p_declare))

    def _follow_stories(self, *_change: Any) -> None:
        self.parameters.require(
            self.stories >= self.story,
            "stories",
            f"is behind the run, which is at story {self.story}",
        )
        self.running = self._quiet_steps < QUIET_STEPS_TO_END or self.story < self.stories
