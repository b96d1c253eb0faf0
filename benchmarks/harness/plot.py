"""The picture on the performance page."""

import math
from xml.sax.saxutils import escape

TOP, ROW_HEIGHT, WIDTH = 50, 44, 640
# The axis runs over the powers of two from -POWERS to POWERS.
POWERS, DOUBLING = 5, 58


def position(ratio: float) -> float:
    return WIDTH / 2 + DOUBLING * max(-POWERS, min(POWERS, math.log2(ratio)))


def draw(workloads: dict[str, list[float]]) -> str:
    """A row for each workload, with a dot for each of its ratios."""
    bottom = TOP + len(workloads) * ROW_HEIGHT
    svg = [f"<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{bottom + 10}' font-family='sans-serif' font-size='12'>",
           "<rect width='100%' height='100%' fill='white'/>",
           "<text x='10' y='18'>Cruller's time divided by the faster peer's. Left of 1, Cruller is faster.</text>"]
    for power in range(-POWERS, POWERS + 1):
        x = position(2 ** power)
        svg.append(f"<path d='M{x:.0f} {TOP - 4}V{bottom}' stroke='{'#ddd' if power else '#888'}'/>"
                   f"<text x='{x:.0f}' y='{TOP - 10}' text-anchor='middle'>{'1/' * (power < 0)}{2 ** abs(power)}</text>")
    for row, (title, ratios) in enumerate(workloads.items()):
        y = TOP + row * ROW_HEIGHT
        svg.append(f"<text x='10' y='{y + 14}'>{escape(title)}</text>")
        svg += [f"<circle cx='{position(ratio):.0f}' cy='{y + 28}' r='5' fill='#0072b2' opacity='0.6'/>"
                for ratio in ratios if not math.isnan(ratio)]
    return "\n".join([*svg, "</svg>\n"])
