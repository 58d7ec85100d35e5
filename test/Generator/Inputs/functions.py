"""Turns a terse list of functions into MIR.

A line that starts with '@' names a function, and the lines below it are its
instructions. %0 to %3 are 32-bit vector values, %4 and %5 scalar ones, and %6 is
a flat pointer. Lines that start with '#' are for FileCheck.
"""

import sys

INPUTS = [f"%{n}:vgpr(s32) = COPY $vgpr{n}" for n in range(4)] + [
    "%4:sgpr(s32) = COPY $sgpr0",
    "%5:sgpr(s32) = COPY $sgpr1",
    "%6:vgpr(p0) = COPY $vgpr4_vgpr5",
]

for line in sys.stdin:
    line = line.strip()
    if line.startswith("@"):
        print(f"---\nname: {line[1:]}\nbody: |\n  bb.0:")
        print("".join(f"    {copy}\n" for copy in INPUTS), end="")
    elif line and not line.startswith("#"):
        print("    " + line)
