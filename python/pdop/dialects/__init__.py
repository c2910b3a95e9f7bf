"""Op classes, as in `mlir.dialects`."""

from .. import _script  # noqa: F401 (it registers the dialect)
