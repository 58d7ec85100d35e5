"""Times the three selectors, turn by turn in one run, and keeps each one's best round."""

import statistics
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from bench.llc import DAG, GLOBAL, SELECTORS, WAVESEL, Llc, ToolError, run
from bench.quality import Case
from bench.report import Cell, progress, table

TO_MIR = ("-time-passes", "-stop-after=finalize-isel")
SELECTION = ("InstructionSelect", "Wavesel select")
MEMORY = "Peak memory (MB)"
# Each measure, and the peers that Wavesel is held against.
MEASURES = {
    "Selection (ms)": [GLOBAL],
    "IR to MIR (ms)": [DAG],
    "Whole llc (ms)": [DAG, GLOBAL],
    MEMORY: [DAG, GLOBAL],
}


def finished_by_both(llc: Llc, case: Case, scratch: Path) -> Path:
    """The module without the functions that GlobalISel or Wavesel hands to SelectionDAG."""
    names = llc(GLOBAL, case.target, case.module, *TO_MIR).fallbacks()
    names |= llc(WAVESEL, case.target, case.module, *TO_MIR, "-global-isel-abort=2").fallbacks()
    if not names:
        return case.module
    rest = scratch / "finished.bc"
    run(["llvm-extract-22", "-delete", *(f"-func={n}" for n in names), case.module, "-o", rest])
    return rest


def time_case(
    llc: Llc, case: Case, scratch: Path, rounds: int
) -> dict[tuple[str, str], list[float]]:
    """Samples by measure and selector."""
    # What runs before any selector, and the printer that ends a stopped pipeline.
    before = llc(DAG, case.target, case.module, "-time-passes", "-stop-before=amdgpu-isel")
    shared = before.pass_seconds().keys()
    finished = finished_by_both(llc, case, scratch)
    samples = defaultdict(list)
    for _ in range(rounds):
        for selector in SELECTORS:
            passes = llc(selector, case.target, case.module, *TO_MIR).pass_seconds()
            to_mir = sum(seconds for name, seconds in passes.items() if name not in shared)
            if selector != DAG and finished != case.module:
                passes = llc(selector, case.target, finished, *TO_MIR).pass_seconds()
            selection = sum(passes.get(name, 0) for name in SELECTION)
            whole = llc(selector, case.target, case.module, "-filetype=obj")
            values = [1000 * selection, 1000 * to_mir, 1000 * whole.seconds, whole.megabytes]
            for measure, value in zip(MEASURES, values, strict=True):
                samples[measure, selector].append(value)
    return samples


def print_speed(llc: Llc, cases: Sequence[Case], scratch: Path, rounds: int) -> None:
    results = defaultdict(list)
    for case in progress("Timing", cases):
        try:
            llc(GLOBAL, case.target, case.module, *TO_MIR)
        except ToolError:
            print(f"Stock GlobalISel fails {case.name} on {case.target}, so it is not timed.")
            continue
        results[case.target].append(time_case(llc, case, scratch, rounds))
    for target, timed in results.items():
        rows: list[list[Cell]] = []
        for measure, peers in MEASURES.items():
            bests = {s: [min(samples[measure, s]) for samples in timed] for s in SELECTORS}
            totals = {s: max(bests[s]) if measure == MEMORY else sum(bests[s]) for s in SELECTORS}
            cells = [f"{totals[s]:,.1f}" if totals[s] else "-" for s in SELECTORS]
            peer = min(peers, key=totals.__getitem__)
            rows.append([measure, *cells, totals[WAVESEL] / totals[peer], peer])
        title = f"{target}: CPU time, best of {rounds}"
        table(title, ["Measure", *SELECTORS, "Ratio", "Against"], rows)


def print_load_cost(llc: Llc, target: str, scratch: Path) -> None:
    """The plugin's fixed cost: loading it and setting it up for one empty kernel."""
    module = scratch / "empty.ll"
    module.write_text("define amdgpu_kernel void @empty() {\n  ret void\n}\n")
    pairs = [[llc(s, target, module).seconds for s in (WAVESEL, GLOBAL)] for _ in range(41)]
    cost = statistics.median(loaded - stock for loaded, stock in pairs)
    print(f"\nLoading the plugin adds {1000 * cost:.1f} ms to an empty kernel (median of 41).")
