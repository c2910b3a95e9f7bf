"""Runs a page's Python and shell blocks in order, as a reader would.

It reads them from standard input, as a pickled list of (language, code, page, line).
"""

import pickle
import subprocess
import sys
import types


def run_shell(code):
    command = ["bash", "-euo", "pipefail", "-c", code]
    return subprocess.check_output(command, stderr=subprocess.STDOUT, text=True)


def follow(blocks):
    # The page's functions must be in `__main__`, where pickle looks for them.
    page_module = sys.modules["__main__"] = types.ModuleType("__main__")
    for language, code, page, line in blocks:
        print(f"--- {page}:{line}", flush=True)
        if language == "python":
            exec(compile("\n" * (line - 1) + code, page, "exec"), vars(page_module))
        elif language == "sh":
            print(run_shell(code))
        else:
            command, _, expected = code.removeprefix("$ ").partition("\n")
            output = run_shell(command)
            assert expected.strip() in output, output


if __name__ == "__main__":
    try:
        follow(pickle.load(sys.stdin.buffer))
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error}\n{error.output}")
