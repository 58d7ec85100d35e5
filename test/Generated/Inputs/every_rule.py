"""Fires every rule: every_rule.py RULES PLUGIN FOLDER. Each run's statistics are left in FOLDER.

The inputs in Rare/ run first. Every other rule gets inputs made from its own pattern. Conditions
are met by trial: constants, flags, modes and what is known of the operands vary between rounds.
"""

import itertools
import json
import random
import re
import shlex
import struct
import subprocess
import sys
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

import synthesis
from subtargets import MAX_FAULTS, SUBTARGETS, find_faults, reason
from synthesis import Description, Type

TRIES = [1, 2, 6, 20, 60, 200, 600]  # For each rule that has yet to fire, round by round.
MAX_TRIES = 4000  # In one round.
ENDLESS = 12  # No pattern has this many nodes of one kind.
# fmt: off
NUMBERS = [
    0, 1, 2, 3, 4, 5, 7, 8, 12, 15, 16, 24, 31, 32, 33, 40, 48, 63, 64, 100, 255, 256, 0xFF00,
    0xFFFF, 0x10000, 0xFF0000, 0xFF00FF, 0xFFFFFF, 0x7FFFFFFF, 0x12345, 0xFFFFFFFF, 1 << 32,
    1 << 31, 1 << 15, 1 << 63, 0x3C00, 0x3F800000, -1, -2, -8, -17, -40, -256, -0x10000,
]
# fmt: on
REALS = [0.0, 0.0, 0.0, 1.0, 1.0, 1.0, -0.0, -1.0, 0.5, 2.0, 4.0, 3.0, 100.0]
MASKS = [1, 0x1C, 0xFC, 0xFF, 0xFF00, 0xFFFC, 0xFFFF0000, 0x7FFFFFFC]
FLOAT_FLAGS = ["nnan", "ninf", "nsz", "contract", "afn"]
INTEGER_FLAGS = {
    "G_ADD": ["nuw", "nsw"],
    "G_SUB": ["nuw", "nsw"],
    "G_MUL": ["nuw", "nsw"],
    "G_SHL": ["nuw", "nsw"],
    "G_OR": ["disjoint"],
    "G_PTR_ADD": ["nuw", "inbounds"],
}
ADVICE = """\
No input made from the pattern fires the rules above. For each, either
  - add a function that fires it to a file in test/Generated/Inputs/Rare/, or
  - remove the rule, if another always wins or a rewrite always takes its input away.
{folder}/NAME.mir has the last tries.
-pass-remarks-missed=wavesel -wavesel-explain-rule=NAME says why a rule loses."""


class Trial(synthesis.Function):
    """One instance of a rule's pattern. A plain one has every flag and nothing else special."""

    def __init__(self, description, subtarget, rng, name, rule, plain):
        super().__init__(description, subtarget, rule, rng, name)

        def sometimes(chance):
            return not plain and rng.random() < chance

        self.numbers, self.leaves = [], {}
        self.hints = [int(n) for n in re.findall(r"(?<![\w$])-?\d+", rule["condition"] or "")]
        self.scalar = (rule["resultBanks"][:1] == ["SGPR"]) != sometimes(0.15)
        self.has_flags = not sometimes(0.3)
        self.known = 0 if plain else rng.choice([0, 0.5, 1, 1])
        self.mixed = sometimes(0.4)
        self.misaligned, self.repeats = sometimes(0.2), sometimes(0.15)
        self.optimised = bool(rule["rewriteSet"]) or not sometimes(0.2)
        self.unused = "ATOMIC" in rule["opcode"] and rng.random() < 0.5
        if sometimes(0.4):
            self.modes["denormal-fp-math-f32"] = "preserve-sign"
        if sometimes(0.3):
            self.modes["amdgpu-ieee"] = "false"
        self.add()

    def number(self, node):
        if match := re.fullmatch(r"f(16|32|64)", node["types"][0]):
            letter = {"16": "e", "32": "f", "64": "d"}[match[1]]
            return int.from_bytes(struct.pack(f">{letter}", self.rng.choice(REALS)))
        related = [m for n in self.numbers[-2:] for m in (n, ~n, n - 16, n + 1, 32 - n)]
        pools = [NUMBERS, NUMBERS[:12], self.hints or NUMBERS, related or NUMBERS[:12]]
        self.numbers.append(self.rng.choice(self.rng.choice(pools)))
        return self.numbers[-1]

    def use(self, values):
        # Some rewrites apply only to a pointer that is used as an address.
        if self.rule["rewriteSet"] and (space := self.types[values[0]].space):
            values = [self.emit(f"G_LOAD {values[0]} :: (load (s32), addrspace {space})", Type(32))]
        if not self.unused:
            super().use(values)

    def flags(self, node):
        is_float = re.match("G_F(?!REEZE|SH|RAME)|G_SELECT", node["opcode"])
        flags = FLOAT_FLAGS if is_float else INTEGER_FLAGS.get(node["opcode"], [])
        return "".join(f"{flag} " for flag in flags) * self.has_flags

    def leaf(self, node, ty):
        """Two forms may have to yield the same value, so some trials have only one of a type."""
        if ty not in self.leaves or not self.repeats:
            self.leaves[ty] = self.new_leaf(node, ty)
        return self.leaves[ty]

    def new_leaf(self, node, ty):
        rng = self.rng
        scalar = self.scalar or (self.mixed and rng.random() < 0.5)
        if node["kind"] == "physical":
            scalar = not node["record"].startswith("VCC")
        bank = node.get("bank") or ("SGPR" if scalar else "VGPR")
        if self.mixed and bank == "SGPR" and ty.bits <= 64 and rng.random() < 0.3:
            return self.constant(ty, self.number(node))
        value = self.register(ty, "sgpr" if bank == "SGPR" else "vgpr")
        if ty.space is not None or not 16 <= ty.bits <= 64 or rng.random() >= self.known:
            return value
        if "f" in node["types"][0]:
            return self.emit(f"nnan G_FMUL {value}, {value}", ty)
        if ty.lanes > 1:
            return value
        if rng.random() < 0.25:
            return self.emit(f"G_SEXT_INREG {value}, {rng.choice([8, 15])}", ty)
        return self.emit(f"G_AND {value}, {self.constant(ty, rng.choice(MASKS))}", ty)


