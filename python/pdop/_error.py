"""The exception that PdOp raises."""


class Error(Exception):
    """A model could not be loaded, compiled or run."""

    __module__ = "pdop"
