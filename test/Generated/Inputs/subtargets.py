"""The processors that generated inputs are compiled for, and how a fault is pinned down."""

import re
import subprocess
from dataclasses import dataclass
from functools import cached_property

MAX_FAULTS = 5  # Of one group of functions.


@dataclass(frozen=True)
class Subtarget:
    cpu: str
    attributes: str

    def __str__(self):
        return f"-mcpu={self.cpu} -mattr={self.attributes}"

    @cached_property
    def features(self):
        command = ["wavesel-features", self.cpu, self.attributes]
        return set(subprocess.check_output(command, text=True).split())

    def allows(self, rule):
        return all(
            self.features.issuperset(predicate["all"])
            and self.features.isdisjoint(predicate["none"])
            and not (predicate["any"] and self.features.isdisjoint(predicate["any"]))
            for predicate in rule["predicates"]
        )

    def run(self, tool, *arguments, text):
        triple = "-triple" if tool == "llvm-mc" else "-mtriple"
        machine = [f"{triple}=amdgcn-amd-amdhsa", f"-mcpu={self.cpu}", f"-mattr={self.attributes}"]
        return subprocess.run(
            [tool, *machine, *arguments], input=text, capture_output=True, text=True
        )

    def assemble(self, text):
        """The assembler sees breaches of the constant bus limit that the verifier misses."""
        return reason(self.run("llvm-mc", "-filetype=null", text=text))


SUBTARGETS = [
    Subtarget("gfx900", "+wavefrontsize64"),
    Subtarget("gfx1100", "+wavefrontsize32"),
    Subtarget("gfx1200", "+wavefrontsize32"),
    Subtarget("gfx1030", "+wavefrontsize32"),
    Subtarget("gfx950", "+wavefrontsize64"),
    Subtarget("gfx1030", "+wavefrontsize64"),
    Subtarget("gfx1100", "+wavefrontsize64,-real-true16"),
    Subtarget("gfx1200", "+wavefrontsize64,+real-true16"),
    Subtarget("gfx90a", "+wavefrontsize64"),
]


def reason(done):
    """The part of a tool's messages that says why it failed, or None if it did not."""
    if not done.returncode:
        return None
    why = re.search(r".*(Bad machine code|error:|ERROR|Running pass .* on function)", done.stderr)
    return (
        done.stderr[why.start() if why else 0 :].split("\n #0")[0].split("PLEASE submit")[0][:1200]
        or "it crashed"
    )


def find_faults(functions, check):
    """Calls `check` on the functions together, halving the group to find those at fault.

    `check` returns a message if there is a fault. Returns pairs of a function and its message.
    """
    message = functions and check(functions)
    if not message:
        return []
    if len(functions) == 1:
        return [(functions[0], message)]
    middle = len(functions) // 2
    faults = find_faults(functions[:middle], check)
    if len(faults) < MAX_FAULTS:
        faults += find_faults(functions[middle:], check)
    return faults or [(functions[-1], f"(only after the functions before it) {message}")]
