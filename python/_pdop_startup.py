"""Loads two of the conda environment's libraries as Python starts.

If another package comes first, `import pdop` is too late to repair either:

- A process keeps the first libstdc++ that it loads. ONNX Runtime and PyTorch load the
  system's, which may be too old for conda-forge's oneDNN and LLVM.
- Paddle loads LLVM's OpenMP behind Intel's, whose symbols then replace half of it.

A `.pth` file of the wheel imports this module. In a build folder it is `sitecustomize`.
"""

import os
import sys

# Every start of Python pays for this, so it imports neither ctypes nor pathlib.
for _name in "libstdc++.so.6", "libomp.so":
    try:
        from _ctypes import dlopen

        if os.access(f"{sys.base_prefix}/conda-meta", os.F_OK):
            dlopen(f"{sys.base_prefix}/lib/{_name}", os.RTLD_LOCAL)
    except (ImportError, OSError):
        pass  # `import pdop` says what is missing.
