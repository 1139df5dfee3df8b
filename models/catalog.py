"""Finds a model from its name, its class or its file. None is imported until it is asked for."""

import os
from types import ModuleType
from typing import Any, NamedTuple

import models
from models import user_files
from models.parameters import in_words, suggest
from models.user_files import LoadError


class Shipped(NamedTuple):
    title: str
    class_name: str  # in `models`


# By the name that each has on the command line and in the dashboard's address.
SHIPPED = {
    "media-bias": Shipped("Media bias", "MediaBiasModel"),
    "echo-chamber": Shipped("Echo chamber", "EchoChamberModel"),
    "election": Shipped("Election", "ElectionModel"),
    "pavlov": Shipped("Pavlov's dog", "PavlovModel"),
    "degroot": Shipped("DeGroot", "DeGrootModel"),
    "deffuant": Shipped("Deffuant", "DeffuantModel"),
    "hegselmann-krause": Shipped("Hegselmann–Krause", "HegselmannKrauseModel"),
    "voter": Shipped("Voter model", "VoterModel"),
    "majority": Shipped("Majority rule", "MajorityModel"),
    "unfollowing": Shipped("Unfollowing", "UnfollowingModel"),
}

ModelLike = str | os.PathLike[str] | type


class Found(NamedTuple):
    """A user's model has its class's name for its name and its title."""

    name: str
    title: str
    model: Any  # the class


def find_model(given: ModelLike, *, afresh: bool = False) -> Found:
    """From a shipped model's name, a class, `compromise.py` or `compromise.py:Compromise`.

    A file is run again if it has been edited, or a file that it imports has, or if `afresh`.
    """
    model = _from_text(os.fspath(given), afresh) if isinstance(given, str | os.PathLike) else given
    if not _is_model(model):
        shown = given.__name__ if isinstance(given, type) else given
        raise LoadError(f"{shown} is not a model: that is a subclass of OpinionModel, or its file")
    for name, (title, class_name) in SHIPPED.items():
        if model.__name__ == class_name and model is getattr(models, class_name):
            return Found(name, title, model)
    return Found(model.__name__, model.__name__, model)


def _from_text(text: str, afresh: bool) -> Any:
    if text in SHIPPED:
        return getattr(models, SHIPPED[text].class_name)
    place, class_name = user_files.split(text)
    if class_name:
        return user_files.find_class(text, afresh)
    if place.suffix == ".py" or place.is_file():
        return _only_model(user_files.load(place, afresh), text)
    hint = suggest(text, SHIPPED) or f" Choose {', '.join(SHIPPED)} or a .py file of your own."
    raise LoadError(f"there is no model {text!r}.{hint}")


def _only_model(module: ModuleType, file: str) -> Any:
    own = {each: name for name, each in user_files.classes_in(module).items() if _is_model(each)}
    if not own:
        raise LoadError(
            f"{file} defines no model, which is a subclass of OpinionModel. "
            f"To use an agent from it, name a model and give the agent class as {file}:CLASS."
        )
    if len(own) > 1:
        choices = in_words(f"{file}:{name}" for name in own.values())
        raise LoadError(f"{file} defines several models. Choose {choices}.")
    return next(iter(own))


def _is_model(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, models.OpinionModel)
