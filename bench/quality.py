"""Measures the code that each selector produces."""

import hashlib
import json
import os
import re
import shutil
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from bench.corpus import without_images
from bench.llc import DAG, PEERS, SELECTORS, TRIPLE, WAVESEL, Llc, ToolError, run
from bench.report import progress

TARGETS_WITHOUT_IMAGES = ("gfx942", "gfx950")


@dataclass
class Case:
    """One module on one target."""

    name: str
    target: str
    module: Path
    figures: dict[str, Counter[str]] = field(default_factory=dict)  # By selector.
    statistics: dict[str, dict[str, int]] = field(default_factory=dict)  # -wavesel-stats.
    problem: str = ""
    global_isel_failed: bool = False  # Its figures are then those of its fallback.

    def best(self, figure: str) -> int:
        """The better peer's figure."""
        choose = max if figure == "occupancy" else min
        return choose(self.figures[peer][figure] for peer in PEERS)

    def ratio(self, figure: str) -> float:
        return self.figures[WAVESEL][figure] / max(self.best(figure), 1)


def cases(modules: Sequence[Path], targets: Sequence[str]) -> list[Case]:
    found = []
    for target in targets:
        for module in modules:
            twin = without_images(module)
            usable = twin if target in TARGETS_WITHOUT_IMAGES and twin.exists() else module
            if usable.stat().st_size:
                found.append(Case(module.stem, target, usable))
    return found


def count(assembly: str) -> Counter[str]:
    """Static figures of an assembly file. Registers, occupancy and spills add up its kernels."""

    def total(label: str) -> int:
        return sum(map(int, re.findall(rf"{label} +(\d+)$", assembly, re.M)))

    mnemonics = re.findall(r"^\t([a-z]\w+)", assembly, re.M)
    return Counter(
        VALU=sum(name.startswith("v_") for name in mnemonics),
        instructions=len(mnemonics),
        bytes=total("; codeLenInByte ="),
        VGPRs=total(r"\.vgpr_count:"),
        SGPRs=total(r"\.sgpr_count:"),
        occupancy=total("; Occupancy:"),
        spills=total(r"\.[sv]gpr_spill_count:"),
    )


def peer_assembly(llc: Llc, peer: str, case: Case, cache: Path) -> Path:
    """A peer's output depends only on the module and on llc, so it is compiled once."""
    version = run(["llc-22", "--version"]).messages.encode()
    digest = hashlib.sha256(case.module.read_bytes() + version).hexdigest()[:16]
    cached = cache / f"{case.name}.{case.target}.{peer}.{digest}.s"
    if not cached.exists():
        cache.mkdir(parents=True, exist_ok=True)
        partial = cached.with_suffix(f".{os.getpid()}")
        try:
            llc(peer, case.target, case.module, output=partial)
        except ToolError:
            if peer == DAG:
                raise
            partial.write_text("")
        partial.rename(cached)
    if cached.stat().st_size:
        return cached
    case.global_isel_failed = True
    return peer_assembly(llc, DAG, case, cache)


def measure(llc: Llc, case: Case, output: Path, cache: Path, verify: bool) -> None:
    folder = output / case.target
    folder.mkdir(parents=True, exist_ok=True)
    files = {selector: folder / f"{case.name}.{selector}.s" for selector in SELECTORS}
    statistics = folder / f"{case.name}.json"
    statistics.unlink(missing_ok=True)
    flags = [f"-wavesel-stats={statistics}"] + ["-verify-machineinstrs"] * verify
    try:
        for peer in PEERS:
            shutil.copyfile(peer_assembly(llc, peer, case, cache), files[peer])
        llc(WAVESEL, case.target, case.module, *flags, output=files[WAVESEL])
        machine = [f"-triple={TRIPLE}", f"-mcpu={case.target}"]
        run(["llvm-mc-22", *machine, "-filetype=null", files[WAVESEL]])
    except ToolError as error:
        case.problem = str(error)
        return
    case.figures = {selector: count(file.read_text()) for selector, file in files.items()}
    case.statistics = json.loads(statistics.read_text())


def measure_all(
    llc: Llc, every: Sequence[Case], output: Path, cache: Path, verify: bool, jobs: int
) -> None:
    with ThreadPoolExecutor(jobs) as pool:
        results = [pool.submit(measure, llc, case, output, cache, verify) for case in every]
        for result in progress("Compiling", results):
            result.result()
