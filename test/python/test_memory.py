"""Capping and releasing a model's working memory."""

import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from mlir import ir
from numpy.testing import assert_array_equal

import pdop
from harness.building import build_module
from pdop.dialects import pd_op
from small_network import DIGITS, draw_picture, write_network

LIMIT = 24 << 20


def resident_bytes():
    status = Path("/proc/self/status").read_text()
    return 1024 * int(re.search(r"VmRSS:\s*(\d+)", status)[1])


@pytest.fixture(scope="module", params=["auto", "onednn"])
def capped(request, tmp_path_factory):
    path = write_network(tmp_path_factory.mktemp("network"))
    return pdop.compile(path, request.param, threads=2, memory_limit=LIMIT)


def test_too_large_an_input_is_an_error(capped):
    small = draw_picture(40, 50)
    expected = capped(small)
    message = rf"needs at least \d+ bytes, and the memory limit is {LIMIT} \(input 'x'"
    with pytest.raises(pdop.Error, match=message):
        capped(draw_picture(600, 600))
    assert_array_equal(capped(small), expected)


def test_a_view_is_not_copied_beyond_the_limit(capped):
    assert capped.memory_limit == LIMIT
    with pytest.raises(pdop.Error, match="a dense copy of input 'x' needs"):
        capped(np.broadcast_to(np.float32(0), (1, 3, 2**20, 2**20)))


def test_calls_that_fit_one_at_a_time_take_turns(capped):
    pictures = [draw_picture(200 + n, 300 - n) for n in range(12)]
    capped.release_memory()
    expected = [capped(picture) for picture in pictures]
    assert LIMIT / 3 < capped.working_memory <= LIMIT
    with ThreadPoolExecutor(6) as pool:
        for found, wanted in zip(pool.map(capped, pictures), expected, strict=True):
            assert_array_equal(found, wanted)
            assert capped.working_memory <= LIMIT


def test_released_memory_goes_back_to_the_system(capped):
    picture = draw_picture(250, 250)
    expected = capped(picture)
    held, before = capped.working_memory, resident_bytes()
    capped.release_memory()
    assert capped.working_memory == 0
    assert before - resident_bytes() > held / 2 > 1e6
    assert_array_equal(capped(picture), expected)


def test_the_machine_is_the_default_limit():
    text = """
    func.func @model(%x: tensor<1xf32>, %shape: tensor<3xi64>) -> tensor<?x?x?xf32> {
      %0 = pd_op.expand %x, %shape : (tensor<1xf32>, tensor<3xi64>) -> tensor<?x?x?xf32>
      return %0 : tensor<?x?x?xf32>
    }"""
    model = pdop.compile(ir.Module.parse(text, ir.Context()))
    assert (
        0 < model.memory_limit < os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE")
    )
    with pytest.raises(pdop.Error, match=f"the memory limit is {model.memory_limit}"):
        model(np.float32([1]), np.int64([2**16] * 3))


def test_limit_from_the_command_line_or_the_environment(monkeypatch):
    command = ["pd-run", DIGITS, "--random-input", "x=500x1x28x28"]
    monkeypatch.setenv("PDOP_MEMORY_LIMIT", "1K")
    for flags, limit in [([], 1024), (["--memory-limit", "2K"], 2048)]:
        run = subprocess.run(command + flags, capture_output=True, text=True)
        assert run.returncode == 1
        assert f"the memory limit is {limit} " in run.stderr


@pytest.mark.parametrize(
    ("size", "expected"),
    [(7, 7), (np.int64(7), 7), ("8", 8), ("1.5k", 1536), ("2 GiB", 2 << 30)],
)
def test_sizes(size, expected):
    module = build_module(pd_op.relu, (1,))
    assert pdop.compile(module, memory_limit=size).memory_limit == expected


@pytest.mark.parametrize("size", [-1, True, 0.5, "", "G", "2X"])
def test_bad_sizes(size):
    with pytest.raises(pdop.Error, match="memory_limit must be a number of bytes"):
        pdop.compile(DIGITS, memory_limit=size)
