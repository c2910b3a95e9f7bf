"""Showing names that come from a model."""


def make_printable(text: str) -> str:
    """Escapes whatever could break a line or control a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
