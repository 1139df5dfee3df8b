"""The social-media user of the echo-chamber model."""

import math
from typing import Self

from agents.base import NodeAgent, probability
from engine.declarations import State
from engine.streams import substream, uniform
from rules import credibility
from rules.credibility import SOURCE_CREDIBILITY

# What each of a user's random numbers in a step is for.
DECISION, SPEECH, SPEAKER, EXPERTISE, TRUST, BRIEFING = range(6)


def _side(user: "BSCMUser", side: int) -> int:
    if side not in (1, -1, 0):
        raise ValueError("it must be +1 (support), -1 (reject) or 0 (neither)")
    if side and user.is_source:
        raise ValueError("the source neither believes nor hears anything")
    return side


def _probability_once_decided(user: "BSCMUser", value: float) -> float:
    return value if math.isnan(value) and not user.belief else probability(user, value)


class BSCMUser(NodeAgent):
    """Weighs one message by the Bayesian source credibility model, and decides for good.

    `belief` and `message` are +1 to support, −1 to reject, and 0 for none yet.
    """

    belief = State(0, _side, small=True)
    prior = State(0.5, probability)
    posterior = State(math.nan, _probability_once_decided)
    expertise = State(0.5, probability)
    trustworthiness = State(0.5, probability)
    p_declare = State(1.0, probability)

    message = State(0, _side, small=True)
    speaker = State(None)  # the neighbour whose message it took
    perceived_expertise = State(SOURCE_CREDIBILITY, probability)
    perceived_trust = State(SOURCE_CREDIBILITY, probability)

    is_speaking = State(False)  # in this step
    is_muted = State(False)
    is_inoculated = State(False)
    # These two spare the model a search for listeners among all the undecided.
    has_told_neighbors = State(False)
    may_be_told = State(False)

    recorded = ("belief", "posterior")

    def decide(self) -> None:
        """Update the prior on the message and take a side. Called while undecided with one."""
        if self.belief or not self.message:
            return
        model = self.model
        sign = credibility.direction(self.message, self.prior, model.direction == "prior")
        if_true = credibility.likelihood(
            sign, model.expertise_strength, self.perceived_expertise, self.perceived_trust
        )
        self.posterior = credibility.posterior(self.prior, if_true)
        chance = self.chance_for(DECISION, model.steps)
        self.belief = credibility.declare(self.posterior, model.decision == "matching", chance)

    def speak(self) -> None:
        """Settle whether to speak in this step. Called once decided, unless muted."""
        step = 0 if self.model.declaration == "once" else self.model.steps
        self.is_speaking = self.p_declare == 1 or self.chance_for(SPEECH, step) < self.p_declare

    def hear(self) -> None:
        """Take one speaking neighbour's message and judge it. Called while undecided, if any."""
        speaker, step = self._pick_speaker(), self.model.steps
        if self.belief or speaker is None:
            return
        if speaker.is_source:
            self.hear_source(self.chance_for(SPEECH, step))
            return
        self.speaker, self.message = speaker, speaker.belief
        if self.is_inoculated:
            expertise = trust = SOURCE_CREDIBILITY
        elif self.model.credibility == "random":
            expertise, trust = self.chance_for(EXPERTISE, step), self.chance_for(TRUST, step)
        else:
            expertise, trust = self._judge_by_neighbors()
        self.perceived_expertise, self.perceived_trust = expertise, trust

    def hear_source(self, chance: float) -> None:
        """The source's message is a fair coin, and there is no record to judge it by."""
        self.speaker, self.message = self.model.source, 1 if chance < 0.5 else -1
        self.perceived_expertise = self.perceived_trust = SOURCE_CREDIBILITY

    def chance_for(self, purpose: int, step: int) -> float:
        """A uniform number that is this user's for that purpose and step, whoever else draws."""
        return uniform(substream(self.model.stream("steps"), 8 * step + purpose), self.index)

    @property
    def is_source(self) -> bool:
        return self is self.model.source

    def _pick_speaker(self) -> Self | None:
        """One of the speaking neighbours, each as likely as its link is heavy."""
        voices: float = 0
        for link in self.links:
            voices += link.weight * link.other.is_speaking
        mark, so_far = self.chance_for(SPEAKER, self.model.steps) * voices, 0 * voices
        for link in self.links:
            so_far += link.weight * link.other.is_speaking
            if so_far > mark:
                return link.other
        return None

    def _judge_by_neighbors(self) -> tuple[float, float]:
        """P(e) and P(t), from the decided neighbours who are for the message and against it."""
        is_weighted, message = self.model.credibility == "weighted", self.message
        expertise_for = expertise_against = trust_for = trust_against = 0.0
        for link in self.links:
            other = link.other
            expertise = other.expertise if is_weighted else 1.0
            trust = other.trustworthiness if is_weighted else 1.0
            # Multiplying by a truth value is far quicker than a branch that cannot be guessed.
            agrees = (other.belief == message) * link.weight
            opposes = (other.belief == -message) * link.weight
            expertise_for += agrees * expertise
            expertise_against += opposes * expertise
            trust_for += agrees * trust
            trust_against += opposes * trust
        return (
            credibility.perceived(expertise_for, expertise_for + expertise_against),
            credibility.perceived(trust_for, trust_for + trust_against),
        )
