"""A copy of a user's class, for workers that cannot import it."""

import io
import marshal
import site
import sys
import sysconfig
from types import CodeType, ModuleType
from typing import Any

import cloudpickle

from experiments.errors import SweepError
from experiments.running.sources import PACKAGES

_LIBRARIES = (sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages())


class _Pickler(cloudpickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):  # cloudpickle drops the file's name, which tracebacks need
            return marshal.loads, (marshal.dumps(value),)
        return super().reducer_override(value)


def pickled(users_class: type) -> bytes:
    """The class, with whatever it uses of the user's own modules."""
    already = cloudpickle.list_registry_pickle_by_value()
    local = [
        module
        for name, module in list(sys.modules.items())
        if is_local(module) and module.__name__ == name and name not in already
    ]
    for module in local:
        cloudpickle.register_pickle_by_value(module)
    try:
        _Pickler(file := io.BytesIO()).dump(users_class)
        return file.getvalue()
    except Exception as error:
        raise SweepError(
            f"{users_class.__qualname__} cannot be sent to other processes ({error}). "
            "Run it on one worker, with no timeout."
        ) from error
    finally:
        for module in local:
            cloudpickle.unregister_pickle_by_value(module)


def is_local(module: Any) -> bool:
    """Whether this is a module of the user's own: neither ours nor an installed library's."""
    file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
    if file is None or file.startswith(_LIBRARIES):
        return False
    return module.__name__.partition(".")[0] not in (*PACKAGES, "experiments")
