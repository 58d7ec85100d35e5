"""Runs llc with one of the three selectors, and says what the process cost."""

import os
import re
import resource
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

DAG, GLOBAL, WAVESEL = SELECTORS = ("SelectionDAG", "GlobalISel", "Wavesel")
PEERS = (DAG, GLOBAL)
TRIPLE = "amdgcn-amd-amdhsa"
CPU_LIMIT = 30  # Seconds. Stock GlobalISel takes exponential time on some kernels.


class ToolError(Exception):
    """A tool failed; the argument is the line that says why."""


@dataclass(frozen=True)
class Run:
    messages: str
    seconds: float  # CPU time, user and system.
    megabytes: float  # Peak resident memory.

    def fallbacks(self) -> set[str]:
        return set(re.findall(r"used fallback path for (\S+)", self.messages))

    def pass_seconds(self) -> dict[str, float]:
        """CPU time of each pass, from -time-passes."""
        report = self.messages.split("Pass execution timing report")[1].split("%)  Total\n")[0]
        rows = re.findall(r"([\d.]+) \([ \d.]+%\) +[\d.]+ \([ \d.]+%\)  ([A-Za-z].*)", report)
        return {name: float(seconds) for seconds, name in rows}


def run(command: Sequence[str | Path], limit: int = resource.RLIM_INFINITY) -> Run:
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        with subprocess.Popen(command, stdout=log, stderr=log) as process:
            resource.prlimit(process.pid, resource.RLIMIT_CPU, (limit, limit))
            _, status, usage = os.wait4(process.pid, 0)
        log.seek(0)
        messages = log.read()
    # llc carries on after failing to load a plugin.
    if status or "-load request ignored" in messages:
        reason = re.search(
            r".*(error|Bad machine code|not a recognized processor).*", messages, re.I
        )
        raise ToolError(reason[0][:200] if reason else f"{command[0]} crashed or ran out of time")
    return Run(messages, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


@dataclass(frozen=True)
class Llc:
    plugin: Path
    wavesel_flags: Sequence[str] = ()

    def __call__(
        self, selector: str, target: str, module: Path, *flags: str, output: Path = Path(os.devnull)
    ) -> Run:
        own: dict[str, list[str]] = {
            DAG: [],
            GLOBAL: ["-global-isel", "-global-isel-abort=2"],
            WAVESEL: [f"-load={self.plugin}", *self.wavesel_flags],
        }
        machine = [f"-mtriple={TRIPLE}", f"-mcpu={target}"]
        limit = CPU_LIMIT if selector == GLOBAL else resource.RLIM_INFINITY
        return run(["llc-22", *own[selector], *machine, *flags, module, "-o", output], limit)
