// Compiling a file in a mirror, with a unit's own trusted compiler and vetted flags.
#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "graph/advice/verify/compiler_errors.hpp"
#include "graph/advice/verify/emitted_code.hpp"
#include "graph/advice/verify/mirror.hpp"

namespace includelens::advice {

struct CompileJob {
  UnitIndex unit{};       ///< Whose command is used.
  FileId file{};          ///< The unit's source, or a file that is compiled alone in its place.
  bool emitsCode = true;  ///< If not, only the syntax is checked.
  bool skipsOptimisation = false;
  bool omitsForcedIncludes = false;
};

struct Compilation {
  enum class Verdict : std::uint8_t { passed, failed, unknown };
  Verdict verdict = Verdict::unknown;
  std::vector<CompilerError> errors;  ///< At least one if it failed.
  std::string reason;                 ///< Why the verdict is unknown.
  EmittedCode code;
};

class Compiler {
public:
  Compiler(const Scan& scan, const Mirror& mirror, const TaskControl& control)
      : scan_(scan), mirror_(mirror), control_(control) {}

  /// Any thread may call it, for different jobs.
  Compilation compile(const CompileJob& job);
  /// Whether the unit is optimised, and would show the same differences sooner if it were not.
  bool canSkipOptimisation(UnitIndex unit) const;

  const SymbolTable& symbols() const { return symbols_; }
  std::size_t runs() const { return runs_; }

private:
  CompileEntry entryFor(const CompileJob& job, const std::string& name) const;
  std::string whyNotMirrored(const std::string& ruleFile, const std::string& directory) const;

  const Scan& scan_;
  const Mirror& mirror_;
  const TaskControl& control_;
  SymbolTable symbols_;
  std::atomic<std::size_t> runs_ = 0;
};

}  // namespace includelens::advice
