//===- Combines.td - Prints the names of LLVM's combines, in their order --===//

include "llvm/Target/Target.td"
include "llvm/Target/GlobalISel/Combine.td"

class NamesOf<GICombine combine> {
  list<string> All = !if(!initialized(combine.Rules),
                         !listflatten(!foreach(member, combine.Rules, NamesOf<member>.All)),
                         [!cast<string>(combine)]);
}
dump "<" # !interleave(NamesOf<all_combines>.All, ";") # ">";
