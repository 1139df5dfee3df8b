"""A tab's settings: the text that stands in its address, and that says all there is to say.

Besides the model's own parameters, the settings are
  model, lesson, seed, steps_per_frame, frames_per_second,
  compare  the one setting in which a second run differs, as in `credibility:random`
  flip     links whose signs are reversed, by their ends' places in node order, as in `0-3,1-2`
"""

import re
from urllib.parse import parse_qsl, urlencode

Settings = dict[str, str]

PRESENTATION = ("lesson", "steps_per_frame", "frames_per_second")  # these do not restart a run
PAGE_SETTINGS = ("model", "seed", "compare", "flip", *PRESENTATION)
MOST_SETTINGS = 60

# What mail programs and social sites add to the links that pass through them.
_TRACKING = re.compile(r"(utm|mc)_\w+|\w*clid|igsh(id)?|_ga|_gl|authuser|usp|ref|si")


def read_address(query: str) -> Settings:
    pairs = parse_qsl(query.removeprefix("?"))[:MOST_SETTINGS]
    return {name: text for name, text in pairs if not _TRACKING.fullmatch(name)}


def write_address(settings: Settings) -> str:
    return urlencode(settings, safe=":,")


def without(settings: Settings, *names: str) -> Settings:
    return {name: text for name, text in settings.items() if name not in names}
