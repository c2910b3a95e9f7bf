"""Running code as soon as another module has been imported."""

import sys
from collections.abc import Callable, Sequence
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

Hook = Callable[[ModuleType], object]


def when_imported(name: str, hook: Hook) -> None:
    """Calls `hook` with the module: now, or else before any importer gets it."""
    if module := sys.modules.get(name):
        hook(module)
    else:
        sys.meta_path.insert(0, _HookingFinder(name, hook))


class _HookingFinder:
    def __init__(self, name: str, hook: Hook) -> None:
        self._name, self._hook = name, hook

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name != self._name:
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            spec = finder.find_spec(name, path, target)
            if spec and spec.loader:
                spec.loader = _HookingLoader(spec.loader, self._hook)
                return spec
        return None


class _HookingLoader(Loader):
    def __init__(self, loader: Loader, hook: Hook) -> None:
        self._loader, self._hook = loader, hook

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return self._loader.create_module(spec)

    def exec_module(self, module: ModuleType) -> None:
        self._loader.exec_module(module)
        self._hook(module)
