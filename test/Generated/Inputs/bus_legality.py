"""Gives each VALU rule every mix of operands: bus_legality.py RULES PLUGIN FOLDER

What comes out must pass the machine verifier and the assembler. Of the rules that emit the same
instructions from the same number of operands, one is taken.
A function that fails is left in FOLDER.
"""

import itertools
import random
import re
import sys
from functools import partial

import synthesis
from subtargets import SUBTARGETS, find_faults, reason
from synthesis import Description, Type

KINDS = ["vgpr", "sgpr", "same sgpr", "subregister", "inline", "literal"]
MAX_MIXES = len(KINDS) ** 3  # A rule with more than three operands gets a sample.


class Mixes(synthesis.Function):
    """One rule, over and over. Operands are made once, so most of the code is the rule's."""

    def __init__(self, description, subtarget, rule):
        name = re.sub(r"\W", "_", f"{rule['name']}_{rule['emits'][-1]}")
        super().__init__(description, subtarget, rule, random.Random(name), name)
        self.operands, self.mix, self.position = {}, itertools.repeat("vgpr"), 0
        self.first_sgpr = None
        self.add()
        mixes = [
            mix
            for mix in itertools.product(KINDS, repeat=min(self.position, 5))
            if "same sgpr" not in mix or "sgpr" in mix[: mix.index("same sgpr")]
        ]
        self.shape = (*rule["emits"], self.position)
        self.mixes = self.rng.sample(mixes, min(len(mixes), MAX_MIXES))

    def fill(self):
        for mix in self.mixes:
            self.mix, self.position, self.first_sgpr = itertools.cycle(mix), 0, None
            self.add()
        return self

    def number(self, node):
        return self.rng.choice([1, 8, 0xFF, 0x12345]) if node["kind"] == "constant" else 0

    def form(self, node):
        """The last form is the plain one; the others have modifiers, which take no operand."""
        forms = self.description.forms[node["record"]]
        return [form for form in forms if self.subtarget.allows(form)][-1]

    def make(self, kind, ty, position):
        if kind in ("inline", "literal") and ty.bits <= 64:
            literal = 0x1235 + position if ty.scalar_bits < 64 else 0x40091000 + position
            return self.constant(ty, position + 2 if kind == "inline" else literal)
        if kind != "subregister" or ty.bits not in (16, 32, 64):
            return self.register(ty, "vgpr" if kind == "vgpr" else "sgpr")
        # Neighbouring operands are different parts of one register.
        part = Type(max(ty.bits, 32))
        if part not in self.operands:
            self.emit(f"G_UNMERGE_VALUES {self.register(Type(part.bits, 2), 'sgpr')}", part, part)
            self.operands[part] = self.results
        value = self.operands[part][position % 2]
        cast = "G_TRUNC" if ty.bits == 16 else "G_BITCAST" if ty.lanes > 1 else "G_INTTOPTR"
        return value if ty == part else self.emit(f"{cast} {value}", ty)

    def leaf(self, node, ty):
        kind, position = next(self.mix), self.position
        self.position += 1
        if kind == "same sgpr":
            kind, position = "sgpr", position if self.first_sgpr is None else self.first_sgpr
        elif kind == "sgpr" and self.first_sgpr is None:
            self.first_sgpr = position
        if (kind, ty, position) not in self.operands:
            self.operands[kind, ty, position] = self.make(kind, ty, position)
        return self.operands[kind, ty, position]


def check(subtarget, plugin, functions):
    def llc(flags, some):
        start = ["-x=mir", "-global-isel-abort=1", "-start-before=regbankselect"]
        return subtarget.run("llc", f"-load={plugin}", *start, *flags, text=synthesis.module(some))

    # Verifying after each later pass would take most of the time.
    verify = ["-stop-after=finalize-isel", "-verify-machineinstrs"]
    done = synthesis.run_valid(functions, partial(llc, verify))
    if not done.returncode:
        done = llc([], functions)
    return reason(done) or subtarget.assemble(done.stdout)


def main():
    rules, plugin, folder = sys.argv[1:]
    description, faults = Description(rules), []
    for subtarget in SUBTARGETS:
        by_shape = {}
        for rule in description.rules:
            is_valu = any(name.startswith("V_") for name in rule["emits"])
            if is_valu and not rule["commuted"] and subtarget.allows(rule):
                function = Mixes(description, subtarget, rule)
                by_shape.setdefault(function.shape, function)
        functions = [function.fill() for function in by_shape.values() if function.position]
        for number, function in enumerate(functions):
            function.name = f"f{number}_{function.name}"
        for function, why in find_faults(functions, partial(check, subtarget, plugin)):
            faults.append(synthesis.report(folder, subtarget, function, why))
        mixes = sum(len(function.mixes) for function in functions)
        print(f"{subtarget}: {mixes} mixes of {len(functions)} rules", flush=True)
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
