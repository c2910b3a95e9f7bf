"""Hashes values, functions included, by content and not by place in a file."""

import dataclasses
import hashlib
from functools import partial
from types import CodeType, FunctionType, ModuleType

import numpy as np

from harness.paddle_names import PaddleName

_LITERAL = None | bool | int | float | complex | str | bytes | slice | range


def fingerprint(*values):
    return hashlib.sha256(repr(_describe(values, ())).encode()).hexdigest()[:24]


def _names_used(code):
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_used(constant)


def _function_parts(function):
    """The code, and everything that it can reach: helpers, constants, defaults."""
    scope = function.__globals__
    return (
        function.__code__,
        function.__defaults__,
        function.__kwdefaults__,
        [cell.cell_contents for cell in function.__closure__ or ()],
        {name: scope[name] for name in _names_used(function.__code__) if name in scope},
    )


def _describe(value, callers):
    describe = partial(_describe, callers=callers)
    if isinstance(value, _LITERAL | PaddleName) or value is Ellipsis:
        return repr(value)
    match value:
        case list() | tuple():
            return type(value).__name__, [describe(item) for item in value]
        case set() | frozenset():
            return "set", sorted(repr(describe(item)) for item in value)
        case dict():
            return "dict", describe(list(value.items()))
        case np.ndarray() | np.generic():
            digest = hashlib.sha256(value.tobytes()).hexdigest()
            return value.dtype.name, value.shape, digest
        case ModuleType():
            return "module", value.__name__
        case partial():
            return "partial", describe((value.func, value.args, value.keywords))
        case FunctionType() if value in callers:
            return "recursion", callers.index(value)
        case FunctionType():
            return "function", _describe(_function_parts(value), (*callers, value))
        case CodeType():
            names = (value.co_names, value.co_varnames, value.co_freevars)
            return value.co_code, value.co_argcount, names, describe(value.co_consts)
        case _ if dataclasses.is_dataclass(type(value)):
            return type(value).__name__, describe(vars(value))
    raise TypeError(f"a case cannot depend on {value!r}, whose content is unknown")
