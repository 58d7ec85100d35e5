"""Usage: random_rules.py SEED DIR

Writes random rules, random functions, and the names of the rules that match each
function's last instruction, best first.

A tree is (operator, left, right), a number, or a leaf. In a pattern, a leaf is
"any", "scalar", "constant" or "odd", with a name; in a function, it is a register.
"""

import itertools
import random
import sys
from pathlib import Path

OPCODES = {"sub": "G_SUB", "shl": "G_SHL", "mulhs": "G_SMULH", "mulhu": "G_UMULH"}
COMMUTATIVE = {"mulhs", "mulhu"}
LEAVES = {"any": "i32", "scalar": "SReg_32", "constant": "imm", "odd": "odd"}
VECTORS, SCALARS = ["%0", "%1"], ["%4", "%5"]


def is_operation(tree):
    return isinstance(tree, tuple) and len(tree) == 3


def pattern(depth, names):
    def operand(is_right):
        if depth and random.random() < 0.45:
            return pattern(depth - 1, names)
        if is_right and random.random() < 0.3:
            return random.choice([1, 2, ("constant", next(names)), ("odd", next(names))])
        if random.random() < 0.2:
            return ("any", "same")
        return (random.choice(["any", "any", "scalar"]), next(names))

    return (random.choice(list(OPCODES)), operand(False), operand(True))


def text(tree):
    if is_operation(tree):
        return f"(i32 ({tree[0]} {text(tree[1])}, {text(tree[2])}))"
    return f"(i32 {tree if isinstance(tree, int) else f'{LEAVES[tree[0]]}:${tree[1]}'})"


def instance(tree):
    """A function that has a fair chance of matching the pattern."""
    if random.random() < 0.1 or not isinstance(tree, tuple):
        return tree if isinstance(tree, int) else random.choice(VECTORS + SCALARS)
    if is_operation(tree):
        operands = [instance(tree[1]), instance(tree[2])]
        if random.random() < 0.3 and not isinstance(operands[1], int):
            operands.reverse()
        if isinstance(operands[0], int):
            operands[0] = VECTORS[0]
        return (tree[0], *operands)
    if tree[0] in ("constant", "odd"):
        return random.randint(1, 3)
    return random.choice(SCALARS if tree[0] == "scalar" else VECTORS + SCALARS)


def lower(tree, lines, known):
    """Equal subtrees share a register, so that equality is sameness."""
    if isinstance(tree, str):
        return tree
    if tree not in known:
        if isinstance(tree, int):
            value = f"G_CONSTANT i32 {tree}"
        else:
            operands = [lower(operand, lines, known) for operand in tree[1:]]
            value = f"{OPCODES[tree[0]]} {', '.join(operands)}"
        known[tree] = f"%{7 + len(known)}"
        lines.append(f"{known[tree]}:vgpr(s32) = {value}")
    return known[tree]


def matches(tree, value):
    """Yields, for each way to match, the values that $same stands for."""
    if is_operation(tree):
        if is_operation(value) and value[0] == tree[0]:
            orders = [value[1:], value[:0:-1]] if tree[0] in COMMUTATIVE else [value[1:]]
            for left, right in orders:
                for a, b in itertools.product(matches(tree[1], left), matches(tree[2], right)):
                    yield a | b
    elif isinstance(tree, int):
        if tree == value:
            yield set()
    elif {
        "any": True,
        "scalar": value in SCALARS,
        "constant": isinstance(value, int),
        "odd": isinstance(value, int) and value % 2 == 1,
    }[tree[0]]:
        yield {value} if tree[1] == "same" else set()


def main(seed, folder):
    random.seed(seed)
    names = (f"v{n}" for n in itertools.count())
    patterns = [pattern(2, names) for _ in range(150)]
    # A condition of its own keeps a rule from shadowing those after it.
    rules = [
        'include "Target.td"',
        "def odd : PatLeaf<(i32 imm)>, Where<(seteq (and $value, 1), 1)>;",
    ]
    for number, tree in enumerate(patterns):
        rules.append(
            f"let AddedComplexity = {100 * (len(patterns) - number)} in "
            f"def rule{number} : Pat<{text(tree)}, (V_MOV_B32_e32 {number})>, "
            f"Where<(setne (i32 {number}), -1)>;"
        )

    functions, expected = [], []
    values = [instance(random.choice(patterns)) for _ in range(1500)]
    for number, value in enumerate(filter(is_operation, values)):
        functions.append(f"@f{number}")
        lower(value, functions, {})
        expected.append(f"f{number}")
        for rule, tree in enumerate(patterns):
            if any(len(same) < 2 for same in matches(tree, value)):
                expected.append(f"  rule{rule}")
    assert len(expected) > 3 * len(values), "too few rules match to test their order"

    for name, lines in [("rules.td", rules), ("functions", functions), ("expected", expected)]:
        (folder / name).write_text("\n".join(lines) + "\n")


main(int(sys.argv[1]), Path(sys.argv[2]))
