"""Draws each module's VALU count against the better peer's, as SVG."""

import math
from collections.abc import Sequence
from html import escape

from bench.quality import Case

COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9")
LEFT, RIGHT, TOP, ROW = 220, 760, 64, 30


def text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'


def dot(x: float, y: float, target: int) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4" fill="{COLOURS[target % len(COLOURS)]}"/>'


def svg(cases: Sequence[Case]) -> str:
    names = list(dict.fromkeys(case.name for case in cases))
    targets = list(dict.fromkeys(case.target for case in cases))
    percents = [100 * case.ratio("VALU") for case in cases] + [99, 101]
    low, high = 5 * math.floor(min(percents) / 5), 5 * math.ceil(max(percents) / 5)
    bottom = TOP + ROW * len(names)

    def x(percent: float) -> float:
        return LEFT + (RIGHT - LEFT) * (percent - low) / (high - low)

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 790 {bottom + 30}"'
        ' font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        text(395, 22, "Wavesel's VALU instructions over the better LLVM selector's (lower wins)"),
    ]
    for i, target in enumerate(targets):
        parts += [dot(LEFT + 90 * i, 44, i), text(LEFT + 90 * i + 9, 48, target, "start")]
    for i, name in enumerate(names):
        y, shade = TOP + ROW * i, "#fff" if i % 2 else "#f3f4f6"
        parts.append(f'<rect y="{y}" width="100%" height="{ROW}" fill="{shade}"/>')
        parts.append(text(LEFT - 14, y + 19, name, "end"))
    for tick in sorted({100, *range(low, high + 1, 5 * math.ceil((high - low) / 50))}):
        colour = "#111" if tick == 100 else "#d1d5db"
        parts.append(f'<path d="M{x(tick):.1f} {TOP}V{bottom}" stroke="{colour}"/>')
        parts.append(text(x(tick), bottom + 18, f"{tick / 100:.2f}"))
    for case in cases:
        index = targets.index(case.target)
        y_in_row = ROW * (index + 1) / (len(targets) + 1)
        top = TOP + ROW * names.index(case.name)
        parts.append(dot(x(100 * case.ratio("VALU")), top + y_in_row, index))
    return "\n".join([*parts, "</svg>", ""])
