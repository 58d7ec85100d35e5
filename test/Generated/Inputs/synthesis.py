"""Builds generic MIR from the patterns that `wavesel-tblgen -gen-rule-list` describes."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

POINTER_BITS = {0: 64, 1: 64, 2: 32, 3: 32, 4: 64, 5: 32, 6: 32}
POINTER_MAKERS = "PTR_ADD|PTRMASK|INTTOPTR|FRAME_INDEX|GLOBAL_VALUE"
SYMBOLS = {"G_FRAME_INDEX": "%stack.0", "G_GLOBAL_VALUE": "@shared"}


@dataclass(frozen=True)
class Type:
    scalar_bits: int
    lanes: int = 1
    space: int | None = None

    @staticmethod
    def of(name):
        lanes, bits = re.fullmatch(r"(?:v(\d+))?[a-z]+(\d+)", name).groups()
        return Type(int(bits), int(lanes or 1))

    @property
    def bits(self):
        return self.scalar_bits * self.lanes

    def __str__(self):
        scalar = f"s{self.scalar_bits}" if self.space is None else f"p{self.space}"
        return f"<{self.lanes} x {scalar}>" if self.lanes > 1 else scalar


S32 = Type(32)


class Description:
    def __init__(self, path):
        listing = json.loads(Path(path).read_text())
        self.rules, self.forms = listing["rules"], defaultdict(list)
        for form in listing["forms"]:
            self.forms[form["formOf"]].append(form)


class Function:
    """A function that grows by one instance of a pattern at a time.

    A subclass says in `leaf` what stands for the values that a pattern leaves open.
    """

    def __init__(self, description, subtarget, rule, rng, name):
        self.description, self.subtarget, self.rng, self.name = description, subtarget, rng, name
        self.rule, self.lines, self.live, self.modes = rule, [], set(), {}
        self.next_register, self.has_branch = 0, False
        self.misaligned, self.optimised = False, True
        self.results, self.types = [], {}

    def emit(self, text, *types, bank="_"):
        """Adds an instruction with results of these types, and returns the first."""
        self.results = names = [f"%r{len(self.lines)}_{i}" for i in range(len(types))]
        self.types.update(zip(names, types, strict=True))
        results = ", ".join(f"{name}:{bank}({ty})" for name, ty in zip(names, types, strict=True))
        self.lines.append(f"{results} = {text}" if types else text)
        return names[0] if names else None

    def register(self, ty, bank):
        """A value that nothing is known about."""
        if ty.bits == 1:
            operands = f"{self.register(S32, bank)}, {self.register(S32, bank)}"
            return self.emit(f"G_FREEZE {self.emit(f'G_ICMP intpred(ult), {operands}', ty)}", ty)
        if ty.bits % 32:
            wide = self.register(Type(32, ty.lanes), bank)
            return self.emit(f"G_FREEZE {self.emit(f'G_TRUNC {wide}', ty)}", ty)
        count = ty.bits // 32
        step = 4 * -(-count // 4) if count > 2 else count
        first = -(-self.next_register // step) * step
        first = first if first + count <= 16 else 0
        self.next_register = first + count
        names = [f"{bank}{8 + first + i}" for i in range(count)]
        self.live.update(names)
        return self.emit(f"COPY ${'_'.join(names)}", ty)

    def constant(self, ty, number, bank="_"):
        if ty.lanes > 1:
            parts = [self.constant(Type(ty.scalar_bits), number)] * ty.lanes
            return self.emit(f"G_BUILD_VECTOR {', '.join(parts)}", ty, bank=bank)
        return self.emit(f"G_CONSTANT i{ty.bits} {number % (1 << ty.bits)}", ty, bank=bank)

    def number(self, node):
        """A value for a constant that a condition may restrict."""
        raise NotImplementedError

    def leaf(self, node, ty):
        raise NotImplementedError

    def flags(self, node):
        return ""

    def form(self, node):
        forms = self.description.forms[node["record"]]
        return self.rng.choice([form for form in forms if self.subtarget.allows(form)])

    def memory(self, node, ty):
        """The memory operand of an access to a value of this type, and the pointer's type."""
        spaces = node.get("addressSpaces", [1])
        space = 4 if 4 in spaces and 1 not in spaces else spaces[0]
        bits = node.get("memoryBits", ty.bits)
        size = f"({ty if bits == ty.bits else Type(bits)})"
        alignment = max(node.get("minAlignment", 1), min(1 << (bits // 8 - 1).bit_length(), 4))
        if "ATOMIC" in node["opcode"]:
            access, alignment = 'load store syncscope("agent") monotonic', bits // 8
        else:
            access = "store" if node["opcode"] == "G_STORE" else "invariant load"
            access += " monotonic" * node.get("atomic", False)
        if self.misaligned and "monotonic" not in access:
            alignment = 1
        elif "minAlignment" not in node and self.rng.random() < 0.5:
            alignment = 1 << (bits // 8 - 1).bit_length()
        text = f" :: ({access} {size}, align {alignment}, addrspace {space})"
        return text, Type(POINTER_BITS[space], space=space)

    def operation(self, node, scope, types, bank):
        opcode, children, suffix = node["opcode"], list(node.get("children", [])), ""
        operands, wanted = [], {}
        if re.search(POINTER_MAKERS, opcode) and types[0].space is None:
            space = 5 if opcode == "G_FRAME_INDEX" else 1 if types[0].bits == 64 else 3
            types = [Type(types[0].bits, space=space)]
        if opcode in ("G_PTR_ADD", "G_PTRMASK"):
            wanted[0] = types[0]
        elif opcode == "G_PTRTOINT":
            wanted[0] = Type(types[0].bits, space=1 if types[0].bits == 64 else 3)
        elif opcode in SYMBOLS:
            operands.append(SYMBOLS[opcode])
        elif opcode == "G_SEXT_INREG" and children[1]["kind"] == "immediate":
            width = self.number(children.pop()) % types[0].bits or 8
            suffix = f", {width}"
        elif re.search("^G_([SZ]EXT)?LOAD$|^G_STORE$|ATOMIC", opcode):
            value = types[0] if types else Type.of(children[0]["types"][0])
            suffix, wanted[int(not types)] = self.memory(node, value)
        elif opcode in ("G_ICMP", "G_FCMP"):
            code = children.pop()
            kind, field = ("intpred", "integer") if opcode == "G_ICMP" else ("floatpred", "float")
            default = self.rng.choice(["ult", "ugt", "eq" if opcode == "G_ICMP" else "oeq"])
            operands.append(
                f"{kind}({code.get(f'{field}Predicate', default).split('_')[-1].lower()})"
            )
        if "intrinsic" in node:
            operands.append(f"intrinsic(@{node['intrinsic']})")
        for position, child in enumerate(children):
            operand = self.value(child, scope, wanted.get(position))
            ty = self.types.get(operand)
            if ty and ty.space is not None and position not in wanted:
                operand = self.emit(f"G_PTRTOINT {operand}", Type(ty.bits))
            operands.append(operand)
        text = f"{self.flags(node)}{opcode} {', '.join(operands)}{suffix}"
        return self.emit(text, *types, bank=bank)

    def value(self, node, scope, wanted=None, bank="_"):
        """The operand that stands for a node. `wanted` is a pointer type, where one is needed."""
        name, kind = node.get("name"), node["kind"]
        if name in scope:
            return scope[name]
        types = [Type.of(ty) for ty in node["types"] if ty and ty[-1].isdigit()]
        if wanted and kind == "operation" and not re.search(POINTER_MAKERS, node["opcode"]):
            return self.emit(f"G_INTTOPTR {self.value(node, scope)}", wanted)
        types[:1] = [wanted] if wanted else types[:1]
        if kind == "operation":
            operand = self.operation(node, scope, types, bank)
        elif kind == "form":
            operand = self.value(self.form(node)["source"], {}, wanted)
        elif kind == "block":
            operand, self.has_branch = "%bb.2", True
        elif kind == "immediate":
            operand = str(self.number(node) % (1 << min(types[0].bits, 6)))
        elif kind == "symbol":
            operand = str(Type.of(node["record"]).scalar_bits)
        elif kind in ("number", "splat"):
            operand = self.constant(types[0], node["value"], bank)
        elif kind == "constant":
            operand = self.constant(types[0], self.number(node), bank)
        else:
            operand = self.leaf(node, types[0])
        if name:
            scope[name] = operand
        return operand

    def add(self):
        """Adds an instance of the rule's pattern, and a user of its results."""
        rule = self.rule
        # A vector result is asked for, as a user in a loop might. A scalar one must follow.
        forced = rule["resultBanks"] in (["VGPR"], ["VCC"]) and not rule["rewriteSet"]
        bank = rule["resultBanks"][0].lower() if forced else "_"
        if self.value(rule["source"], {}, bank=bank):
            self.use(self.results)

    def use(self, values):
        self.emit("S_NOP 0" + "".join(f", implicit {value}" for value in values))

    def declaration(self):
        attributes = " ".join(f'"{key}"="{value}"' for key, value in self.modes.items())
        attributes += " noinline optnone" * (not self.optimised)
        return f"  define void @{self.name}() {attributes} {{ ret void }}\n"

    def definition(self, legalized):
        # In the entry block, the verifier would miss a use that comes before its definition.
        live = f"liveins: {', '.join(f'${name}' for name in sorted(self.live))}"
        body = [live, *(line for line in self.lines if "COPY $" in line), "bb.1:"]
        body += [line for line in self.lines if "COPY $" not in line] + ["bb.2:"] * self.has_branch
        flush = self.modes.get("denormal-fp-math-f32") == "preserve-sign"
        return "\n".join(
            [
                f"---\nname: {self.name}\nlegalized: {str(legalized).lower()}",
                *["stack: [{id: 0, size: 4}]"] * any("%stack" in line for line in body),
                "tracksRegLiveness: true\nmachineFunctionInfo:",
                "  scratchRSrcReg: '$sgpr0_sgpr1_sgpr2_sgpr3'",
                "  frameOffsetReg: '$sgpr33'\n  stackPtrOffsetReg: '$sgpr32'\n  mode:",
                f"    ieee: {self.modes.get('amdgpu-ieee', 'true')}",
                f"    fp32-input-denormals: {str(not flush).lower()}",
                f"    fp32-output-denormals: {str(not flush).lower()}",
                "body: |\n  bb.0:",
                *(f"  {line}" for line in body),
                "  S_ENDPGM 0\n...\n",
            ]
        )


def module(functions, legalized=True):
    declarations = "".join(function.declaration() for function in functions)
    definitions = "".join(function.definition(legalized) for function in functions)
    return f"--- |\n  @shared = external addrspace(3) global i32\n{declarations}...\n{definitions}"


def run_valid(functions, run):
    """Calls `run` on the functions, removing and marking rules whose input is malformed.

    Patterns do not say all that an instruction demands of its operands, so some guesses are wrong.
    """
    while True:
        done = run(functions)
        before_any_pass = re.search(r"^- function: +(\S+)", done.stderr.split("# After")[0], re.M)
        if not before_any_pass:
            return done
        rule = next(function.rule for function in functions if function.name == before_any_pass[1])
        print(f"note: the input made for {rule['name']} is malformed, and is left out", flush=True)
        rule["malformed"] = True
        functions[:] = [function for function in functions if function.rule is not rule]


def report(folder, subtarget, function, message, legalized=True):
    """Saves a function that is at fault, and says so."""
    path = Path(folder, f"{function.name}.{subtarget.cpu}.mir")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(module([function], legalized))
    return f"FAULT with {subtarget} on {path}\n{message}"
