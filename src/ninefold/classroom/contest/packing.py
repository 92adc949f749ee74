"""Turning a player into bytes that a fresh Python process can load."""

import functools
import io
import pickle
import random
import sys
import threading
from collections.abc import Callable
from importlib.machinery import PathFinder
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle

_SHARED_RANDOM = random.seed.__self__  # type: ignore[attr-defined]
_CachedFunction = type(functools.cache(abs))
# cloudpickle keeps one list of by-value modules for the whole process.
_registry_lock = threading.Lock()


def pack(thing: object) -> tuple[bytes, frozenset[str]]:
    """The pickle, and every name that the functions copied into it mention."""
    buffer = io.BytesIO()
    pickler = _Pickler(buffer)
    with _registry_lock:
        try:
            pickler.dump(thing)
        finally:
            for module in pickler.copied_modules:
                cloudpickle.unregister_pickle_by_value(module)
    return buffer.getvalue(), frozenset(pickler.names)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """cloudpickle, taught three things that students' code commonly needs."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.copied_modules: list[ModuleType] = []
        self.names: set[str] = set()
        self._importable: dict[str, bool] = {"__main__": False}

    def reducer_override(self, obj: Any) -> Any:
        if obj is _SHARED_RANDOM:
            # `from random import choice` must follow the seed of the game, not a frozen state.
            return _shared_random, ()
        if isinstance(obj, ModuleType):
            self._copy_unless_importable(obj.__name__)
        elif isinstance(obj, FunctionType | type | _CachedFunction):
            importable = self._copy_unless_importable(obj.__module__)
            if isinstance(obj, FunctionType):
                self.names.update(obj.__code__.co_names)
            elif isinstance(obj, _CachedFunction) and (
                not importable or "<locals>" in obj.__wrapped__.__qualname__
            ):
                # @cache pickles as a name, which means nothing outside the notebook.
                return _cached, (obj.__wrapped__, obj.cache_parameters())
        return super().reducer_override(obj)

    def _copy_unless_importable(self, name: str) -> bool:
        """A submission loaded from a path cannot be imported by name, so it travels whole."""
        if name not in self._importable:
            module = sys.modules.get(name)
            self._importable[name] = module is not None and _is_importable(module)
            registered = name in cloudpickle.list_registry_pickle_by_value()
            if module is not None and not self._importable[name] and not registered:
                cloudpickle.register_pickle_by_value(module)
                self.copied_modules.append(module)
        return self._importable[name]


def _is_importable(module: ModuleType) -> bool:
    top = module.__name__.partition(".")[0]
    file = getattr(module, "__file__", None)
    if top in sys.stdlib_module_names or top == "ninefold" or not str(file).endswith(".py"):
        return True
    if top != module.__name__:
        return top in sys.modules and _is_found(top, sys.modules[top])
    return _is_found(top, module)


def _is_found(name: str, module: ModuleType) -> bool:
    """Whether a new process that imported this name would get this module."""
    spec = PathFinder.find_spec(name)
    if spec is not None:
        return spec.origin == getattr(module, "__file__", None)
    # Editable installs bring finders of their own.
    return any(finder.find_spec(name, None) for finder in sys.meta_path)


def _shared_random() -> Any:
    return _SHARED_RANDOM


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)
