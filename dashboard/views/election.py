"""The election model on the page."""

from functools import cached_property
from typing import Any

import numpy as np

from dashboard import charts
from dashboard.charts import Chart, Part
from dashboard.colours import BLUE, GREEN, GREY, INK, ORANGE, PALE, SKY, VERMILION
from dashboard.legends import CIRCLE, DIAMOND, STAR, Key, Legend
from dashboard.views import election_why
from dashboard.views.base import Plot, View
from dashboard.views.parts import Explanation, Paint
from dashboard.wording import number
from rules import voting

OTHER, TARGET, GHOST, RIVAL, DESERTER = range(5)  # places in the palette
PALETTE = [PALE, BLUE, VERMILION, GREEN, "#571c00"]
MOST_TICKS = 12
DESERTERS = "Prefer the target, vote for the ghost"


class ElectionView(View):
    question = "Can a false poll swing an election?"
    introduction = (
        "Voters back their favourite among the candidates who seem able to win. A pollster wants "
        "the target elected, and scares them by showing an unpopular ghost in the lead. Now and "
        "then the ghost really wins: a black swan."
    )
    source = "doi:10.1155/2022/4010945"
    caveat = "A reconstruction, with defaults calibrated to the paper's figures."
    noun = "Voter"
    step_noun = "Round"
    frames_per_second = 1
    comparisons = ("tamper:false", "tamper:true")
    explorations = ("confidence:0:20:1", "ghost_rank:1:10:1")

    @classmethod
    def outcome_titles(cls, parameters: Any) -> dict[str, str]:
        """Only the least liked candidate's win is a black swan."""
        is_last = parameters.ghost_rank in (None, parameters.n_candidates)
        return {} if is_last and parameters.ghost is None else {"ghost_won": "Ghost wins"}

    def own_legend(self) -> Legend:
        keys = [Key("Votes for the target", BLUE), Key("the ghost", VERMILION)]
        keys += [Key("the strongest other", GREEN), Key("another", PALE)]
        keys += [Key("Not for its favourite", shape=DIAMOND)]
        return Legend(PALETTE, [*keys, Key(DESERTERS, PALETTE[DESERTER], STAR)])

    def notes(self) -> list[str]:
        notes, each = super().notes(), self.parameters.ballots_per_voter
        if each is None:
            return notes
        ballots, voters = int(self.parameters.ballots.counts.sum()), self.network.size
        if each == 1:
            return [*notes, f"Each of the {ballots:,} real ballots is one voter."]
        return [
            *notes,
            f"{voters:,} voters stand for {ballots:,} real ballots, {number(each)} each.",
        ]

    def own_paint(self) -> Paint:
        ballots = self.of_all("ballot")
        shapes = np.where(ballots == self.of_all("ranking")[:, 0], CIRCLE, DIAMOND)
        shades, deserters = self._roles()[ballots], self._deserters()
        shades[deserters], shapes[deserters] = DESERTER, STAR
        return Paint(shades, shapes, marks=ballots)

    def sample(self) -> dict[str, Any]:
        values, summary = super().sample(), self.model.summary()
        roles = {"winner": summary["winner"], "poll_leader": values["leader"]}
        if names := self.parameters.candidate_names:
            roles |= {f"{role}_name": names[candidate] for role, candidate in roles.items()}
        roles["tied"] = summary["tied"]
        return roles | {name: values[name] for name in values if not name.startswith("leader")}

    def sample_of_agents(self) -> dict[str, np.ndarray]:
        return {"ballot": self.of_all("ballot").astype(np.int16)}

    def own_readout(self) -> dict[str, str]:
        now = self.now
        ahead = "Truly ahead" if self.model.running else "Winner"
        if now["tied"]:
            ahead += ", on a tie"
        return {
            ahead: f"No. {self.candidates[now['winner']]}",
            "Poll's leader": f"No. {self.candidates[now['poll_leader']]}",
            DESERTERS: f"{np.count_nonzero(self._deserters()):,}",
        }

    def own_plots(self) -> dict[str, Plot]:
        plots: dict[str, Plot] = {"Votes and poll": self._votes, "Race": self._race}
        plots["Confidence"] = self._confidence
        return plots | ({"Real ballots": self._real_ballots} if self.parameters.ballots else {})

    def reasons(self, agent: int) -> Explanation:
        return election_why.explain(self, agent)

    def entry_names(self) -> list[str]:
        named = self.parameters.candidate_names or [""] * self.parameters.n_candidates
        return [f"{candidate} {name}".strip() for candidate, name in enumerate(named)]

    @cached_property
    def candidates(self) -> list[str]:
        roles = self._role_names
        return [
            f"{name} ({roles[candidate]})" if candidate in roles else name
            for candidate, name in enumerate(self.entry_names())
        ]

    @property
    def _role_names(self) -> dict[int, str]:
        return {self.model.target: "target", self.model.ghost: "ghost"}

    @cached_property
    def _prefers_target(self) -> np.ndarray:
        places = np.argsort(self.of_all("ranking"), axis=1)
        return places[:, self.model.target] < places[:, self.model.ghost]

    def _deserters(self) -> np.ndarray:
        """Those who have given the target up for lost, and so make the false poll come true."""
        return self._prefers_target & (self.of_all("ballot") == self.model.ghost)

    def _roles(self) -> np.ndarray:
        """Each candidate's place in the palette."""
        count, winner = self.now["true_count"], self.now["winner"]
        roles = np.full(len(count), OTHER)
        roles[[self.model.target, self.model.ghost]] = TARGET, GHOST
        strongest = np.argmax(np.where(roles == OTHER, count, -1))
        roles[winner if roles[winner] == OTHER else strongest] = RIVAL
        return roles

    def _by_candidate(self, title: str, y: Part, series: list[Part], note: str = "") -> Chart:
        """Names would not fit under the bars, so a note has them."""
        count = len(self.candidates)
        x = charts.category_axis("Candidate", range(count))
        if count <= MOST_TICKS:
            x |= {"axisLabel": {"interval": 0, "fontSize": 11, "lineHeight": 12}, "nameGap": 36}
            for candidate, role in self._role_names.items():
                style = {"color": PALETTE[self._roles()[candidate]], "fontWeight": "bold"}
                x["data"][candidate] = {"value": f"{candidate}\n{role}", "textStyle": style}
        named = [name for name in self.candidates if not name.isdecimal()]
        if self.parameters.candidate_names or count > MOST_TICKS:
            note = note or " · ".join(named)
        return charts.chart(title, x, y, series, note)

    def _votes(self, _agent: int | None) -> Chart:
        kind = "Tampered" if self.parameters.tamper else "Honest"
        when = "the last before the blackout" if self.model.is_blackout else "as the round began"
        series = [
            charts.bars(f"{kind} poll, {when}", self.now["poll"], ORANGE),
            charts.bars("True votes now", self.now["true_count"], INK),
        ]
        title = "The published poll and the truth"
        return self._by_candidate(title, charts.count_axis("Votes"), series)

    def _real_ballots(self, _agent: int | None) -> Chart:
        ballots, sincere = self.parameters.ballots, self.history["true_count"][0]
        is_first = ballots.places == ballots.places.min(axis=1, keepdims=True)
        firsts = (ballots.counts / is_first.sum(axis=1)) @ is_first  # a tie splits its ballot
        series = [
            charts.bars(name, (100 * votes / votes.sum()).round(), colour)
            for name, votes, colour in (("The file", firsts, SKY), ("The voters", sincere, INK))
        ]
        counts = [f"{name}: {number(firsts[each])}" for each, name in enumerate(self.entry_names())]
        note = f"The file's own count. {' · '.join(counts)}"
        return self._by_candidate("First preferences", charts.count_axis("%"), series, note)

    def _race(self, _agent: int | None) -> Chart:
        counts, roles = self.history["true_count"], self._roles()
        lines = [
            self.over_time("", counts[:, candidate], GREY, width=1)
            if role == OTHER
            else self.over_time(self.candidates[candidate], counts[:, candidate], PALETTE[role])
            for candidate, role in enumerate(roles)
        ]
        y = charts.axis("True votes", 0, minInterval=1, splitNumber=4)
        return charts.chart("True votes, round by round", self.time_axis(), y, lines)

    def _confidence(self, _agent: int | None) -> Chart:
        title, confidence = "How confident the voters are", self.of_all("confidence")
        if np.isnan(confidence).any():
            return Chart(title, None, "Neural voters set their confidence in the first round.")
        top = int(voting.confidence_from(1.0))
        whole = np.minimum(confidence, top).astype(int)  # only the whole part matters
        deserters = self._deserters()
        series = [
            charts.bars(name, np.bincount(whole[them], minlength=top + 1), colour)
            for name, them, colour in (
                (DESERTERS, deserters, PALETTE[DESERTER]),
                ("Others", ~deserters, GREY),
            )
        ]
        x = charts.category_axis("Confidence, in whole votes", [*range(top), f"{top}+"])
        note = f"The mean is {number(confidence.mean())}."
        return charts.chart(title, x, charts.count_axis("Voters"), series, note)
