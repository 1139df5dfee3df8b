"""The page's controls, made from the models' parameter declarations."""

import math
from collections import Counter
from dataclasses import dataclass, field

from dashboard.address import parameters_in, setting_for
from dashboard.plan import Plan
from dashboard.reading import FORMS, can_be_set
from dashboard.uploads import Uploads, is_tag
from dashboard.variants import FILE_OPTIONS, Variant
from dashboard.wording import as_text, choices_of, setting_title, title, value_title, with_titles
from models.interventions import NAMES as INTERVENING
from models.network_parameters import NetworkChoices
from models.parameters import Parameter

WIDEST_SLIDER = 2  # a wider range is easier to type
MOST_GROUPS = 12  # values of a node's attribute, for it to be offered under Who
PACES = {
    "steps_per_frame": (1, 5, 10, 50, 100, 1000, 10000),
    "frames_per_second": (1, 2, 5, 10, 30, 60),
}
_HOW_TO_READ = ("directed", "weighted", *FILE_OPTIONS)


@dataclass
class Control:
    name: str  # in the address
    title: str
    value: str  # as text, since JavaScript would round a long seed
    kind: str
    help: str = ""
    symbol: str = ""
    rare: bool = False
    choices: list[tuple[str, str]] = field(default_factory=list)  # each value with its title
    slider: tuple[float, float] | None = None
    example: str = ""  # of the form that may be typed, if there is one
    takes_upload: bool = False
    report: str = ""  # on the uploaded file


@dataclass
class Second:
    """All that is run B's alone."""

    fork: Control
    differing: Control
    starts: dict[str, str]  # for each of its choices, the value that run B first gets
    compared: Control | None
    controls: list[Control]
    picked: int | None  # how many, if agents can be picked


@dataclass
class Form:
    seed: Control
    paces: list[Control]
    controls: list[Control]  # for each parameter that applies to run A
    second: Second | None
    first_comparison: str  # what Compare starts with
    unused: list[str]  # settings that were given, and do not apply just now


def form(plan: Plan, uploads: Uploads) -> Form:
    declared, first = plan.schema.declared, plan.variants[0]
    shown = {
        name: _control(plan, declared[name], variant, uploads)
        for name in sorted(declared, key=lambda name: _rank(declared[name]))
        if (variant := plan.using(name)) and _is_offered(declared[name], variant)
    }
    firsts = {name: control for name, control in shown.items() if first.uses(name)}
    return Form(
        seed=Control("seed", "Seed", str(plan.seed), "integer", "The same seed gives the same run"),
        paces=[_pace(name, getattr(plan, name)) for name in PACES],
        controls=list(firsts.values()),
        second=_second(plan, shown, uploads) if len(plan.variants) > 1 else None,
        first_comparison=_first_comparison(plan, firsts),
        unused=[
            f"{title(name)} = {value_title(declared[name], text)}"
            for name, text in parameters_in(plan.settings).items()
            if not plan.using(name)
        ],
    )


def _second(plan: Plan, shown: dict[str, Control], uploads: Uploads) -> Second:
    name, fork, (first, second) = plan.compared, plan.fork, plan.variants
    options = {
        each: control
        for each, control in sorted(shown.items(), key=lambda item: item[0] != "intervention")
        if first.uses(each) and not (fork and plan.description.acts_only_at_setup(each))
    }
    compared = None
    if name:
        compared = _control(plan, plan.schema.declared[name], second, uploads)
        options[name] = compared
        compared.takes_upload = False
        compared.help = compared.help * (name == "intervention")
    choices = [("", "Choose…")] * (not name) + [(each, it.title) for each, it in options.items()]
    step = plan.settings.get("fork", "")
    return Second(
        fork=Control("fork", setting_title("fork"), step, "integer", example="set-up"),
        differing=Control("compared", "Differs in", name, "choice", choices=choices),
        compared=compared,
        starts={each: _another_choice(control) for each, control in options.items()},
        controls=[it for each, it in shown.items() if not first.uses(each) and each != name],
        picked=len(fork.picked) if fork and fork.intervention else None,
    )


