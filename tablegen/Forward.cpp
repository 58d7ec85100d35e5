//===- Forward.cpp - Standing in for llvm-tblgen --------------------------===//

#include "Forward.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

/// Never one from the PATH, which may belong to another version of LLVM.
static std::string findTool() {
  if (std::optional<std::string> Named =
          sys::Process::GetEnv("WAVESEL_LLVM_TBLGEN"))
    return *Named;
  SmallString<128> Here;
  if (sys::fs::current_path(Here))
    return "";
  for (StringRef Folder = Here; !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    if (sys::fs::exists(Folder + "/CMakeCache.txt") &&
        sys::fs::can_execute(Folder + "/bin/llvm-tblgen"))
      return (Folder + "/bin/llvm-tblgen").str();
  return "";
}

std::optional<int> wavesel::forwardOtherBackend(ArrayRef<char *> Command) {
  SmallVector<StringRef> Arguments(Command);
  const StringRef *Backend = find_if(Arguments, [](StringRef Argument) {
    StringRef Name = Argument.ltrim('-');
    return Name != Argument && Name.starts_with("gen-") &&
           Name != "gen-global-isel" && Name != "gen-rule-list";
  });
  if (Backend == Arguments.end())
    return std::nullopt;

  std::string Tool = findTool(), Message;
  if (Tool.empty()) {
    WithColor::error()
        << *Backend
        << " is left to llvm-tblgen: run this in an LLVM build that has "
           "bin/llvm-tblgen, or name one in WAVESEL_LLVM_TBLGEN\n";
    return 1;
  }
  Arguments[0] = Tool;
  int Status =
      sys::ExecuteAndWait(Tool, Arguments, std::nullopt, {}, 0, 0, &Message);
  if (Status >= 0)
    return Status;
  WithColor::error() << Tool << ": " << Message << '\n';
  return 1;
}
