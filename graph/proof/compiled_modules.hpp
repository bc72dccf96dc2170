// Compiles the modules that a unit imports, from the mirror, so that verification needs no build.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <span>

#include "graph/build/compilers/module_driver.hpp"
#include "graph/proof/compiler.hpp"
#include "graph/scan/module_graph.hpp"

namespace includelens {

class CompiledModules {
public:
  /// Compiles the entry's source into `options.outputFile`. The name is unique, for scratch files.
  using Precompile = std::function<Compilation(const CompileEntry&, const driver::ModuleOptions& options,
                                               const std::string& name)>;

  CompiledModules(const Scan& scan, const Mirror& mirror, Precompile precompile);

  /// Adds all that the unit imports to `files`. If a module cannot be compiled, the result says why.
  /// Any thread may call it.
  Compilation provideFor(UnitIndex unit, driver::ModuleFiles& files);
  /// Returns the command of each module that the unit imports, directly or not.
  std::vector<CompileEntry> sourcesImportedBy(UnitIndex unit) const;
  /// Forgets the modules that depend on a file whose text in the mirror has changed. No compiler may be
  /// running.
  void forgetDependentsOf(FileId file);

private:
  struct Module {
    std::string name;  ///< For its scratch files.
    std::mutex mutex;
    std::optional<Compilation> result;
  };

  std::optional<CompileEntry> commandOfStandard(UnitIndex importer, const std::string& name) const;
  Compilation provideStandard(UnitIndex importer, const std::string& name, driver::ModuleFiles& files);
  Compilation compileOnce(Module& module, const CompileEntry& entry, driver::ModuleOptions options,
                          driver::ModuleFiles& files);

  const Scan& scan_;
  const Mirror& mirror_;
  Precompile precompile_;
  std::vector<UnitIndex> inCycles_;  ///< These units import a module that imports itself. They are sorted.
  std::map<UnitIndex, Module> byUnit_;
  std::mutex standardMutex_;
  std::map<std::pair<const Toolchain*, std::string>, Module> standard_;
};

}  // namespace includelens
