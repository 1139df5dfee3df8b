"""Why a voter cast the ballot that it did."""

from typing import TYPE_CHECKING

import numpy as np

from dashboard.views.parts import Explanation
from dashboard.wording import ordinal, short_of, yes_or_no
from rules import neural, voting

if TYPE_CHECKING:
    from dashboard.views.election import ElectionView

MOST_CHANGES = 5


def explain(view: "ElectionView", voter: int) -> Explanation:
    names, ranking = view.candidates, view.of_all("ranking")[voter]
    ballot = view.of_all("ballot")[voter]
    title = f"{view.name(voter)} votes for {names[ballot]}"
    if not view.model.steps:
        order = ", ".join(names[candidate] for candidate in ranking)
        return Explanation(title, ["First ballots are sincere.", f"Its ranking: {order}."])

    agent, is_runoff = view.model.agents[voter], view.parameters.voting_rule == "runoff"
    earlier, confidence, can_win = (
        agent.ballot_before_round,
        agent.confidence,
        agent.probable_winners,
    )
    to_reach = voting.score_to_reach(agent.believed_scores, is_runoff)
    choosing = (
        "It is sincere, and backs its favourite anyway"
        if agent.is_sincere
        else "It backs the first such in its ranking"
    )
    places = {candidate: ordinal(place) for place, candidate in enumerate(ranking, 1)}

    def described(candidate: int) -> str:
        return f"{names[candidate]}, its {places[candidate]} choice"

    lines = [
        f"It stayed with {described(ballot)}."
        if ballot == earlier
        else f"It left {described(earlier)}, for {described(ballot)}.",
        _course(view, voter),
        f"With confidence {_written(confidence)}, it thinks that a candidate can win whose score "
        f"is no further than that behind the {'second ' * is_runoff}best, {to_reach}. {choosing}.",
        "A score is B = P + N − N⁰, less its own ballot: the poll P, plus its neighbours' ballots "
        "N when it voted, less their ballots N⁰ when the poll came out.",
    ]
    lines += ["It is informed, so P is the honest poll."] * agent.is_informed
    lines += ["There is a blackout, so P is the last poll that came out."] * view.model.is_blackout
    verbs = ["believe", "vote" if agent.is_sincere else "choose"]
    if view.parameters.voters == "neural":
        verbs = ["assess", *verbs, "learn"]
        lines += _thoughts(view.of_all("activity")[voter], view.parameters.control)
    rows = [
        [f"{places[each]}: {names[each]}", *map(str, terms), yes_or_no(each in can_win)]
        for each, terms in zip(ranking, _terms(view, voter)[ranking], strict=True)
    ]
    headings = ["Choice", "P", "N", "N⁰", "Own", "B", "Can win"]
    return Explanation(title, lines, [headings, *rows], verbs)


def _course(view: "ElectionView", voter: int) -> str:
    ballots = view.history["each ballot"][:, voter]
    changes = ballots[np.flatnonzero(np.diff(ballots, prepend=-1))]
    favourite, *later = (view.candidates[each] for each in changes)
    skipped = ["…"] * (len(later) > MOST_CHANGES)
    course = " → ".join([f"its favourite, {favourite}", *skipped, *later[-MOST_CHANGES:]])
    return f"So far it has backed {course}."


def _terms(view: "ElectionView", voter: int) -> np.ndarray:
    """Candidates × (P, N, N⁰, own ballot, B). N was not kept, but it is all that moves B."""
    model, ballots = view.model, view.of_all("ballot_at_poll")
    poll = model.honest_poll if model.agents[voter].is_informed else model.poll
    scores = view.of_all("believed_scores")[voter]
    noted = np.bincount(ballots[view.neighbors(voter)], minlength=len(poll)).astype(poll.dtype)
    own = np.arange(len(poll)) == ballots[voter]
    return np.column_stack((poll, scores - poll + noted + own, noted, own, scores))


def _thoughts(activity: np.ndarray, control: str) -> list[str]:
    inputs, first, second, [output] = np.split(activity, np.arange(1, 4) * neural.INPUTS)
    ballot, favourite, local = (yes_or_no(answer).capitalize() for answer in inputs)
    layers = " → ".join(" ".join(f"{y:.2f}" for y in layer) for layer in (first, second))
    own = _written(voting.confidence_from(output))
    replaced = "" if control == "none" else ", which the control replaced"
    return [
        f"Was the poll's leader its ballot? {ballot}. Its favourite? {favourite}. "
        f"Its neighbours' choice? {local}.",
        f"Its neurons: {layers} → {output:.2f}, so confidence {own}{replaced}.",
    ]


def _written(confidence: float) -> str:
    """Scores are whole votes, so 6.996 is far from 7."""
    return short_of(np.rint(confidence), confidence, 2).removesuffix(".00")
