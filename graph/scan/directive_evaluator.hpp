// Gives the values of the directives that expand macros: conditions, computed includes, imports, `#line` and
// `#embed`.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "graph/scan/directive_memo.hpp"
#include "graph/scan/expander.hpp"
#include "graph/scan/header_search.hpp"
#include "graph/scan/unit_record.hpp"

namespace includelens::scan {

/// Where in the unit a directive stands.
struct Position {
  FoundFile found;
  std::uint32_t depth = 0;
  std::int64_t lineShift = 0;    ///< The offset that `#line` set.
  NameId presumedName = noName;  ///< The file name that `#line` gave, with its quotes.
};

/// What a module directive names.
struct ModuleOperand {
  std::string module;  ///< `a.b`, `a.b:part` or `:part`. It is empty for a header unit.
  HeaderName header;
};

/// Each thread needs its own. The methods that take a directive throw DirectiveError.
class DirectiveEvaluator : private BuiltinSource {
public:
  /// What the unit's results so far rest on, apart from files and macros.
  struct Reliance {
    std::vector<std::string> unansweredQueries;  ///< Each was treated as 0.
    std::vector<FileId> filesThatReadTheirLine;
    std::vector<Resource> resources;
    std::size_t work = 0;  ///< The macro expansion done so far.
  };

  DirectiveEvaluator(DiskView& disk, const MacroTable& macros, HeaderSearch& search, VisitRecorder& recorder);

  void startUnit(const PreprocessorSetup& setup, const std::string& sourcePath);
  const Reliance& reliance() const { return reliance_; }

  /// The value of a condition, if it has been met with these macros before. `onRead` is told of those macros.
  template <class OnRead>
  std::optional<bool> recall(DirectiveMemo::Tree tree, OnRead onRead) {
    const auto known = memo_.find(tree, toolchain_, macros_, onRead);
    return known ? std::optional(*known != 0) : std::nullopt;
  }
  bool condition(const Directive& directive, DirectiveMemo::Tree& tree, const Position& position);
  HeaderName computedInclude(const Directive& directive, DirectiveMemo::Tree& tree, const Position& position);
  void renumber(const Directive& directive, Position& position);
  ModuleOperand moduleOperand(const Directive& directive, const Position& position);
  void embed(const Directive& directive, const Position& position);
  /// Returns and clears the reason why the compiler may evaluate the last condition differently, or null.
  const char* takeCaveat() { return std::exchange(caveat_, nullptr); }

private:
  void start(const Directive& directive, const Position& position);
  void remember(DirectiveMemo::Tree& tree, std::uint32_t result);

  bool hasInclude(HeaderName header, bool next) override;
  std::optional<bool> isResourceEmpty(HeaderName resource) override;
  std::int64_t answerQuery(const std::string& query) override;
  std::string valueOf(NameId builtin) override;

  DiskView& disk_;
  const MacroTable& macros_;
  HeaderSearch& search_;
  VisitRecorder& recorder_;
  Expander expander_;
  DirectiveMemo memo_;

  const Toolchain* toolchain_ = nullptr;
  std::span<const std::string> embedFolders_;
  const std::string* sourcePath_ = nullptr;
  Reliance reliance_;
  std::int64_t counter_ = 0;
  const char* caveat_ = nullptr;

  const Position* position_ = nullptr;
  const Directive* directive_ = nullptr;
  bool onlyMacrosMattered_ = true;
};

}  // namespace includelens::scan
