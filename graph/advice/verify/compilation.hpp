// Compiles a file in a mirror, with a unit's own trusted compiler and vetted flags.
#pragma once

#include <atomic>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "graph/advice/verify/compiler_errors.hpp"
#include "graph/advice/verify/emitted_code.hpp"
#include "graph/advice/verify/mirror.hpp"
#include "graph/advice/verify/subjects.hpp"
#include "graph/build/compilers/module_driver.hpp"

namespace includelens::advice {

struct Compilation {
  enum class Verdict : std::uint8_t { passed, failed, unknown };
  Verdict verdict = Verdict::unknown;
  std::vector<CompilerError> errors;  ///< A failed compilation has at least one.
  std::string reason;                 ///< It says why the verdict is unknown.
  EmittedCode code;
};

class CompiledModules;

class Compiler {
public:
  Compiler(const Project& project, const TaskControl& control);
  ~Compiler();

  /// Makes the mirror show these sorted edits in place of the earlier ones. Nothing may be compiling.
  void show(std::span<const LineEdit> edits);
  /// Adds an edit to all that are shown from now on.
  void alwaysShow(LineEdit edit) { lasting_.insert(std::move(edit)); }
  /// Any thread may call it, for different subjects. It names the output files itself.
  Compilation compile(const Subject& subject, driver::CompileOptions options);
  /// Compiles `code` after the header, with the unit's flags but at -O2 or at -O0.
  Compilation compileAfter(FileId header, UnitIndex unit, std::string_view code, bool optimises);
  /// Why the unit cannot be compiled here; empty if it can.
  std::string refusalOf(UnitIndex unit) const;
  /// Whether the unit is optimised, and would show the same differences sooner if it were not.
  bool canSkipOptimisation(UnitIndex unit) const;
  bool canWidenExceptionRegions(UnitIndex unit) const;

  const SymbolTable& symbols() const { return symbols_; }
  std::size_t runs() const { return runs_; }

private:
  struct Job {
    std::string name;  ///< For its scratch files.
    CompileEntry entry;
    driver::CompileOptions options;
    driver::ModuleOptions modules;
    bool omitsForcedIncludes = false;
    bool precompiles = false;
  };

  Compilation run(Job job);
  Compilation emit(Job job);
  CompileEntry entryFor(const Subject& subject, const std::string& name, std::string_view code = {}) const;
  std::string whyNotMirrored(const std::string& ruleFile, const std::string& directory) const;

  const Project& project_;
  const Scan& scan_;
  Mirror mirror_;
  std::string emptyHeader_ = mirror_.scratch().write("empty.h", "");
  std::set<LineEdit> lasting_;
  std::vector<LineEdit> shown_;
  std::unique_ptr<CompiledModules> modules_;
  const TaskControl& control_;
  SymbolTable symbols_;
  std::atomic<std::size_t> runs_ = 0;
};

}  // namespace includelens::advice
