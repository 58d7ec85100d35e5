"""Prints a function for each floating-point, 16-bit or packed operation and kind of operand."""

import itertools

SCALARS = ["half", "float", "double"]
FLOATS = [*SCALARS, "<2 x half>", "<2 x float>"]
SHORTS = ["i16", "<2 x i16>"]

# Each operation is a body that computes %r from %a, %b and %c. T is their type.
OPERATIONS: list[tuple[list[str], str, str]] = []


def add(types: list[str], body: str, result: str = "T") -> None:
    OPERATIONS.append((types, result, body))


def call(name: str, operands: str, to: str = "r") -> str:
    return f"%{to} = call T @llvm.{name}({', '.join(f'T %{x}' for x in operands)})\n"


for name in ["fadd", "fsub", "fmul", "fdiv"]:
    add(FLOATS, f"%r = {name} T %a, %b")
add(FLOATS, "%r = fneg T %a")
for name in ["fabs", "canonicalize", "floor", "ceil", "trunc", "rint", "round", "sqrt"]:
    add(FLOATS, call(name, "a"))
for name in ["minnum", "maxnum", "minimumnum", "maximum", "copysign"]:
    add(FLOATS, call(name, "ab"))
for outer, inner in itertools.product(["minnum", "maxnum"], repeat=2):
    add(FLOATS, call(inner, "ab", "m") + call(outer, "mc"))
for name in ["fma", "fmuladd"]:
    add(FLOATS, call(name, "abc"))
for name in ["rcp", "rsq", "sqrt", "fract", "frexp.mant"]:
    add(SCALARS, call(f"amdgcn.{name}", "a"))
for name in ["exp2", "log2", "sin", "cos"]:
    add(["half", "float"], call(name, "a"))
add(["float"], call("amdgcn.fmed3", "abc"))
add(SCALARS, "%n = fptosi T %b to i32\n%r = call T @llvm.ldexp(T %a, i32 %n)")
add(SCALARS, "%p = call {T, i32} @llvm.frexp(T %a)\n%r = extractvalue {T, i32} %p, 1", "i32")
CHOOSE = "\n%r = select i1 %p, T %b, T %c"
for name in ["oeq", "one", "olt", "oge", "ord", "uno", "ueq", "ugt", "ule"]:
    add(SCALARS, f"%p = fcmp {name} T %a, %b" + CHOOSE)
add(SCALARS, "%p = call i1 @llvm.is.fpclass(T %a, i32 612)" + CHOOSE)
for integer, sign in itertools.product(["i16", "i32"], "su"):
    add(SCALARS, f"%r = fpto{sign}i T %a to {integer}", integer)
    for wide in SCALARS:
        add([integer], f"%r = {sign}itofp T %a to {wide}", wide)
for narrow, wide in [("half", "float"), ("float", "double"), ("<2 x half>", "<2 x float>")]:
    add([narrow], f"%r = fpext T %a to {wide}", wide)
    add([wide], f"%r = fptrunc T %a to {narrow}", narrow)
WIDEN = "".join(f"%w{x} = fpext T %{x} to float\n" for x in "abc")
MIX = WIDEN + "%m = call float @llvm.fmuladd(float %wa, float %wb, float %wc)\n"
add(["half"], MIX + "%r = fadd float %m, %m", "float")
add(["half"], MIX + "%r = fptrunc float %m to half")
add(["float"], "%r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(T %a, T %b)", "<2 x half>")

for name in ["add", "sub", "mul", "shl", "lshr", "ashr"]:
    add(SHORTS, f"%r = {name} T %a, %b")
add(SHORTS, "%m = mul T %a, %b\n%r = add T %m, %c")
add(SHORTS, "%r = call T @llvm.abs(T %a, i1 false)")
for name in ["uadd.sat", "usub.sat", "sadd.sat", "ssub.sat"]:
    add(SHORTS, call(name, "ab"))
for name in ["smin", "smax", "umin", "umax"]:
    add(SHORTS, call(name, "ab"))
    add(SHORTS, call(name, "ab", "m") + call(name, "mc"))
for name in ["eq", "ne", "slt", "sge", "ugt", "ule"]:
    add(["i16"], f"%p = icmp {name} T %a, %b" + CHOOSE)
for low, high in itertools.product([0, 1], [2, 3]):
    add(["<2 x i16>"], f"%r = shufflevector T %a, T %b, <2 x i32> <i32 {low}, i32 {high}>")


def operand(kind: str, name: str, type_: str) -> tuple[str, str]:
    """The parameter, and the instructions that make %name of it."""
    is_float = type_ in FLOATS
    parameter = f"T {'inreg ' if kind == 's' else ''}%{name}"
    if kind in "vs":
        return parameter, ""
    if kind == "n":
        return (
            parameter + "0",
            f"%{name} = {'fneg T' if is_float else 'sub T zeroinitializer,'} %{name}0\n",
        )
    value = {"i": "2.0", "k": "-7.5"}[kind] if is_float else {"i": "3", "k": "1001"}[kind]
    if type_.startswith("<"):
        value = f"splat ({type_[5:-1]} {value})"
    return parameter + "0", f"%{name} = bitcast T {value} to T\n"


count = 0
for types, result, body in OPERATIONS:
    for type_, kinds in itertools.product(types, ["vvv", "sss", "nsn", "skv", "vik"]):
        parameters, prologue = zip(
            *(operand(k, x, type_) for k, x in zip(kinds, "abc", strict=True)), strict=True
        )
        count += 1
        text = f"define {result} @f{count}({', '.join(parameters)}) {{\n"
        text += f"{''.join(prologue)}{body}\nret {result} %r\n}}"
        print(text.replace("T", type_))
