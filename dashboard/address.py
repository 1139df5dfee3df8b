"""A tab's settings: the text that stands in its address, and that says all there is to say.

Besides the model's own parameters, the settings are
  model, lesson, seed, steps_per_frame, frames_per_second,
  compare  the one setting in which a second run differs, as in `credibility:random`
  fork     the step up to which that run is the first one
  pick     whom its intervention reaches, by their places in node order, as in `3,17`
  flip     links whose signs are reversed, by their ends' places, as in `0-3,1-2`
  colour   the agents' attribute that the network shows
  outcome  the one that Outcomes, Repeat and Explore are about
  explore  a setting and its range, as in `ties:10:500:10`, with `runs` for each value
"""

import re
from urllib.parse import parse_qsl, urlencode

Settings = dict[str, str]

# These do not restart a run.
PRESENTATION = (
    *("lesson", "steps_per_frame", "frames_per_second"),
    *("colour", "outcome", "explore", "runs"),
)
PAGE_SETTINGS = ("model", "seed", "compare", "fork", "pick", "flip", *PRESENTATION)
MOST_SETTINGS = 80

# What mail programs and social sites add to the links that pass through them.
_TRACKING = re.compile(r"(utm|mc)_\w+|\w*clid|igsh(id)?|_ga|_gl|authuser|usp|ref|si")
_OWN = "my-"


def read_address(query: str) -> Settings:
    pairs = parse_qsl(query.removeprefix("?"))[:MOST_SETTINGS]
    return {name: text for name, text in pairs if not _TRACKING.fullmatch(name)}


def write_address(settings: Settings) -> str:
    return urlencode(settings, safe=":,")


def without(settings: Settings, *names: str) -> Settings:
    return {name: text for name, text in settings.items() if name not in names}


def setting_for(parameter: str) -> str:
    """A user's parameter may have a name that the address has another use for."""
    is_taken = parameter in PAGE_SETTINGS or _TRACKING.fullmatch(parameter)
    return f"{_OWN}{parameter}" if is_taken else parameter


def parameter_for(setting: str) -> str:
    return setting.removeprefix(_OWN)


def parameters_in(settings: Settings) -> Settings:
    """The settings that are the model's, by their parameters' names."""
    own = without(settings, *PAGE_SETTINGS)
    return {parameter_for(name): text for name, text in own.items()}
