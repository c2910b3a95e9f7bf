"""Replacing what other modules have imported by name already."""

import sys
from collections.abc import Mapping
from types import ModuleType


def replace_attributes(module: ModuleType, replacements: Mapping[str, object]) -> None:
    """Sets them in `module`, and wherever a module holds one of the old values.

    Paddle's own modules keep theirs.
    """
    # The old values are kept, so that nothing else can take their identities.
    old = {name: getattr(module, name, None) for name in replacements}
    by_identity = {id(old[n]): new for n, new in replacements.items() if old[n]}
    vars(module).update(replacements)
    for name, other in list(sys.modules.items()):
        if type(other) is not ModuleType or name.partition(".")[0] == "paddle":
            continue
        for key, value in list(vars(other).items()):
            if id(value) in by_identity:
                setattr(other, key, by_identity[id(value)])
