#!/bin/bash
# legal.sh INPUT CPU FEATURES LLC...: compiles with no fallback to SelectionDAG, then assembles.
# The assembler sees breaches of the constant bus limit that the verifier misses.
set -euo pipefail
input=$1 machine=("-mcpu=$2" "-mattr=$3")
shift 3
"$@" -mtriple=amdgcn-amd-amdhsa "${machine[@]}" -global-isel-abort=1 "$input" -o - |
  llvm-mc -triple=amdgcn-amd-amdhsa "${machine[@]}" -filetype=null
