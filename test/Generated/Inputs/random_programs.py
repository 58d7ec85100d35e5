"""Compiles and assembles random functions: random_programs.py PLUGIN FOLDER SEED COUNT.

Each subtarget gets COUNT functions of its own, and the last few unoptimised as well. They are
never run, so they need to be valid but not meaningful. One that fails is left in FOLDER.
"""

import random
import sys
from functools import partial
from pathlib import Path

from subtargets import SUBTARGETS, find_faults, reason

INTEGERS = ["i8", "i16", "i32", "i32", "i32", "i64", "<2 x i16>", "<4 x i8>", "<3 x i32>"]
INTEGERS += ["i64", "<3 x i16>", "<2 x i64>", "i128"]
FLOATS = ["half", "float", "float", "double", "<2 x half>", "<2 x float>", "<4 x half>"]
TYPES = ["i1", *INTEGERS, *FLOATS]
BITS = {f"i{bits}": bits for bits in (1, 8, 16, 32, 64, 128)}
BITS |= {"half": 16, "float": 32, "double": 64}

# Operations by kind of type. A name with a number is an intrinsic with that many operands.
LOGIC = "and or xor".split()
INTEGER_OPERATIONS = (
    "add add sub mul shl lshr ashr and or xor udiv srem smin/2 smax/2 umin/2 umax/2 fshl/3 fshr/3 "
    "ctpop/1 bitreverse/1 uadd.sat/2 ssub.sat/2 ucmp/2 scmp/2 sdiv urem usub.sat/2 sadd.sat/2"
).split()
FLOAT_OPERATIONS = (
    "fadd fsub fmul fdiv fneg fneg fabs/1 fma/3 fmuladd/3 minnum/2 maxnum/2 copysign/2 floor/1 "
    "sqrt/1 canonicalize/1 minimum/2 maximumnum/2 round/1 trunc/1 rint/1"
).split()
ATOMICS = "add sub and or xor xchg min umax uinc_wrap".split()
SPACES = [0, 1, 1, 3, 4, 5]
# Either side of the inline constants' range, and of the ranges of offsets.
NUMBERS = [0, 1, -1, 7, 16, 31, 64, 65, -16, -17, 255, 0xFFFF, 0xFFFFFF, 0x3F800000, 0x123456789]
REALS = ["0.0", "-0.0", "0.5", "1.0", "-4.0", "3.0", "1024.0", "-0.375"]
OFFSETS = [0, 16, 2032, 2048, 4080, 4096, 65520, 65536, 1 << 20, 1 << 23, -16, -2048, -4112]


def lanes(ty):
    return int(ty[1:].split()[0]) if ty[0] == "<" else 1


def element(ty):
    return ty.split()[-1].rstrip(">")


def with_element(ty, new):
    return f"<{lanes(ty)} x {new}>" if lanes(ty) > 1 else new


