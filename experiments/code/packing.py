"""Pickles users' code whole, with its source text, for a process that has none of its files."""

import functools
import io
import marshal
import pickle
import sys
from types import CodeType, FunctionType
from typing import Any

import cloudpickle

from engine import sources
from engine.declarations import Declaring
from experiments.code.fingerprint import is_users
from experiments.errors import SweepError
from models.user_files import is_local

_CACHED_FUNCTION: Any = type(functools.cache(len))
_MADE_WITH_A_CLASS = ("__dict__", "__weakref__", "_abc_impl")


def pack(value: Any, what: str) -> bytes:
    """`what` names the value in an error."""
    already = cloudpickle.list_registry_pickle_by_value()
    local = [
        module
        for name, module in list(sys.modules.items())
        if is_local(module) and module.__name__ == name and name not in already
    ]
    for module in local:
        cloudpickle.register_pickle_by_value(module)
    pickler = _Pickler(file := io.BytesIO())
    try:
        pickler.dump(value)
    except Exception as error:
        raise _cannot_send(what, error) from error
    finally:
        for module in local:
            cloudpickle.unregister_pickle_by_value(module)
    for name in pickler.filenames:
        sources.remember(name)
    texts = {name: sources.remembered()[name] for name in pickler.filenames}
    return pickle.dumps((what, texts, file.getvalue()))


def unpack(packed: bytes) -> Any:
    what, texts, pickled = pickle.loads(packed)
    sources.adopt(texts)  # without which nothing would compile
    try:
        return pickle.loads(pickled)
    except Exception as error:
        raise _cannot_send(what, error) from error


def _cannot_send(what: str, error: Exception) -> SweepError:
    return SweepError(
        f"{what} cannot be sent to other processes ({error}). "
        "Run the sweep on one worker, with no timeout."
    )


class _Pickler(cloudpickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.filenames: set[str] = set()

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):  # cloudpickle drops the file's name
            self.filenames.add(value.co_filename)
            return marshal.loads, (marshal.dumps(value),)
        if isinstance(value, FunctionType) and is_users(value):
            return self._dynamic_function_reduce(value)  # even if it has taken the name of ours
        if isinstance(value, Declaring) and is_users(value):
            # cloudpickle would sort its parameters and outcomes, and keep what a worker's earlier
            # copy of the class had.
            head = {"__module__": value.__module__, "__qualname__": value.__qualname__}
            body = {k: v for k, v in vars(value).items() if k not in _MADE_WITH_A_CLASS}
            return type(value), (value.__name__, value.__bases__, head), body, None, None, _fill
        if isinstance(value, functools.cached_property):
            return functools.cached_property, (value.func,), {"attrname": value.attrname}
        if isinstance(value, _CACHED_FUNCTION) and is_users(function := value.__wrapped__):
            return _cached, (function, value.cache_parameters())
        return super().reducer_override(value)


def _fill(cls: type, body: dict[str, Any]) -> None:
    for name, value in body.items():
        setattr(cls, name, value)


def _cached(function: Any, settings: dict[str, Any]) -> Any:
    return functools.lru_cache(**settings)(function)
