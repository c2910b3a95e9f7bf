# The toolchain that ./dev installs. It also suits micromamba, mamba and conda.
name: pdop
channels:
  - conda-forge
  - nodefaults
dependencies:
  # 19.1.7 is the newest MLIR that conda-forge builds with Python bindings.
  - python=3.12
  - mlir=19.1.7
  - mlir-python-bindings=19.1.7
  - llvmdev=19.1.7
  # This build runs on the threads that it is given.
  - onednn=3.13.4=threadpool*
  - protobuf-c=1.5
  - simdjson=4.6
  - nanobind=2.12
  - numpy=2.5
  - ml_dtypes=0.5
  - pillow=12
  # Building. LLVM's CMake package looks for the last three.
  - clangxx=19.1.7
  - lld=19.1.7
  - compiler-rt=19.1.7
  - cmake=4
  - ninja=1
  - ccache=4
  - zlib
  - zstd-static
  - libxml2-devel
  # The wheel. The sysroot is the oldest glibc that it runs on.
  - sysroot_linux-64=2.28
  - patchelf=0.19
  - pyelftools
  - hatchling=1
  - auditwheel=6
  # The runtime of a model's library for Arm.
  - sysroot_linux-aarch64=2.28
  - libgcc-devel_linux-aarch64
  - libstdcxx-devel_linux-aarch64
  # Testing and linting.
  - clang-tools=19.1.7
  - gtest=1.18
  - lit=22
  - pytest=9
  - pytest-xdist=3
  - ruff=0.16
  - mypy=1.20
  - shellcheck=0.11
  - pip
