# Usage: build-plans.sh DIR COMPILER... -- LINKER-FLAGS...
# Compiles the sources that the generator wrote to DIR into DIR/plans.
set -eu
dir=$1
inputs=$(dirname "$0")
shift
compile=()
while [ "$1" != -- ]; do
  compile+=("$1")
  shift
done
shift
compile+=(-O0 -Wall -Werror -I "$inputs" -I "$dir")
"${compile[@]}" -x c++-header "$dir/WaveselPrefix.h" -o "$dir/WaveselPrefix.h.gch"
"${compile[@]}" -include "$dir/WaveselPrefix.h" "$dir"/Wavesel*.cpp \
  "$inputs/Plans.cpp" "$@" -o "$dir/plans"
