"""Draws the speed-ups of a run as an SVG bar chart."""

import math
from html import escape

from report import count_threads
from results import Results

WIDTH = 720
LEFT, RIGHT, TOP, BOTTOM = 160, 50, 44, 30
ROW, BAR = 26, 16
STEP = 0.5
FASTER, SLOWER, INK, GRID = "#2563a8", "#c2622d", "#222", "#ddd"


def draw_text(x: float, y: float, text: str, anchor: str = "start") -> str:
    return f'<text x="{x:.1f}" y="{y}" text-anchor="{anchor}">{escape(text)}</text>'


def draw_chart(results: Results) -> str:
    threads = results.most_threads
    bars = {
        comparison.name: speed_up
        for comparison in results.comparisons
        if (speed_up := comparison.speed_up("auto", threads))
    }
    steps = math.ceil(max([1, *bars.values()]) / STEP)
    unit = (WIDTH - LEFT - RIGHT) / (steps * STEP)
    bottom = TOP + ROW * len(bars)
    title = f"PdOp's speed-up over the fastest peer, on {count_threads(threads)}"

    shapes = [
        f"<title>{escape(title)}</title>",
        '<rect width="100%" height="100%" fill="white"/>',
        f'<g font-weight="bold">{draw_text(LEFT, 24, title)}</g>',
    ]
    for tick in (step * STEP for step in range(steps + 1)):
        x = LEFT + tick * unit
        colour = INK if tick == 1 else GRID
        shapes.append(f'<path d="M{x:.1f} {TOP - 4}V{bottom}" stroke="{colour}"/>')
        shapes.append(draw_text(x, bottom + 18, f"{tick:g}", "middle"))
    for row, (name, speed_up) in enumerate(bars.items()):
        y = TOP + row * ROW
        shapes += [
            draw_text(LEFT - 8, y + BAR - 3, name, "end"),
            f'<rect x="{LEFT}" y="{y}" width="{speed_up * unit:.1f}" height="{BAR}" '
            f'fill="{FASTER if speed_up >= 1 else SLOWER}"/>',
            draw_text(
                LEFT + max(speed_up, 1) * unit + 6, y + BAR - 3, f"{speed_up:.2f}"
            ),
        ]
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" '
        f'height="{bottom + BOTTOM}" font-family="sans-serif" font-size="13" '
        f'fill="{INK}">'
    )
    return "\n".join([opening, *shapes, "</svg>\n"])
