"""The bars of a chart, drawn in eighths of a line."""

_EIGHTHS = " ▁▂▃▄▅▆▇█"


def bar(share: float, height: int) -> list[str]:
    """A character for each line, from the top. Anything above nothing shows, however small."""
    eighths = max(round(min(max(share, 0), 1) * height * 8), share > 0)
    return [_EIGHTHS[min(max(eighths - 8 * line, 0), 8)] for line in reversed(range(height))]
