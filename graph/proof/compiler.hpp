// Compiles a file in a mirror, with a trusted compiler and vetted flags, unless the result is remembered.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "graph/build/compilers/module_driver.hpp"
#include "graph/proof/compilation_memory.hpp"
#include "graph/proof/mirror.hpp"
#include "graph/proof/subject.hpp"

namespace includelens {

/// Throws InputError if these messages, of a compiler or about one, show that the disk is full.
void requireRoomDespite(std::string_view messages);

class CompiledModules;

class Compiler {
public:
  Compiler(const MergedGraph& graph, const TaskControl& control);
  ~Compiler();

  /// Makes the mirror show these sorted edits in place of the earlier ones. Nothing may be compiling.
  void show(std::span<const LineEdit> edits);
  /// Adds an edit to all that are shown from now on.
  void alwaysShow(LineEdit edit) { lasting_.insert(std::move(edit)); }
  /// Any thread may call it, for different subjects. It names the output files itself.
  Compilation compile(const Subject& subject, driver::CompileOptions options);
  /// Compiles `code` after the header, with its command's flags but at -O2 or at -O0.
  Compilation compileAfter(const Subject& header, std::string_view code, bool optimises);
  /// Compiles `text` with the entry's command, or if that is empty the entry's own source. Any thread may
  /// call it. A text names the project's files by `pathFor`.
  Compilation compileInstead(CompileEntry entry, const std::string& text, driver::CompileOptions options,
                             bool emitsCode);
  std::string pathFor(const std::string& path) const { return mirror_.pathFor(path); }
  /// Calls `work`, and abandons it at its first compilation that is not remembered. Nothing may be compiling.
  void withoutRunning(const std::function<void()>& work);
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
    std::optional<UnitIndex> importer;  ///< It needs the modules that this unit imports.
  };

  Compilation run(Job job);
  Compilation runAndRemember(Job& job, VettedCommand command, const CompilationMemory::Key& key);
  VettedCommand commandOf(const CompileEntry& entry, bool omitsForcedIncludes) const;
  std::vector<CompileEntry> sourcesOf(const Job& job, const VettedCommand& command) const;
  CompileEntry entryFor(const Subject& subject, const std::string& name, std::string_view code = {}) const;
  std::vector<std::string> filesNamedIn(const std::string& ruleFile, const std::string& directory) const;

  const MergedGraph& graph_;
  const Scan& scan_;
  Mirror mirror_;
  std::string emptyHeader_ = mirror_.scratch().write("empty.h", "");
  std::set<LineEdit> lasting_;
  std::vector<LineEdit> shown_;
  std::unique_ptr<CompiledModules> modules_;
  const TaskControl& control_;
  SymbolTable symbols_;
  CompilationMemory memory_;
  bool mayRun_ = true;
  std::atomic<std::size_t> runs_ = 0;
};

}  // namespace includelens
