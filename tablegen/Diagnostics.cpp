//===- Diagnostics.cpp - Telling the author what is wrong -----------------===//

#include "Diagnostics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace wavesel;

namespace {
struct PatternError : ErrorInfo<PatternError> {
  static char ID;
  StringRef Reason; ///< Empty if the pattern is malformed.
  std::string Detail;

  PatternError(StringRef Reason, std::string Detail)
      : Reason(Reason), Detail(std::move(Detail)) {}
  void log(raw_ostream &OS) const override {
    OS << Reason << (Reason.empty() || Detail.empty() ? "" : ": ") << Detail;
  }
  std::error_code convertToErrorCode() const override {
    return inconvertibleErrorCode();
  }
};
char PatternError::ID;
} // namespace

Error wavesel::malformed(const Twine &Message) {
  return make_error<PatternError>("", Message.str());
}

Error wavesel::unsupported(StringRef Reason, const Twine &Detail) {
  return make_error<PatternError>(Reason, Detail.str());
}

std::string wavesel::suggest(StringRef Name, ArrayRef<StringRef> Names,
                             StringRef Prefix) {
  std::pair<unsigned, StringRef> Best((Name.size() + 1) / 3 + 1, "");
  for (StringRef Candidate : Names)
    if (Candidate != Name)
      Best = std::min(
          Best, {Name.edit_distance_insensitive(Candidate, true, Best.first),
                 Candidate});
  return Best.second.empty()
             ? ""
             : ("; did you mean '" + Prefix + Best.second + "'?").str();
}

std::string wavesel::wrongCount(StringRef Name, size_t Wanted, size_t Given) {
  return ("'" + Name + "' takes " + Twine(Wanted) +
          (Wanted == 1 ? " operand" : " operands") + ", not " + Twine(Given))
      .str();
}

/// The identifiers of the files read so far, or those that follow \p Keyword.
static SmallVector<StringRef> wordsRead(StringRef Keyword) {
  auto InWord = [](char C) { return isAlnum(C) || C == '_' || C == '$'; };
  SmallVector<StringRef> Words;
  for (unsigned Id = 1; Id <= SrcMgr.getNumBuffers(); ++Id)
    for (StringRef Line :
         split(SrcMgr.getMemoryBuffer(Id)->getBuffer(), '\n')) {
      StringRef Previous;
      for (Line = Line.split("//").first.drop_until(InWord); !Line.empty();
           Line = Line.drop_while(InWord).drop_until(InWord)) {
        StringRef Word = Line.take_while(InWord);
        if (Word[0] != '$' && (Keyword.empty() || Previous == Keyword))
          Words.push_back(Word);
        Previous = Word;
      }
    }
  return Words;
}

/// The parser keeps its records to itself until it is done, so the candidates
/// come from the text.
static void printWithSuggestion(const SMDiagnostic &Said, void *) {
  const std::pair<StringRef, StringRef> Complaints[] = {
      {"Variable not defined: '", ""},
      {"Value '", ""},
      {"Couldn't find class '", "class"},
      {"Couldn't find multiclass '", "multiclass"}};
  std::string Message = Said.getMessage().str();
  for (auto [Start, Keyword] : Complaints)
    if (StringRef Rest = Said.getMessage(); Rest.consume_front(Start))
      if (std::string Hint =
              suggest(Rest.split('\'').first, wordsRead(Keyword));
          !Hint.empty())
        Message = Said.getMessage().rtrim('!').str() + Hint;
  SrcMgr.setDiagHandler(nullptr);
  SrcMgr.PrintMessage(errs(), Said.getLoc(), Said.getKind(), Message);
  addParserSuggestions();
}

void wavesel::addParserSuggestions() {
  SrcMgr.setDiagHandler(printWithSuggestion);
}

void Diagnostics::report(const Record *Def, Error E) {
  handleAllErrors(std::move(E), [&](const ErrorInfoBase &Any) {
    const auto *P = Any.isA<PatternError>()
                        ? static_cast<const PatternError *>(&Any)
                        : nullptr;
    if (P && !P->Reason.empty() && !Strict)
      return Skips.push_back({Def, P->Reason, P->Detail});
    // The variants of a pattern tend to fail alike.
    if (Reported.emplace(Def, Any.message()).second)
      PrintError(Def->getLoc(), Any.message());
  });
}
