"""Compiles a module with IREE, and runs its function `model` on each list of arrays.

usage: run_in_iree.py MODULE FEEDS RESULTS

The last two are pickles.
"""

import pickle
import sys
from pathlib import Path

import iree.compiler
import iree.runtime

module, feeds, results = map(Path, sys.argv[1:])
flags = ["--iree-llvmcpu-target-cpu=host", "--iree-input-demote-f64-to-f32=false"]
binary = iree.compiler.compile_file(
    str(module), target_backends=["llvm-cpu"], extra_args=flags
)
model = iree.runtime.load_vm_flatbuffer(binary, driver="local-task")["model"]
outputs = []
for feed in pickle.loads(feeds.read_bytes()):
    found = model(*feed)
    outputs.append(
        [item.to_host() for item in (found if isinstance(found, tuple) else [found])]
    )
results.write_bytes(pickle.dumps(outputs))
