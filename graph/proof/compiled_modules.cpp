#include "graph/proof/compiled_modules.hpp"

#include <fmt/format.h>

#include "graph/support/sorted.hpp"

namespace includelens {

CompiledModules::CompiledModules(const Scan& scan, const Mirror& mirror, Precompile precompile)
    : scan_(scan), mirror_(mirror), precompile_(std::move(precompile)) {
  const ModuleGraph& modules = scan.modules();
  for (const UnitIndex unit : scan.units()) {
    if (!modules.providedBy(unit).empty())
      byUnit_[unit].name = fmt::format("module-{}", fmt::underlying(unit));
  }
  for (const std::vector<const Import*>& cycle : modules.cycles()) inCycles_.push_back(cycle.front()->unit);
  inCycles_ = modules.withImporters(inCycles_);
}

Compilation CompiledModules::provideFor(UnitIndex unit, driver::ModuleFiles& files) {
  if (holds(inCycles_, unit)) return {.reason = "its imports form a cycle"};
  for (const Import& import : scan_.modules().importsOf(unit)) {
    if (files.contains(import.module)) continue;
    Compilation result;
    if (import.provider == Import::Provider::unit) {
      // `files` may hold more than the provider imports, which does no harm.
      result = provideFor(import.providingUnit, files);
      if (result.verdict != Compilation::Verdict::passed) return result;
      result = compileOnce(byUnit_.at(import.providingUnit), scan_.database().entries[import.providingUnit],
                           {.imported = files, .provided = import.module}, files);
    } else if (import.provider == Import::Provider::standardLibrary) {
      result = provideStandard(unit, import.module, files);
    } else if (import.provider == Import::Provider::headerUnit) {
      result.reason = fmt::format("it imports the header unit {}, and those are not compiled", import.module);
    } else {
      result.reason = unresolvedImportMessage(import);
    }
    if (result.verdict != Compilation::Verdict::passed) return result;
  }
  return {Compilation::Verdict::passed};
}

std::optional<CompileEntry> CompiledModules::commandOfStandard(UnitIndex importer,
                                                               const std::string& name) const {
  CompileEntry entry = scan_.database().entries[importer];
  const std::optional<StandardModule> source = scan_.setups().setupFor(entry).toolchain->standardModule(name);
  if (!source) return {};
  entry.file = source->source;
  for (const std::string& folder : source->systemFolders) append(entry.arguments, {"-isystem", folder});
  return entry;
}

std::vector<CompileEntry> CompiledModules::sourcesImportedBy(UnitIndex unit) const {
  std::vector<CompileEntry> sources;
  for (const UnitIndex importer : scan_.modules().withProviders(unit)) {
    if (importer != unit) sources.push_back(scan_.database().entries[importer]);
    for (const Import& import : scan_.modules().importsOf(importer)) {
      if (import.provider != Import::Provider::standardLibrary) continue;
      for (const std::string& name : sortedUnique<std::string>({"std", import.module})) {
        if (std::optional<CompileEntry> entry = commandOfStandard(importer, name))
          sources.push_back(std::move(*entry));
      }
    }
  }
  return sources;
}

// The library's module is compiled with the command of the first unit to import it under each toolchain.
Compilation CompiledModules::provideStandard(UnitIndex importer, const std::string& name,
                                             driver::ModuleFiles& files) {
  if (name != "std" && !files.contains("std")) {
    Compilation base = provideStandard(importer, "std", files);
    if (base.verdict != Compilation::Verdict::passed) return base;
  }
  const std::optional<CompileEntry> entry = commandOfStandard(importer, name);
  if (!entry) return {.reason = fmt::format("the standard library has no module '{}'", name)};
  const std::shared_ptr<const Toolchain> toolchain =
      scan_.setups().setupFor(scan_.database().entries[importer]).toolchain;

  std::unique_lock lock(standardMutex_);
  Module& module = standard_[{toolchain.get(), name}];
  if (module.name.empty()) module.name = fmt::format("standard-{}", standard_.size());
  lock.unlock();
  return compileOnce(module, *entry, {.imported = files, .provided = name}, files);
}

Compilation CompiledModules::compileOnce(Module& module, const CompileEntry& entry,
                                         driver::ModuleOptions options, driver::ModuleFiles& files) {
  options.outputFile = files[options.provided] = joinPath(mirror_.scratch().path(), module.name + ".pcm");
  const std::scoped_lock lock(module.mutex);
  if (!module.result) module.result = precompile_(entry, options, module.name);
  return *module.result;
}

void CompiledModules::forgetDependentsOf(FileId file) {
  if (byUnit_.empty()) return;
  for (const UnitIndex unit : scan_.modules().dependentsOf(file)) {
    if (const auto module = byUnit_.find(unit); module != byUnit_.end()) module->second.result.reset();
  }
}

}  // namespace includelens