class Campaign:
    def __init__(self, description, plugin, folder):
        self.description, self.plugin, self.folder = description, plugin, folder
        self.runs, self.faults = itertools.count(), []
        self.waiting = defaultdict(list)
        for rule in description.rules:
            if not rule["commuted"]:
                self.waiting[rule["name"]].append(rule)

    def count(self, llc):
        """Calls `llc` with our flags, and strikes off what fired. Returns a fault's message."""
        path = self.folder / f"{next(self.runs)}.json"
        done = llc(f"-load={self.plugin}", f"-wavesel-stats={path}", "-verify-machineinstrs")
        if done.returncode:
            path.unlink(missing_ok=True)
            return reason(done)
        taken = Counter(re.findall(r"^remark: \S+ (\S+): (\S+) .*takes '", done.stderr, re.M))
        for (_, name), times in taken.most_common(1):
            if times >= ENDLESS:
                return f"{name} fired {times} times: it must not match its own result"
        for name in json.loads(path.read_text())["rules"]:
            self.waiting.pop(name, None)
        return None

    def run_file(self, path):
        for flags in re.findall(r"^[;#] llc (.*)", path.read_text(), re.M):
            command = ["llc", "-mtriple=amdgcn-amd-amdhsa", *shlex.split(flags), path, "-o=-"]
            if fault := self.count(
                lambda *ours, c=command: subprocess.run([*c, *ours], capture_output=True, text=True)
            ):
                self.faults.append(f"FAULT in {path} with {flags}\n{fault}")

    def run_trials(self, subtarget, rewrite_set, trials):
        early = rewrite_set == "Early"
        passes = "wavesel-prepare,legalizer," * early + "wavesel-banks,wavesel-select"
        flags = ["-x=mir", f"-run-pass={passes}", "-global-isel-abort=0", "-o=/dev/null"]
        if rewrite_set:
            names = ",".join({trial.rule["name"] for trial in trials})
            flags += ["-pass-remarks=wavesel", f"-wavesel-explain-rule={names}"]

        def llc(ours, some):
            return subtarget.run("llc", *ours, *flags, text=synthesis.module(some, not early))

        def check(some):
            return self.count(lambda *ours: synthesis.run_valid(some, partial(llc, ours)))

        for trial, fault in find_faults(trials, check):
            self.waiting.pop(trial.rule["name"], None)
            self.faults.append(synthesis.report(self.folder, subtarget, trial, fault, not early))

    def run_round(self, number, tries):
        batches = defaultdict(list)
        for name, rules in self.waiting.items():
            # The seed is not the name, so that a rule keeps its inputs when its line moves.
            rng = random.Random(f"{rules[0]['opcode']} {rules[0]['result']} {number}")
            for _ in range(min(tries, 1 + MAX_TRIES // len(self.waiting))):
                rule = rng.choice(rules)
                able = [subtarget for subtarget in SUBTARGETS if subtarget.allows(rule)]
                if able and "malformed" not in rule:
                    subtarget = rng.choice(able[: 2 * number + 1])
                    batch = batches[subtarget, rule["rewriteSet"]]
                    label = re.sub(r"\W", "_", f"try{len(batch)}_{name}")
                    batch.append(Trial(self.description, subtarget, rng, label, rule, not number))
        for (subtarget, rewrite_set), trials in batches.items():
            trials = [trial for trial in trials if "malformed" not in trial.rule]
            if trials := [trial for trial in trials if trial.rule["name"] in self.waiting]:
                self.run_trials(subtarget, rewrite_set, trials)
        return [trial for trials in batches.values() for trial in trials]


def main():
    folder = Path(sys.argv[3])
    folder.mkdir(parents=True)
    campaign = Campaign(Description(sys.argv[1]), sys.argv[2], folder)
    for path in sorted(Path(__file__).with_name("Rare").iterdir()):
        campaign.run_file(path)
    for number, tries in enumerate(TRIES):
        trials = campaign.run_round(number, tries)
        print(f"Round {number}: {len(campaign.waiting)} rules have not fired", flush=True)
        if len(campaign.faults) >= MAX_FAULTS:
            sys.exit("\n".join(campaign.faults))
    for name, (rule, *_) in campaign.waiting.items():
        own = [trial for trial in trials if trial.rule["name"] == name][:20]
        (folder / f"{name}.mir").write_text(synthesis.module(own))
        campaign.faults.append(f"{name} never fired: {rule['pattern']} => {rule['result']}")
    if campaign.waiting:
        campaign.faults.append(ADVICE.format(folder=folder))
    sys.exit("\n".join(campaign.faults) or 0)


if __name__ == "__main__":
    main()
