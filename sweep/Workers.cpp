//===- Workers.cpp - Work that may crash or hang --------------------------===//

#include "Workers.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"
#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace sweep {

static json::Value toJSON(const Verdict &V) {
  return json::Object{{"kind", int(V.K)},
                      {"detail", json::fixUTF8(V.Detail)},
                      {"operations", json::Array(to_vector_of<std::string>(
                                         V.Operations.keys()))}};
}

bool fromJSON(const json::Value &From, Verdict &V, json::Path At) {
  json::ObjectMapper Fields(From, At);
  int Kind = 0;
  std::vector<std::string> Operations;
  bool Read = Fields && Fields.map("kind", Kind) &&
              Fields.map("detail", V.Detail) &&
              Fields.map("operations", Operations);
  V.K = static_cast<Verdict::Kind>(Kind);
  V.Operations.insert_range(Operations);
  return Read;
}

void Workers::start(const Work &Do, unsigned Seconds, Receiver Then) {
  Worker New{tmpfile(), tmpfile(), std::move(Then)};
  outs().flush();
  pid_t Process = New.Results && New.Messages ? fork() : -1;
  if (Process < 0)
    reportFatalUsageError(Twine("cannot start a worker: ") + strerror(errno));
  if (Process) {
    Running.emplace(Process, std::move(New));
    return;
  }
  constexpr rlim_t MaxMemory = rlim_t(6) << 30;
  const rlimit Time{Seconds, Seconds + 1}, Memory{MaxMemory, MaxMemory},
      NoCore{0, 0};
  setrlimit(RLIMIT_CPU, &Time);
  setrlimit(RLIMIT_AS, &Memory);
  setrlimit(RLIMIT_CORE, &NoCore);
  signal(SIGXCPU, SIG_DFL);
  setenv("LLVM_DISABLE_SYMBOLIZATION", "1", 1);
  dup2(fileno(New.Messages), STDERR_FILENO);
  json::Array Verdicts;
  for (const Verdict &V : Do())
    Verdicts.push_back(toJSON(V));
  raw_fd_ostream(fileno(New.Results), /*shouldClose=*/true)
      << json::Value(std::move(Verdicts));
  _exit(0);
}

static std::string readAndClose(FILE *File) {
  auto Contents = MemoryBuffer::getOpenFile(fileno(File), "", -1);
  std::string Text = Contents ? (*Contents)->getBuffer().str() : "";
  fclose(File);
  return Text;
}

void Workers::finishOne() {
  int Status;
  auto Ended = Running.extract(wait(&Status));
  if (!Ended)
    return;
  std::string Results = readAndClose(Ended.mapped().Results),
              Messages = readAndClose(Ended.mapped().Messages);
  if (!Status)
    return Ended.mapped().Then(json::parse<std::vector<Verdict>>(Results));
  static const Regex Telling("(Bad machine code|[Ee]rror:|ERROR:|Running pass "
                             "'[^']*' on function)[^\n]*");
  SmallVector<StringRef> Found;
  Ended.mapped().Then(createStringError(
      WIFSIGNALED(Status) && WTERMSIG(Status) == SIGXCPU ? "it ran out of time"
      : Telling.match(Messages, &Found) ? Found[0].take_front(300)
                                        : "it crashed"));
}

} // namespace sweep
