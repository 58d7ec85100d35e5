"""Inputs that would expose work that grows faster than the program."""

from collections.abc import Callable, Sequence
from pathlib import Path

from bench.llc import WAVESEL, Llc
from bench.report import Cell, table
from bench.speed import TO_MIR


def function(body: Sequence[str], result: str) -> str:
    head = "define i32 @f(i32 %v0, i32 %v1, i32 inreg %s) {"
    return "\n".join([head, *body, f"ret i32 {result}", "}"])


def long_block(size: int) -> str:
    """Hash-like rounds in one block, each reading the two values before it."""
    steps = [
        "add i32 %v{1}, %v{0}",
        "call i32 @llvm.fshl.i32(i32 %v{1}, i32 %v{1}, i32 7)",
        "xor i32 %v{1}, %v{0}",
        "add i32 %v{1}, %s",
        "and i32 %v{1}, %v{0}",
    ]
    body = [f"%v{i + 2} = {steps[i % len(steps)].format(i, i + 1)}" for i in range(size)]
    return function(body, f"%v{size + 1}")


def many_users(size: int) -> str:
    """One uniform value that `size` divergent instructions read."""
    steps = ("add", "xor", "mul")
    body = [f"%v{i + 2} = {steps[i % 3]} i32 %v{i + 1}, %shared" for i in range(size)]
    return function(["%shared = shl i32 %s, 3", *body], f"%v{size + 1}")


def copy_chain(size: int) -> str:
    """A chain of copies with a reader at every link. MIR, since the combiners remove it from IR."""
    body = ["liveins: $vgpr0, $sgpr0", "%c0:_(s32) = COPY $sgpr0", "%v0:_(s32) = COPY $vgpr0"]
    for i in range(size):
        body += [f"%c{i + 1}:_(s32) = COPY %c{i}", f"%v{i + 1}:_(s32) = G_ADD %v{i}, %c{i + 1}"]
    body += [f"$vgpr0 = COPY %v{size}", "S_ENDPGM 0, implicit $vgpr0"]
    head = "---\nname: f\nlegalized: true\ntracksRegLiveness: true\nbody: |\n  bb.0:\n"
    return head + "".join(f"    {line}\n" for line in body)


# LLVM's strength reduction takes minutes on these, whichever selector follows.
ON_IR = (*TO_MIR, "-start-before=irtranslator")
ON_MIR = ("-time-passes", "-x=mir", "-run-pass=wavesel-banks,wavesel-select")
INPUTS: list[tuple[str, Callable[[int], str], int, Sequence[str]]] = [
    ("One basic block", long_block, 40_000, ON_IR),
    ("Users of one value", many_users, 10_000, ON_IR),
    ("Chain of copies", copy_chain, 10_000, ON_MIR),
]


def print_scaling(llc: Llc, target: str, scratch: Path, rounds: int) -> None:
    rows: list[list[Cell]] = []
    module = scratch / "scaling.txt"
    for name, text, size, flags in INPUTS:
        times = []
        for part in (size // 10, size):
            module.write_text(text(part))
            runs = [llc(WAVESEL, target, module, *flags).pass_seconds() for _ in range(rounds)]
            ours = [sum(t for n, t in run.items() if n.startswith("Wavesel")) for run in runs]
            times.append(1000 * min(ours))
        small, large = times
        rows.append([name, size, f"{small:.1f}", f"{large:.1f}", f"{large / small:.1f}"])
    header = ["Input", "Size", "A tenth (ms)", "Whole (ms)", "Growth (10 is linear)"]
    table(f"{target}: time in Wavesel's passes", header, rows)
