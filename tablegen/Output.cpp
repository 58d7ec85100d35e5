//===- Output.cpp - Replacing the generated files together ----------------===//

#include "Output.h"
#include "Emit.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/TableGen/Error.h"
#include <csignal>

using namespace llvm;

namespace wavesel {

/// A new file, and the path that it is to take.
using Staged = std::pair<sys::fs::TempFile, std::string>;

template <class T> static cl::opt<T> &option(StringRef Name) {
  return *static_cast<cl::opt<T> *>(cl::getRegisteredOptions()[Name]);
}

/// One new line in a description moves the line numbers in most files'
/// comments. A file that changes in nothing else keeps its time, so that no
/// build compiles it again.
static Error stage(StringRef Path, StringRef Text, std::vector<Staged> &Into) {
  sys::fs::file_status Before;
  bool Exists = !sys::fs::status(Path, Before), KeepsTime = false;
  if (sys::fs::is_directory(Before))
    return errorCodeToError(std::make_error_code(std::errc::is_a_directory));
  if (Exists && option<bool>("write-if-changed"))
    if (auto Old = MemoryBuffer::getFile(Path)) {
      if ((*Old)->getBuffer() == Text)
        return Error::success();
      KeepsTime = withoutComments((*Old)->getBuffer()) == withoutComments(Text);
    }
  SmallString<128> Real;
  if (sys::fs::real_path(Path, Real))
    Real = Path;
  Expected<sys::fs::TempFile> New =
      sys::fs::TempFile::create(Real + ".%%%%%%.tmp");
  if (!New)
    return New.takeError();
  int FD = Into.emplace_back(std::move(*New), Real.str()).first.FD;
  raw_fd_ostream OS(FD, /*shouldClose=*/false, /*unbuffered=*/true);
  OS << Text;
  std::error_code Failure = OS.error();
  OS.clear_error();
  if (!Failure && KeepsTime)
    Failure = sys::fs::setLastAccessAndModificationTime(
        FD, Before.getLastModificationTime());
  return errorCodeToError(Failure);
}

void replaceOutput(const TableGenOutputFiles &Files) {
  StringRef Main = option<std::string>("o");
  if (bool IsDevice = false;
      Main == "-" || (!sys::fs::is_other(Main, IsDevice) && IsDevice))
    return;
  SmallString<128> Stem(Main);
  sys::path::replace_extension(Stem, "");
  std::vector<Staged> Ready;
  auto Stage = [&](const Twine &Path, StringRef Text) {
    if (Error Failure = stage(Path.str(), Text, Ready)) {
      for (auto &[File, Unused] : Ready)
        consumeError(File.discard());
      PrintFatalError("cannot write '" + Path +
                      "': " + toString(std::move(Failure)));
    }
  };
  Stage(Main, Files.MainFile);
  for (const auto &[Suffix, Text] : Files.AdditionalFiles)
    Stage(Stem + Suffix, Text);

  // A signal waits until every file is in its place.
  sigset_t All, Usual;
  sigfillset(&All);
  sigprocmask(SIG_BLOCK, &All, &Usual);
  for (auto &[File, Path] : Ready)
    if (Error Failure = File.keep(Path))
      PrintFatalError("cannot write '" + Path +
                      "': " + toString(std::move(Failure)));
  sigprocmask(SIG_SETMASK, &Usual, nullptr);
  option<bool>("write-if-changed") = true;
}

} // namespace wavesel
