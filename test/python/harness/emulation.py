"""Runs the libraries of pd-compile on other CPUs, under QEMU."""

import os
import shutil
import subprocess
import tempfile
import weakref
from functools import cache
from pathlib import Path

import ml_dtypes  # noqa: F401 (NumPy learns the name "bfloat16")
import numpy as np
import pytest

import pdop

ARM_COMPILER = "aarch64-linux-gnu-gcc"
ARM_EMULATOR = "qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"
ARM_CPUS = "armv8-a", "neoverse-n1"

needs_emulator = pytest.mark.skipif(
    not (shutil.which(ARM_EMULATOR[0]) and shutil.which(ARM_COMPILER)),
    reason="needs Debian's qemu-user, gcc-aarch64-linux-gnu and libc6-dev-arm64-cross",
)


def unsanitized_environment():
    return os.environ | {"LD_PRELOAD": ""}


def write_library(path, library, **options):
    """As for users, each link has a process of its own."""
    flags = [f"--{name}={value}" for name, value in options.items()]
    command = ["pd-compile", path, "-o", library, *flags]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode in (0, 1), f"pd-compile ended with {result.returncode}"
    if result.returncode:
        raise pdop.Error(result.stderr.removeprefix("pd-compile: error: ").strip())


def build_c(compiler, source, program, *flags):
    command = [compiler, source, f"-I{pdop.include_dir()}", *flags, "-o", program]
    subprocess.run(command, check=True, env=unsanitized_environment())
    return program


@cache
def _scratch():
    return tempfile.TemporaryDirectory()


@cache
def _build_server():
    """The library is preloaded, so one program serves them all."""
    source = Path(__file__).parents[1] / "children/serve_library.c"
    flags = "-fPIC", "-Wl,--unresolved-symbols=ignore-all,--export-dynamic"
    return build_c(ARM_COMPILER, source, Path(_scratch().name, "serve"), *flags)


class EmulatedModel:
    """Is called like a `pdop.Model`, with its inputs in order."""

    def __init__(self, library, emulated_cpu):
        settings = "-cpu", emulated_cpu, "-E", f"LD_PRELOAD={library}"
        self._process = subprocess.Popen(
            [*ARM_EMULATOR, *settings, _build_server()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=unsanitized_environment(),
        )
        weakref.finalize(self, self._process.communicate)

    def __call__(self, *inputs):
        self._send_number(len(inputs))
        for array in inputs:
            shape = np.int64(array.shape)
            for block in array.dtype.name.encode(), shape.tobytes(), array.tobytes():
                self._send_number(len(block))
                self._process.stdin.write(block)
        self._process.stdin.flush()
        if error := self._receive_block():
            raise pdop.Error(error.decode())
        return [self._receive_array() for _ in range(self._receive_number())]

    def _send_number(self, number):
        self._process.stdin.write(number.to_bytes(8, "little"))

    def _receive_number(self):
        data = self._process.stdout.read(8)
        assert data, f"the emulated program ended with {self._process.wait()}"
        return int.from_bytes(data, "little")

    def _receive_block(self):
        return self._process.stdout.read(self._receive_number())

    def _receive_array(self):
        dtype, shape, data = (self._receive_block() for _ in range(3))
        return np.frombuffer(data, dtype.decode()).reshape(np.frombuffer(shape, int))


def compile_for_arm(path, cpu, **options):
    """The emulated CPU is the oldest that should run the code."""
    folder = Path(tempfile.mkdtemp(dir=_scratch().name))
    library = folder / "libmodel.so"
    write_library(path, library, cpu=cpu, **options)
    model = EmulatedModel(library, "cortex-a53" if cpu == "armv8-a" else cpu)
    model.library = library
    weakref.finalize(model, shutil.rmtree, folder, ignore_errors=True)
    return model
