"""The page's controls, made from the models' parameter declarations."""

from dataclasses import dataclass, field

from dashboard.address import PAGE_SETTINGS, without
from dashboard.plan import Plan, Variant
from dashboard.reading import FORMS, can_be_set
from dashboard.uploads import READERS, Uploads
from dashboard.wording import choices_of, title, value_title
from models.parameters import Parameter

WIDEST_SLIDER = 2  # a wider range is easier to type
PACES = {
    "steps_per_frame": (1, 5, 10, 50, 100, 1000, 10000),
    "frames_per_second": (1, 2, 5, 10, 30, 60),
}


@dataclass
class Control:
    name: str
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
class Form:
    seed: Control
    paces: list[Control]
    controls: list[Control]  # for each parameter that applies to either run
    compared: Control | None  # for the setting in which run B differs
    first_comparison: str  # what Compare starts with
    unused: list[str]  # settings that were given, and do not apply just now


def form(plan: Plan, uploads: Uploads) -> Form:
    declared = plan.schema.declared
    controls = [
        _control(plan, declared[name], variant, uploads)
        for name in declared
        if can_be_set(declared[name]) and (variant := plan.using(name))
    ]
    compared = None
    if plan.compared:
        compared = _control(plan, declared[plan.compared], plan.variants[1], uploads)
        compared.takes_upload, compared.help = False, ""
    return Form(
        seed=Control("seed", "Seed", str(plan.seed), "integer", "The same seed gives the same run"),
        paces=[_pace(name, getattr(plan, name)) for name in PACES],
        controls=controls,
        compared=compared,
        first_comparison=_first_comparison(controls, plan.view.comparisons),
        unused=[
            f"{title(name)} = {value_title(declared[name], text)}"
            for name, text in without(plan.settings, *PAGE_SETTINGS).items()
            if not plan.using(name)
        ],
    )


def _first_comparison(shown: list[Control], suggestions: tuple[str, ...]) -> str:
    """The first suggestion that would change something."""
    values = {control.name: control.value for control in shown}
    for suggestion in suggestions:
        name, _, text = suggestion.partition(":")
        if values.get(name, text) != text:
            return suggestion
    return f"{shown[0].name}:{shown[0].value}"


def _pace(name: str, value: int) -> Control:
    options = sorted({*PACES[name], value})  # a link may ask for a pace that is not on the list
    choices = [(str(option), f"{option:,}") for option in options]
    return Control(name, title(name), str(value), "choice", choices=choices)


def _control(plan: Plan, declared: Parameter, variant: Variant, uploads: Uploads) -> Control:
    name = declared.name
    options = choices_of(declared)
    options += tuple(tag for parameter, tag in uploads if parameter == name)
    value = variant.text(name)
    return Control(
        name=name,
        title=title(name),
        value=value,
        kind=declared.kind,
        help=declared.meaning,
        symbol=declared.symbol if len(declared.symbol) <= 2 else "",
        rare=declared.rare and name not in READERS,
        choices=[(option, value_title(declared, option)) for option in options],
        slider=plan.view.sliders(variant.parameters).get(name) or _slider(declared),
        example=FORMS[name].example if name in FORMS else "",
        takes_upload=name in READERS,
        report=uploads[name, value].report if (name, value) in uploads else "",
    )


def _slider(declared: Parameter) -> tuple[float, float] | None:
    low, high = declared.low, declared.high
    if declared.kind != "number" or low is None or high is None or high - low > WIDEST_SLIDER:
        return None
    return low + 0.01 * declared.above_low, high
