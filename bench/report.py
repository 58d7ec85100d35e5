"""Progress and tables on the terminal. Tables are Markdown, ready for the docs."""

import sys
from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
Cell = str | int | float


def progress(label: str, items: Sequence[T]) -> Iterator[T]:
    terminal = sys.stderr.isatty()
    for done, item in enumerate(items):
        if terminal or done % max(len(items) // 4, 1) == 0:
            print(f"{label} {done}/{len(items)}", end="\r" if terminal else "\n", file=sys.stderr)
        yield item
    if terminal:
        print("\033[K", end="", file=sys.stderr)


def show(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell
    return f"{cell:,}" if isinstance(cell, int) else f"{cell:.3f}"


def table(title: str, header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
    lines = [list(header), *([show(cell) for cell in row] for row in rows)]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    print(f"\n### {title}\n")
    for first, *rest in lines:
        cells = [first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]
        print(f"| {' | '.join(cells)} |", flush=True)
