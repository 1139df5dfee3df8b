"""The election model on the page."""

import textwrap
from functools import cached_property

import numpy as np

from dashboard import charts
from dashboard.charts import Chart, Part
from dashboard.colours import BLUE, GREEN, GREY, INK, ORANGE, PALE, VERMILION
from dashboard.views.base import Plot, View
from dashboard.views.parts import CIRCLE, DIAMOND, Explanation, Key, Legend, Paint
from dashboard.wording import number, yes_or_no
from rules import neural, voting

OTHER, TARGET, GHOST, RIVAL = range(4)  # places in the palette
PALETTE = [PALE, BLUE, VERMILION, GREEN]
MOST_NAMES_ON_AN_AXIS = 10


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

    def legend(self) -> Legend:
        keys = [Key("Votes for the target", BLUE), Key("the ghost", VERMILION)]
        keys += [Key("the strongest other", GREEN), Key("another", PALE)]
        return Legend(PALETTE, [*keys, Key("Not for its favourite", shape=DIAMOND)])

    def paint(self) -> Paint:
        ballots = self.state.ballots
        shapes = np.where(ballots == self.state.rankings[:, 0], CIRCLE, DIAMOND)
        return Paint(self._roles()[ballots], shapes, marks=ballots)

    def readout(self) -> dict[str, str]:
        ahead = "Winner" if self.simulation.finished else "Truly ahead"
        if np.count_nonzero(self.state.true_count == self.state.true_count.max()) > 1:
            ahead += ", on a tie"
        figures = {
            ahead: self._candidates[self.simulation.summary()["winner"]],
            "Poll's leader": self._candidates[self.simulation.model_values()["leader"]],
        }
        return figures | {"Mean confidence": number(self.state.confidence.mean())}

    def plots(self) -> dict[str, Plot]:
        return {"Votes and poll": self._votes, "Race": self._race, "Confidence": self._confidence}

    def explain(self, agent: int) -> Explanation:
        state, names = self.state, self._candidates
        ranking, ballot = state.rankings[agent], state.ballots[agent]
        title = f"{self.name(agent)} votes for {names[ballot]}"
        if self.before is None:
            order = ", ".join(names[candidate] for candidate in ranking)
            return Explanation(title, ["First ballots are sincere.", f"Its ranking: {order}."])

        scores, confidence = state.believed_scores[agent][ranking], float(state.confidence[agent])
        probable = np.array(
            [voting.is_probable_winner(score, scores.max(), confidence) for score in scores]
        )
        winners = ", ".join(names[candidate] for candidate in ranking[probable])
        lines = [
            f"Its favourite is {names[ranking[0]]}. With confidence {number(confidence)}, those "
            f"within that many votes of the lead can win: {winners}. It likes {names[ballot]} best."
        ]
        if len(state.weights):
            lines += self._thoughts(state.activity[agent])
        series = [
            charts.counted_bars(name, np.where(chosen, scores, np.nan), colour, stack="scores")
            for name, chosen, colour in (("Can win", probable, GREEN), ("Cannot", ~probable, PALE))
        ]
        x = charts.category_axis("Candidate, best liked first", ranking, axisLabel={"interval": 0})
        y = charts.axis("Votes", nameGap=26, minInterval=1, min=min(int(scores.min()), 0))
        return Explanation(title, lines, chart=charts.chart("Scores it believes", x, y, series))

    def _thoughts(self, activity: np.ndarray) -> list[str]:
        inputs, first, second, [output] = np.split(activity, np.arange(1, 4) * neural.INPUTS)
        ballot, favourite, local = (yes_or_no(answer).capitalize() for answer in inputs)
        layers = " → ".join(" ".join(f"{y:.2f}" for y in layer) for layer in (first, second))
        own = number(voting.confidence_from(output))
        replaced = "" if self.parameters.control == "none" else ", which the control replaced"
        return [
            f"Was the poll's leader its ballot? {ballot}. Its favourite? {favourite}. "
            f"Its neighbours' choice? {local}.",
            f"Its neurons: {layers} → {output:.2f}, so confidence {own}{replaced}.",
        ]

    @cached_property
    def _role_names(self) -> dict[int, str]:
        return {self.simulation.setting.target: "target", self.simulation.setting.ghost: "ghost"}

    @cached_property
    def _names(self) -> list[str]:
        named = self.parameters.candidate_names or [""] * len(self.state.true_count)
        return [f"{candidate} {name}".strip() for candidate, name in enumerate(named)]

    @cached_property
    def _candidates(self) -> list[str]:
        roles = self._role_names
        return [
            f"{name} ({roles[candidate]})" if candidate in roles else name
            for candidate, name in enumerate(self._names)
        ]

    def _roles(self) -> np.ndarray:
        """Each candidate's place in the palette."""
        setting = self.simulation.setting
        roles = np.full(len(self.state.true_count), OTHER)
        roles[[setting.target, setting.ghost]] = TARGET, GHOST
        roles[np.argmax(np.where(roles == OTHER, self.state.true_count, -1))] = RIVAL
        return roles

    def _candidate_axis(self) -> Part:
        count = len(self._names)
        named = bool(self.parameters.candidate_names) and count <= MOST_NAMES_ON_AN_AXIS
        labels = [textwrap.fill(name, 11, max_lines=3, placeholder="…") for name in self._names]
        axis = charts.category_axis("" if named else "Candidate", labels if named else range(count))
        for candidate, role in self._role_names.items():
            style = {"color": PALETTE[self._roles()[candidate]], "fontWeight": "bold"}
            label = f"{axis['data'][candidate]}\n{role}"
            axis["data"][candidate] = {"value": label, "textStyle": style}
        ticks = {"interval": 0, "lineHeight": 12, "fontSize": 10 if named else 12}
        return axis | {"axisLabel": ticks, "nameGap": 38}

    def _votes(self, _agent: int | None) -> Chart:
        kind = "Tampered" if self.parameters.tamper else "Honest"
        poll, count = (
            np.where(votes, votes, np.nan) for votes in (self.state.poll, self.state.true_count)
        )
        series = [
            charts.counted_bars(f"{kind} poll, as the round began", poll, ORANGE),
            charts.counted_bars("True votes now", count, INK, barGap="5%", barCategoryGap="12%"),
        ]
        y = charts.axis("Votes", minInterval=1, boundaryGap=[0, "10%"], splitNumber=3)
        return charts.chart("The published poll and the truth", self._candidate_axis(), y, series)

    def _race(self, _agent: int | None) -> Chart:
        counts, roles = self.history["true_count"], self._roles()
        lines = [
            self.over_time("", counts[:, candidate], GREY, width=1)
            if role == OTHER
            else self.over_time(self._candidates[candidate], counts[:, candidate], PALETTE[role])
            for candidate, role in enumerate(roles)
        ]
        y = charts.axis("True votes", 0, minInterval=1, splitNumber=4)
        return charts.chart("True votes, round by round", self.time_axis(), y, lines)

    def _confidence(self, _agent: int | None) -> Chart:
        title, confidence = "How confident the voters are", self.state.confidence
        if np.isnan(confidence).any():
            return charts.waiting(title, "Neural voters set their confidence in the first round.")
        top = int(voting.confidence_from(1.0))
        whole = np.minimum(confidence, top).astype(int)  # only the whole part matters
        for_ghost = self.state.ballots == self.simulation.setting.ghost
        series = [
            charts.bars(name, np.bincount(whole[them], minlength=top + 1), colour, stack="voters")
            for name, them, colour in (
                ("Voting for the ghost", for_ghost, VERMILION),
                ("Voting for another", ~for_ghost, GREY),
            )
        ]
        x = charts.category_axis("Confidence, in whole votes", [*range(top), f"{top}+"])
        return charts.chart(title, x, charts.axis("Voters", minInterval=1), series)