class Function:
    def __init__(self, seed):
        rng, name = random.Random(seed), f"seed{seed}"
        self.rng, self.name, self.lines, self.block = rng, name, [], "entry"
        kernel = rng.random() < 0.5
        types = [f"ptr addrspace({space})" for space in (0, 1, 3, 4)] + rng.sample(TYPES[1:], 5)
        self.values = [(ty, f"%a{i}") for i, ty in enumerate(types)]
        marks = ["" if kernel or rng.random() < 0.5 else " inreg" for _ in types]
        parameters = [f"{ty}{m} {v}" for (ty, v), m in zip(self.values, marks, strict=True)]
        self.emit("ptr addrspace(5)", "alloca [64 x i32], align 16, addrspace(5)")
        self.emit("i32", "call i32 @llvm.amdgcn.workitem.id.x()")
        self.region(depth=2)
        head = f"define {'amdgpu_kernel ' * kernel}void @{name}({', '.join(parameters)}) {{"
        self.text = "\n".join([head, "entry:", *self.lines, "  ret void", "}"])

    def emit(self, ty, instruction):
        name = f"%v{len(self.lines)}"
        self.lines.append(f"  {name} = {instruction}")
        self.values.append((ty, name))
        return name

    def constant(self, ty):
        if lanes(ty) > 1:
            parts = [f"{element(ty)} {self.constant(element(ty))}" for _ in range(lanes(ty))]
            return f"<{', '.join(parts)}>"
        if ty in FLOATS:
            return self.rng.choice(REALS)
        return str(self.rng.choice(NUMBERS) % (1 << BITS[ty]))

    def variable(self, ty):
        known = [name for own, name in self.values if own == ty]
        return self.rng.choice(known[-3:]) if known else self.load(ty)

    def operand(self, ty, depth):
        """A constant, an earlier value, or a new expression of at most this depth."""
        if self.rng.random() < 0.2:
            return self.constant(ty)
        if depth <= 0 or self.rng.random() < 0.3:
            return self.variable(ty)
        makers = [self.operate] * 5 + [self.convert, self.convert, self.select, self.load]
        makers += [self.rng.choice([self.call, self.count, self.freeze])]
        return self.rng.choice(makers)(ty, depth - 1)

    def operate(self, ty, depth):
        names = LOGIC if ty == "i1" else FLOAT_OPERATIONS if ty in FLOATS else INTEGER_OPERATIONS
        name, _, count = self.rng.choice(names).partition("/")
        flags = self.rng.choice(["", "", "contract ", "fast "]) if ty in FLOATS else ""
        operands = [self.operand(ty, depth) for _ in range(int(count or 2 - (name == "fneg")))]
        if not count:
            return self.emit(ty, f"{name} {flags}{ty} {', '.join(operands)}")
        arguments = ", ".join(f"{ty} {operand}" for operand in operands)
        return self.emit(ty, f"call {flags}{ty} @llvm.{name}({arguments})")

    def call(self, ty, depth):
        return self.emit(ty, f"call {ty} @elsewhere({ty} {self.operand(ty, depth)})")

    def freeze(self, ty, depth):
        return self.emit(ty, f"freeze {ty} {self.rng.choice(['poison', self.operand(ty, depth)])}")

    def count(self, ty, depth):
        if ty not in INTEGERS:
            return self.operate(ty, depth)
        name, poison = self.rng.choice(["ctlz", "cttz", "abs"]), self.rng.choice([0, 1])
        return self.emit(ty, f"call {ty} @llvm.{name}({ty} {self.operand(ty, depth)}, i1 {poison})")

    def compare(self, ty, depth):
        tests = ["fcmp olt", "fcmp une", "fcmp uno"] if ty in FLOATS else ["icmp eq", "icmp slt"]
        operands = f"{self.variable(ty)}, {self.operand(ty, depth)}"
        return self.emit(with_element(ty, "i1"), f"{self.rng.choice(tests)} {ty} {operands}")

    def select(self, ty, depth):
        arms = ", ".join(f"{ty} {self.operand(ty, depth)}" for _ in range(2))
        return self.emit(ty, f"select i1 {self.operand('i1', depth)}, {arms}")

    def convert(self, ty, depth):
        source = self.rng.choice([other for other in TYPES[1:] if other != ty])
        if ty == "i1" and lanes(source) == 1:
            return self.compare(source, depth)
        value = f"{source} {self.operand(source, depth)}"
        old, new = BITS[element(source)], BITS[element(ty)]
        if old * lanes(source) == new * lanes(ty):
            return self.emit(ty, f"bitcast {value} to {ty}")
        if element(ty) == source:
            into, index = self.operand(ty, depth), self.operand("i32", 0)
            return self.emit(ty, f"insertelement {ty} {into}, {value}, i32 {index}")
        if element(source) == ty:
            return self.emit(ty, f"extractelement {value}, i32 {self.operand('i32', 0)}")
        if lanes(source) != lanes(ty):
            return self.convert(ty, depth)
        casts = {
            (False, False): ["trunc"] if new < old else ["zext", "sext"],
            (False, True): ["sitofp", "uitofp"],
            (True, False): ["fptosi", "fptoui"],
            (True, True): ["fptrunc"] if new < old else ["fpext"],
        }[source in FLOATS, ty in FLOATS]
        return self.emit(ty, f"{self.rng.choice(casts)} {value} to {ty}")

    def address(self, spaces):
        ty = f"ptr addrspace({self.rng.choice(spaces)})"
        pointer = next(name for own, name in self.values if own == ty)
        if self.rng.random() < 0.6:
            pointer = self.emit(
                "", f"getelementptr i128, {ty} {pointer}, i32 {self.variable('i32')}"
            )
        offset, bounds = self.rng.choice(OFFSETS), self.rng.choice(["", "inbounds "])
        return f"{ty} " + self.emit("", f"getelementptr {bounds}i8, {ty} {pointer}, i32 {offset}")

    def load(self, ty, depth=0):
        if ty == "i1":
            return self.compare("i32", depth)
        if ty in ("i32", "i64") and self.rng.random() < 0.2:
            operands = f"{self.address([1, 3])}, {ty} {self.operand(ty, depth)}"
            order = 'syncscope("agent") monotonic, !amdgpu.no.remote.memory !{}'
            return self.emit(ty, f"atomicrmw {self.rng.choice(ATOMICS)} {operands} {order}")
        return self.emit(
            ty, f"load {ty}, {self.address(SPACES)}, align {self.rng.choice([2, 4, 16])}"
        )

    def store(self, ty, value):
        address = self.address([space for space in SPACES if space != 4])
        self.lines.append(f"  store {self.rng.choice(['', 'volatile '])}{ty} {value}, {address}")

    def branch(self, targets, label):
        """Ends the current block, whose name is returned, and starts another."""
        self.lines += [f"  br {targets}", f"{label}:"]
        old, self.block = self.block, label
        return old

    def region(self, depth):
        for _ in range(self.rng.randint(1, 3)):
            ty = self.rng.choice([*TYPES, "i1", "i1"])
            makers = [self.operate, *[self.conditional, self.loop] * (depth > 0)]
            self.store(ty, self.rng.choice(makers)(ty, depth or 2))

    def conditional(self, ty, depth):
        other, test, n = self.operand(ty, 1), self.convert("i1", 1), len(self.lines)
        before = self.branch(f"i1 {test}, label %then{n}, label %join{n}", f"then{n}")
        visible = len(self.values)
        self.region(depth - 1)
        taken = self.operand(ty, 2)
        end = self.branch(f"label %join{n}", f"join{n}")
        del self.values[visible:]
        return self.emit(ty, f"phi {ty} [{taken}, %{end}], [{other}, %{before}]")

    def loop(self, ty, depth):
        first, n = self.operand(ty, 1), len(self.lines)
        before = self.branch(f"label %loop{n}", f"loop{n}")
        phi = len(self.lines)
        self.emit(ty, f"phi {ty} [{first}, %{before}]")
        self.region(depth - 1)
        last, again = self.operate(ty, 1), self.convert("i1", 1)
        latch = self.branch(f"i1 {again}, label %loop{n}, label %exit{n}", f"exit{n}")
        self.lines[phi] += f", [{last}, %{latch}]"
        return last


def module(functions):
    return "".join(f"{function.text}\n" for function in functions) + "declare void @elsewhere()\n"


def check(subtarget, flags, functions):
    text = module(functions)
    done = subtarget.run("llc", *flags, "-global-isel-abort=1", "-verify-machineinstrs", text=text)
    return reason(done) or subtarget.assemble(done.stdout)


def main():
    plugin, folder, first, count = sys.argv[1], Path(sys.argv[2]), *map(int, sys.argv[3:])
    folder.mkdir(parents=True, exist_ok=True)
    compiled, faults = 0, []
    for number, subtarget in enumerate(SUBTARGETS):
        functions = [Function(first + number * count + i) for i in range(count)]
        for level, some in ("-O2", functions), ("-O0", functions[count * 3 // 4 :]):
            compiled += len(some)
            for function, why in find_faults(
                some, partial(check, subtarget, [f"-load={plugin}", level])
            ):
                path = folder / f"{function.name}.ll"
                path.write_text(module([function]))
                faults.append(f"FAULT with {subtarget} {level} on {path}\n{why}")
    print(f"{compiled} functions, {len(faults)} faults")
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
