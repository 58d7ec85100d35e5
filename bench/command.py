"""The options of `./dev bench`, and the order of its parts."""

import argparse
import os
import re
import sys
from pathlib import Path

from bench import chart, corpus, quality, scaling, speed, summary
from bench.llc import Llc, ToolError
from bench.programs import SETS

TARGETS = "gfx900,gfx942,gfx1030,gfx1100,gfx1200"
PARTS = ("code", "speed", "scaling")


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(error) from None


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", type=Path, help="measure these .bc or .ll files instead of a set")
    add("--set", choices=SETS, default="corpus", help="the programs (default: corpus)")
    add("--modules", type=pattern, default="", metavar="REGEX", help="only these modules")
    add("--targets", default=TARGETS, metavar="A,B", help=f"default: {TARGETS}")
    add("--only", choices=PARTS, action="append", help="only this part; may be repeated")
    add("--no-verify", action="store_true", help="skip the machine verifier, which is slow")
    add("--rounds", type=positive, default=3, help="timing rounds (default: 3)")
    add("--jobs", type=positive, default=os.cpu_count(), help="processes for the code part")
    add("--chart", type=Path, metavar="SVG", help="write the per-module chart")
    add("--cache", type=Path, metavar="DIR", help="downloads and peers' output")
    add("--flag", action="append", default=[], help="an llc flag for Wavesel: --flag=-x")


def chosen_modules(options: argparse.Namespace, cache: Path) -> list[Path]:
    if options.files:
        return [file for file in options.files if options.modules.search(file.stem)]
    programs = [p for p in SETS[options.set] if options.modules.search(p.name)]
    return [corpus.build(program, cache / "modules", cache / "packages") for program in programs]


def main(options: argparse.Namespace, build: Path) -> int:
    output = build / "bench"
    output.mkdir(exist_ok=True)
    cache = (options.cache or output / "cache").resolve()
    parts, targets = options.only or PARTS, options.targets.split(",")
    llc = Llc(build / "lib/wavesel.so", options.flag)
    cases = quality.cases(chosen_modules(options, cache), targets)
    if not cases:
        sys.exit("error: no module matches")

    if "code" in parts:
        verify = not options.no_verify
        quality.measure_all(llc, cases, output, cache / "peers", verify, options.jobs)
    good = [case for case in cases if not case.problem]
    if good and "code" in parts:
        summary.print_code(good)
        print(f"\nAssembly and statistics are in {output}/<target>.")
        if options.chart:
            options.chart.write_text(chart.svg(good))
    try:
        if good and "speed" in parts:
            speed.print_speed(llc, good, output, options.rounds)
            speed.print_load_cost(llc, targets[0], output)
        if "scaling" in parts:
            scaling.print_scaling(llc, targets[0], output, options.rounds)
    except ToolError as error:
        sys.exit(f"error: {error}")
    for case in cases:
        if case.global_isel_failed:
            print(f"Stock GlobalISel fails {case.name} on {case.target}: SelectionDAG stands in.")
        if case.problem:
            print(f"FAILED, and left out above: {case.name} on {case.target}: {case.problem}")
    return int(len(good) < len(cases))
