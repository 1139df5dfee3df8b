"""How each model looks on the page.

The view of a model named `media-bias` is the `View` subclass in `media_bias.py`, found by that
name. A model with no such file gets the plain `View`.
"""

import importlib
import importlib.util
from functools import cache

from dashboard.views.base import View
from models.catalog import Found

__all__ = ["View", "view_for"]


def view_for(info: Found) -> type[View]:
    return _view_in(f"{__name__}.{info.name.replace('-', '_')}")


@cache
def _view_in(module: str) -> type[View]:
    if importlib.util.find_spec(module) is None:
        return View
    importlib.import_module(module)
    [view] = [each for each in View.__subclasses__() if each.__module__ == module]
    return view
