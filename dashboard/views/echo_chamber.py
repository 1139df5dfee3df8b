"""The echo-chamber model on the page."""

import math
from typing import Any, ClassVar

import numpy as np

from dashboard import charts
from dashboard.charts import Chart
from dashboard.colours import BLUE, GREEN, GREY, INK, ORANGE, WHITE
from dashboard.legends import STAR, Key, Legend
from dashboard.views.base import Plot, View
from dashboard.views.parts import Explanation, Paint
from dashboard.wording import percent, short_of
from rules import credibility

SIDES = {1: "support", -1: "reject"}
SOURCE_SHADE = 3  # after those of the beliefs −1, 0 and +1
OUTCOME_TITLES = {
    "like_minded_decided": "Like-minded neighbours, among the decided",
    "like_minded": "Like-minded neighbours, among all",
    "undecided": "Undecided, counting the source",
}


class EchoChamberView(View):
    question = "Can one story create echo chambers?"
    introduction = (
        "A story spreads from the star. Each user hears it once, judges the speaker by how many "
        "neighbours agree, updates by Bayes's rule and takes a side for good. Nobody is biased "
        "and nobody unfriends anyone, yet like-minded camps can form."
    )
    source = "Fränken and Pilditch (2021)"
    noun = "User"
    frames_per_second = 5
    comparisons = ("credibility:random", "credibility:weighted")
    explorations = ("ties:5:500:15",)
    starting_columns: ClassVar = {"priors": ("prior",)}
    _before_fork: tuple[Any, ...] = ()

    @classmethod
    def outcome_titles(cls, parameters: Any) -> dict[str, str]:
        return OUTCOME_TITLES

    def follow(self, model: Any) -> None:
        """Those who heard the story before a fork did so under the earlier settings."""
        if model is not self.model:
            had_heard, had_decided = (self.of_all(name) != 0 for name in ("message", "belief"))
            self._before_fork = self.model.story, self.parameters, had_heard, had_decided
        super().follow(model)

    def own_legend(self) -> Legend:
        keys = [Key("Supports", BLUE), Key("Rejects", ORANGE), Key("Undecided", WHITE)]
        return Legend([ORANGE, WHITE, BLUE, INK], [*keys, Key("Source", INK, STAR)])

    def own_paint(self) -> Paint:
        is_source = np.arange(self.network.size) == self._source
        return Paint(np.where(is_source, SOURCE_SHADE, self.of_all("belief") + 1), STAR * is_source)

    def sample(self) -> dict[str, Any]:
        """With the chance that two decided users agree, as shuffled beliefs would give it."""
        beliefs = self.of_all("belief")
        sides = [np.count_nonzero(beliefs == side) for side in SIDES]
        pairs = math.comb(sum(sides), 2)
        chance = sum(math.comb(side, 2) for side in sides) / pairs if pairs else math.nan
        return super().sample() | {"like_minded_by_chance": chance}

    def own_readout(self) -> dict[str, str]:
        undecided = np.count_nonzero(self.of_all("belief") == 0) - 1  # the source is no user
        return {
            OUTCOME_TITLES["like_minded_decided"]: percent(self.now["like_minded_decided"]),
            "By chance": percent(self.now["like_minded_by_chance"]),
            "Undecided users": f"{undecided:,}",
        }

    def own_plots(self) -> dict[str, Plot]:
        return {"Clustering": self._clustering, "Shares": self._shares}

    def reasons(self, agent: int) -> Explanation:
        user, title = self.model.agents[agent], self.name(agent)
        hearing, given = self._settings_when(agent)

        if agent == self._source:
            lines = ["The source tells each neighbour a random side, once, and holds no belief."]
            return Explanation(f"{title} (the source)", lines)
        message, prior = user.message, user.prior
        table = [["", "Probability"], ["Prior that the story is true", f"{prior:.3f}"]]
        if not message:
            return Explanation(f"{title} (undecided)", ["It has heard nothing yet."], table)

        expertise, trust = user.perceived_expertise, user.perceived_trust
        sign = credibility.direction(message, prior, given.direction == "prior")
        if_true = credibility.likelihood(sign, float(given.expertise_strength), expertise, trust)
        table += [
            ["The speaker seems expert", f"{expertise:.3f}"],
            ["The speaker seems trustworthy", f"{trust:.3f}"],
            ["This message, if the story is true", f"{if_true:.3f}"],
        ]
        speaker = user.speaker.index
        heard = ["hear_source" if speaker == self._source else "hear"]
        lines = [f"{self.name(speaker)} told it to {SIDES[message]} the story."]
        lines.append(self._judgement(user, hearing))
        if not (belief := user.belief):
            return Explanation(
                f"{title} (undecided)", [*lines, "It decides next step."], table, heard
            )
        posterior = user.posterior
        table.append(["Posterior that the story is true", short_of(0.5, posterior, 3)])
        if given.decision == "matching" or posterior == 0.5:
            lines.append(f"Drawing a side with its posterior's odds, it got “{SIDES[belief]}”.")
        else:
            side = "above" if belief > 0 else "below"
            lines.append(f"Its posterior is {side} one half, so it {SIDES[belief]}s the story.")
        lines += ["It is muted, so it tells nobody."] * user.is_muted
        return Explanation(f"{title} ({SIDES[belief]}s)", lines, table, [*heard, "decide"])

    @property
    def _source(self) -> int:
        return self.model.source.index

    def _settings_when(self, agent: int) -> tuple[Any, Any]:
        """The parameters under which a user heard, and those under which it decided."""
        story, earlier, *had_done = self._before_fork or (0, None)
        if story != self.model.story:
            return self.parameters, self.parameters
        hearing, deciding = (earlier if done[agent] else self.parameters for done in had_done)
        return hearing, deciding

    def _judgement(self, user: Any, given: Any) -> str:
        trust = user.perceived_trust
        if user.speaker.is_source:
            return "That is the source, which has no record to be judged by."
        if (
            user.is_inoculated
            and trust == user.perceived_expertise == credibility.SOURCE_CREDIBILITY
        ):
            return "It is inoculated, so its neighbours' agreement lends the speaker no credit."
        if given.credibility == "random":
            return "It judged the speaker at random."
        weighted = " (weighted by trustworthiness)" * (given.credibility == "weighted")
        doubt = " So it distrusts the speaker." if trust < 0.5 else ""
        agreed = short_of(50, 100 * trust, 0)
        return f"Of its neighbours who had decided, {agreed}% agreed{weighted}.{doubt}"

    def _clustering(self, _agent: int | None) -> Chart:
        """Among the decided, or the mere spread of the story would look like clustering."""
        history = self.history
        lines = [
            self.over_time(
                "Among the decided", 100 * history["like_minded_decided"], GREEN, width=3
            ),
            self.over_time(
                "By chance", 100 * history["like_minded_by_chance"], INK, width=1.5, dashed=True
            ),
            self.over_time(
                "Among all, as in the paper", 100 * history["like_minded"], GREY, width=1
            ),
        ]
        y = charts.percent_axis("Like-minded")
        return charts.chart("Neighbours who share a user's belief", self.time_axis(), y, lines)

    def _shares(self, _agent: int | None) -> Chart:
        size = self.network.size
        support, reject = (np.rint(size * self.history[side]) for side in SIDES.values())
        lines = [
            self.over_time("Support", support, BLUE),
            self.over_time("Reject", reject, ORANGE),
            self.over_time("Undecided", size - 1 - support - reject, GREY, dashed=True),
        ]
        y = charts.axis("Users", 0, size - 1, minInterval=1, splitNumber=4)
        return charts.chart("Who has taken which side", self.time_axis(), y, lines)
