"""Tables of code figures and of Wavesel's statistics."""

from collections import Counter
from collections.abc import Sequence

from bench.llc import SELECTORS, WAVESEL
from bench.quality import Case
from bench.report import Cell, table

KINDS = ("generated", "handwritten", "delegated")


def statistic(cases: Sequence[Case], section: str) -> Counter[str]:
    return sum((Counter(case.statistics[section]) for case in cases), Counter())


def total(cases: Sequence[Case], selector: str, figure: str) -> int:
    return sum(case.figures[selector][figure] for case in cases)


def print_target(target: str, cases: Sequence[Case]) -> None:
    rows: list[list[Cell]] = [
        [case.name]
        + [case.figures[selector]["VALU"] for selector in SELECTORS]
        + [case.ratio(figure) for figure in ("VALU", "instructions", "bytes", "VGPRs")]
        + [case.figures[WAVESEL][name] - case.best(name) for name in ("occupancy", "spills")]
        for case in cases
    ]
    ratios = ["VALU", "Instructions", "Bytes", "VGPRs", "Occupancy +/-", "Spills +/-"]
    title = f"{target}: VALU instructions, then Wavesel against the better peer"
    table(title, ["Module", *SELECTORS, *ratios], rows)

    rows = []
    for figure in cases[0].figures[WAVESEL]:
        best = sum(case.best(figure) for case in cases)
        totals = [total(cases, selector, figure) for selector in SELECTORS]
        rows.append([figure, *totals, best, totals[-1] / best if best else "-"])
    table(f"{target}: totals", ["Figure", *SELECTORS, "Better per module", "Ratio"], rows)


def print_overview(by_target: dict[str, list[Case]]) -> None:
    rows = []
    for target, cases in by_target.items():
        row: list[Cell] = [target]
        for figure in ("VALU", "instructions", "bytes"):
            row.append(total(cases, WAVESEL, figure) / sum(case.best(figure) for case in cases))
        row.append(max(case.ratio("VALU") for case in cases))
        counts = statistic(cases, "instructions")
        row += [f"{counts[kind] / max(counts.total(), 1):.2%}" for kind in KINDS]
        rows.append([*row, statistic(cases, "functions")["fallback"]])
    header = ["Target", "VALU", "Instructions", "Bytes", "Worst VALU", *KINDS, "fallback"]
    table("Wavesel against the better peer, and who selected", header, rows)


def print_code(cases: Sequence[Case]) -> None:
    by_target: dict[str, list[Case]] = {}
    for case in cases:
        by_target.setdefault(case.target, []).append(case)
    for target, own in by_target.items():
        print_target(target, own)
    print_overview(by_target)
    for kind in KINDS[1:]:
        common = statistic(cases, kind).most_common(12)
        print(f"\nMost often {kind}:", ", ".join(f"{name} {n}" for name, n in common) or "nothing")