def _rank(declared: Parameter) -> int:
    """The model's own parameters, then its network's, then what is done to the run."""
    if declared.name in ("max_steps", *INTERVENING) or declared.for_intervention:
        return 2 + bool(declared.for_intervention)
    return int(declared.name in vars(NetworkChoices))


def _is_offered(declared: Parameter, variant: Variant) -> bool:
    if declared.name == "weighted":  # only a file brings weights
        return variant.parameters.uses_weights and variant.uses(FILE_OPTIONS[0])
    return can_be_set(declared)


def _first_comparison(plan: Plan, shown: dict[str, Control]) -> str:
    """The first suggestion that would change something."""
    others = (f"{name}:{_another_value(plan, name, each)}" for name, each in shown.items())
    for suggestion in (*plan.view.comparisons, *others):
        name, _, text = suggestion.partition(":")
        if name in shown and shown[name].value != text:
            return suggestion
    return ""


def _another_choice(control: Control) -> str:
    return next((each for each, _ in control.choices if each != control.value), control.value)


def _another_value(plan: Plan, name: str, control: Control) -> str:
    declared, value = plan.schema.declared[name], getattr(plan.variants[0].parameters, name)
    if control.choices or declared.kind not in ("integer", "number") or value is None:
        return _another_choice(control)
    low, high = declared.limits
    nearby = (value + 1, value - 1) if declared.kind == "integer" else (value / 2, value + 0.1)
    fitting = (each for each in nearby if low <= each <= high and math.isfinite(each))
    return as_text(next((each for each in fitting if each != value), value))


def _pace(name: str, value: int) -> Control:
    options = sorted({*PACES[name], value})  # a link may ask for a pace that is not on the list
    choices = [(str(option), f"{option:,}") for option in options]
    return Control(name, title(name), str(value), "choice", choices=choices)


def _control(plan: Plan, declared: Parameter, variant: Variant, uploads: Uploads) -> Control:
    name, value = declared.name, variant.text(declared.name)
    options, form = list(choices_of(declared)), FORMS.get(name)
    if options:
        options += [tag for parameter, tag in uploads if parameter == name]
        options += _groups(variant) if name == "who" else []
        options += [value] * (value not in options and not form)
    elif is_tag(value):
        options, form = [value, ""], None
    is_wanted = name == "preferences" or (name in _HOW_TO_READ and "network" in variant.uploads)
    done = plan.description.interventions.get(value) if name == "intervention" else None
    slider = plan.view.sliders(variant.parameters).get(name) or _slider(declared)
    return Control(
        name=setting_for(name),
        title=title(name),
        value=value,
        kind=declared.kind,
        help=f"Each {plan.view.noun.lower()} that it reaches: {done.lower()}"
        if done
        else declared.meaning,
        symbol=declared.symbol if len(declared.symbol) <= 2 else "",
        rare=declared.rare and not is_wanted,
        choices=[(option, value_title(declared, option)) for option in options],
        slider=None if options else slider,
        example=form.example if form else "",
        takes_upload=declared.takes_file,
        report=with_titles(variant.reports.get(name, ""), plan.schema),
    )


def _groups(variant: Variant) -> list[str]:
    """Such as `club=Officer`, from the attributes that a file gave its nodes."""
    network = getattr(variant.parameters, "given_network", None)
    found = []
    for name, column in network.attributes.items() if network else ():
        values = Counter(str(each) for each in column if each is not None)
        found += [f"{name}={each}" for each in values] if len(values) <= MOST_GROUPS else []
    return found


def _slider(declared: Parameter) -> tuple[float, float] | None:
    low, high = declared.low, declared.high
    if (
        declared.kind != "number"
        or low is None
        or high is None
        or not 0.1 <= high - low <= WIDEST_SLIDER
    ):
        return None
    return low + 0.01 * declared.above_low, high
