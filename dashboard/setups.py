"""How to make a run from any seed, for the screen, for Repeat and for Explore alike."""

from typing import Any, cast

import numpy as np

from dashboard import limits
from dashboard.plan import Plan
from dashboard.wording import title, value_title
from experiments.running.job import Job
from models.parameters import ParameterError


class Setup:
    """Run A of a plan, or run B. A forked run is A until the fork, and then a branch of it."""

    def __init__(self, plan: Plan, place: int) -> None:
        self.plan, self.variant = plan, plan.variants[place]
        self.letter = "AB"[place] if len(plan.variants) > 1 else ""
        self.fork = plan.fork if place else None
        self.starting = plan.variants[0] if self.fork else self.variant
        self.job = Job(plan.model, {"": None})
        self.parameters = self.starting.parameters
        if plan.flips:
            self.parameters = self._flipped()

    @property
    def origin(self) -> object:
        """Equal for two set-ups whose runs are the same, from one seed and up to any fork."""
        flipped = self.plan.flips and (self.plan.flips, self.plan.seed)
        return self.plan.model, self.starting.used_texts, flipped

    @property
    def caption(self) -> str:
        """What sets this run apart from the other, if there is another."""
        if not self.letter:
            return ""
        words, name, fork = [], self.plan.compared, self.fork
        if name:
            value = value_title(self.plan.schema.declared[name], self.variant.text(name))
            words.append(f"{title(name)}: {value}")
        if fork and fork.picked:
            words.append(f"{len(fork.picked):,} picked")
        if fork:
            words.append(f"{'from' if name else 'A copy, from'} step {fork.step:,}")
        return f"{self.letter} · {', '.join(words) or 'The run as it was'}"

    def start(self, seed: int) -> Any:
        model = self.job.start(self.parameters, "", seed)
        if len(model.agents) > limits.MAX_NODES + 1:  # a cascade's source is one more
            problem = f"has {len(model.agents):,} nodes, and a tab holds {limits.MAX_NODES:,}"
            raise ParameterError("links", f"The model's network {problem}.")
        return self.forked_if_due(model)

    def advanced(self, model: Any, steps: int) -> Any:
        """The model up to that many steps later. At the fork it stops, and its branch is given."""
        if not (self.fork and model.steps < self.fork.step):
            model.run(steps)
            return model
        model.run(min(steps, self.fork.step - model.steps))
        return self.forked_if_due(model)

    def forked_if_due(self, model: Any) -> Any:
        if not (self.fork and model.steps == self.fork.step):
            return model
        try:
            branch = model.branch(**self.fork.changes)
        except ParameterError as error:
            raise ParameterError("compare", f"Run B: {error}") from None
        if self.fork.picked:
            agents = [branch.agents[place] for place in self.fork.picked]
            branch.intervene(self.fork.intervention, agents)
        return branch

    def _flipped(self) -> Any:
        """The parameters, with the network of the plan's seed in place and its links reversed."""
        view = self.plan.view(self.job.start(self.parameters, "", self.plan.seed))
        if not view.flippable:
            raise ParameterError("flip", "Links can be flipped only on a small signed network.")
        first, second, signs = cast(Any, view.network.links())
        chosen = np.zeros(len(signs), bool)
        for one, other in self.plan.flips:
            link = (first == one) & (second == other)
            if not link.any():
                raise ParameterError("flip", f"There is no link {one}-{other} to flip.")
            chosen |= link
        values = self.parameters.as_given()
        values |= {name: getattr(self.parameters, it) for name, it in view.tied_to_network.items()}
        values["network"] = view.network.with_signs(np.where(chosen, -signs, signs))
        return self.plan.schema.parse(values, leave_out=True)


def setups_of(plan: Plan) -> list[Setup]:
    return [Setup(plan, place) for place in range(len(plan.variants))]
