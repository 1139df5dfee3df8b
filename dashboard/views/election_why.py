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
    if not view.before:
        order = ", ".join(names[candidate] for candidate in ranking)
        return Explanation(title, ["First ballots are sincere.", f"Its ranking: {order}."])

    earlier, scores = view.before["ballot"][voter], view.of_all("believed_scores")[voter]
    confidence = float(view.of_all("confidence")[voter])
    can_win = [voting.is_probable_winner(score, scores.max(), confidence) for score in scores]
    places = {candidate: ordinal(place) for place, candidate in enumerate(ranking, 1)}

    def described(candidate: int) -> str:
        return f"{names[candidate]}, its {places[candidate]} choice"

    lines = [
        f"It stayed with {described(ballot)}."
        if ballot == earlier
        else f"It left {described(earlier)}, for {described(ballot)}.",
        _course(view, voter),
        f"With confidence {_written(confidence)}, it thinks that a candidate can win whose score "
        f"is no further than that behind the best, {scores.max()}. It backs the first such in its "
        "ranking.",
        "A score is B = P + N − N⁰, less its own ballot: the poll P, plus its neighbours' ballots "
        "N when it voted, less their ballots N⁰ when the poll came out.",
    ]
    if view.parameters.voters == "neural":
        lines += _thoughts(view.of_all("activity")[voter], view.parameters.control)
    rows = [
        [f"{places[each]}: {names[each]}", *map(str, terms), yes_or_no(can_win[each])]
        for each, terms in zip(ranking, _terms(view, voter)[ranking], strict=True)
    ]
    return Explanation(title, lines, [["Choice", "P", "N", "N⁰", "Own", "B", "Can win"], *rows])


def _course(view: "ElectionView", voter: int) -> str:
    ballots = view.history["ballot"][:, voter]
    changes = ballots[np.flatnonzero(np.diff(ballots, prepend=-1))]
    favourite, *later = (view.candidates[each] for each in changes)
    skipped = ["…"] * (len(later) > MOST_CHANGES)
    course = " → ".join([f"its favourite, {favourite}", *skipped, *later[-MOST_CHANGES:]])
    return f"So far it has backed {course}."


def _terms(view: "ElectionView", voter: int) -> np.ndarray:
    """Candidates × (P, N, N⁰, own ballot, B). N was not kept, but it is all that moves B."""
    poll, ballots = view.model.poll, view.before["ballot"]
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
