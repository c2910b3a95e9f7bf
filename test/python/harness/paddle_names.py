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


def converted(function):
    """`function` as `paddle.jit.to_static` rewrites it."""

    def call(*arguments):
        translator = paddle.jit.dy2static.program_translator
        base = paddle.base.dygraph.base
        # Paddle 2 has the second name.
        guard = (
            getattr(base, "to_static_mode_guard", None) or base._to_static_mode_guard_
        )
        with guard(True):
            return translator.convert_to_static(function)(*arguments)

    return call
