"""Working on the IR from Python. The public names are those of `pdop`.

Importing this package makes PdOp's dialects and passes known to the `mlir` package.
"""

from .._upstream import require_mlir

require_mlir()

from mlir import _mlir_libs  # noqa: E402

from . import _native  # noqa: E402

_native.register_dialects(_mlir_libs.get_dialect_registry())
_native.register_passes()
# The op classes are imported when the first `pd_op` op is looked at.
_mlir_libs._mlir.globals.append_dialect_search_prefix("pdop.dialects")
