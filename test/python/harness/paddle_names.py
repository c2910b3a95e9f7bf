"""`paddle`, `F` and `C`: the real modules in the worker, mere names elsewhere."""

import sys


class PaddleName:
    """A dotted name that lets a case mention Paddle without importing it."""

    def __init__(self, path):
        self._path = path

    def __getattr__(self, attribute):
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        return PaddleName(f"{self._path}.{attribute}")

    def __call__(self, *arguments, **keywords):
        raise TypeError(f"{self._path} can be called only inside a case's function")

    def __repr__(self):
        return self._path


paddle = sys.modules.get("paddle") or PaddleName("paddle")
F = paddle.nn.functional
# Single ops, with the attribute values that the public functions never pass.
C = paddle._C_ops
