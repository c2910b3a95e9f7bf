"""usage: python -m pdop [--precision fast] SCRIPT [ARGUMENT...]
       python -m pdop [--precision fast] COMMAND [ARGUMENT...]
       python -m pdop [--precision fast] -m MODULE [ARGUMENT...]

Runs a program as if each of its Python processes began with pdop.patch().
"""

import os
import shutil
import sys
import sysconfig
from pathlib import Path
from typing import NoReturn

from ._compiler import check_precision
from ._error import Error
from ._printable import make_printable

_STARTUP = Path(__file__).parent / "_patching" / "startup"
# What shells give for a command that they cannot find.
_NOT_FOUND = 127


def _find_command(name: str) -> list[str] | None:
    if name.startswith("-") or (name.endswith(".py") and Path(name).is_file()):
        return [sys.executable, name]
    # This environment comes first, even if it is not active.
    search = [sysconfig.get_path("scripts"), *os.get_exec_path()]
    if found := shutil.which(name, path=os.pathsep.join(search)):
        return [found]
    return [sys.executable, name] if Path(name).exists() else None


def _take_precision(arguments: list[str]) -> list[str]:
    """Leaves the option in the environment, and returns the other arguments."""
    option, equals, precision = "".join(arguments[:1]).partition("=")
    if option != "--precision":
        return arguments
    if not equals:
        precision = "".join(arguments[1:2])
    try:
        check_precision(precision)
    except Error as error:
        print(f"pdop: {error}", file=sys.stderr)
        sys.exit(2)
    os.environ["_PDOP_PRECISION"] = precision
    return arguments[1 if equals else 2 :]


def main(arguments: list[str]) -> NoReturn:
    arguments = _take_precision(arguments)
    if arguments[:1] in ([], ["-h"], ["--help"]):
        print(__doc__, end="", file=sys.stdout if arguments else sys.stderr)
        sys.exit(0 if arguments else 2)
    name, *rest = arguments
    command = _find_command(name)
    if command is None:
        message = f"pdop: {make_printable(name)}: no such script or command"
        print(message, file=sys.stderr)
        sys.exit(_NOT_FOUND)
    folders = filter(None, [str(_STARTUP), os.environ.get("PYTHONPATH")])
    os.environ["PYTHONPATH"] = os.pathsep.join(folders)
    try:
        os.execv(command[0], [*command, *rest])
    except OSError as error:
        sys.exit(f"pdop: {make_printable(name)}: {error.strerror}")


if __name__ == "__main__":
    main(sys.argv[1:])
