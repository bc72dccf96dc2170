#include "graph/advice/verify/compilation.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "graph/advice/verify/coff_assembly.hpp"
#include "graph/advice/verify/compiled_modules.hpp"
#include "graph/build/compilers/driver.hpp"
#include "graph/build/compilers/vetted_command.hpp"
#include "graph/build/flags/flags.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"

namespace includelens::advice {
namespace {

constexpr std::chrono::minutes compileTimeout{15};
constexpr std::uint64_t maxMessageBytes = 64 << 20;
constexpr std::uint64_t maxAssemblyBytes = 1 << 30;

/// Splits a Make rule into its words.
std::vector<std::string> filesInRule(std::string_view rule) {
  std::vector<std::string> files(1);
  for (std::size_t at = 0; at < rule.size(); ++at) {
    const std::string_view pair = rule.substr(at, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      files.back() += rule[++at];
    } else if (rule[at] == ' ' || rule[at] == '\n' || rule[at] == '\r') {
      if (!files.back().empty()) files.emplace_back();
    } else {
      files.back() += rule[at];
    }
  }
  return files;
}

/// Such a unit makes a precompiled header, and no code.
bool compilesHeader(const CompileEntry& entry) {
  const std::vector<Flag> flags = parseFlags(entry);
  const auto language = std::ranges::find(flags, FlagMeaning::language, &Flag::meaning);
  return language == flags.end() ? hasHeaderName(entry.file) : language->value.ends_with("-header");
}

std::string refusalToCompile(const VettedCommand& command) {
  if (command.family == CompilerFamily::msvc)
    return "the code that cl emits cannot be compared; configure a build with clang-cl for this";
  return command.refusal;
}

}  // namespace

Compiler::Compiler(const Project& project, const TaskControl& control)
    : project_(project), scan_(project.scan()), mirror_(project), control_(control) {
  const auto precompile = [this](const CompileEntry& entry, const driver::ModuleOptions& modules,
                                 const std::string& name) {
    return run({name,
                entry,
                {.assemblyFile = mirror_.scratch().vacate(name + ".out")},
                modules,
                false,
                /*precompiles=*/true});
  };
  modules_ = std::make_unique<CompiledModules>(scan_, mirror_, precompile);
}

Compiler::~Compiler() = default;

void Compiler::show(std::span<const LineEdit> edits) {
  std::vector<LineEdit> all;
  std::ranges::merge(edits, lasting_, std::back_inserter(all));
  mirror_.show(all);
  std::vector<LineEdit> changed;
  std::ranges::set_symmetric_difference(shown_, edits, std::back_inserter(changed));
  for (const LineEdit& edit : changed) modules_->forgetDependentsOf(*project_.find(edit.file));
  shown_.assign(edits.begin(), edits.end());
}

std::string Compiler::refusalOf(UnitIndex unit) const {
  if (scan_.skipsToPrecompiledHeader(unit)) return std::string(whyPrecompiledSkipIsUnchecked);
  return refusalToCompile(scan_.setups().vettedCommandFor(scan_.database().entries[unit]));
}

bool Compiler::canSkipOptimisation(UnitIndex unit) const {
  return driver::canSkipOptimisation(*scan_.setups().setupFor(scan_.database().entries[unit]).toolchain);
}

bool Compiler::canWidenExceptionRegions(UnitIndex unit) const {
  return driver::canWidenExceptionRegions(*scan_.setups().setupFor(scan_.database().entries[unit]).toolchain);
}

// A file is compiled alone through a source that includes it, as its users would.
CompileEntry Compiler::entryFor(const Subject& subject, const std::string& name,
                                std::string_view code) const {
  CompileEntry entry = scan_.database().entries[subject.unit];
  if (subject.file == scan_.sourceOf(subject.unit)) return entry;
  const std::string_view extension =
      scan_.modules().providedBy(subject.unit).empty() ? extensionOf(entry.file) : ".cpp";
  entry.file = mirror_.scratch().write(
      name + std::string(extension),
      fmt::format("#include \"{}\"\n{}", mirror_.pathFor(scan_.pathOf(subject.file)), code));
  return entry;
}

std::string Compiler::whyNotMirrored(const std::string& ruleFile, const std::string& directory) const {
  if (!realFileSystem().isFile(ruleFile)) return "the compiler did not say which files it read";
  for (const std::string& file : filesInRule(realFileSystem().readText(ruleFile, maxMessageBytes))) {
    if (mirror_.isBypassedBy(joinPath(directory, file)))
      return fmt::format("it reads {} by a path that bypasses the edited mirror of the project", file);
  }
  return {};
}

Compilation Compiler::run(Job job) {
  const CompileEntry& entry = job.entry;
  const PreprocessorSetup setup = scan_.setups().setupFor(entry);
  const auto redirect = [&](const std::string& path) -> std::string {
    const auto names = [&](const ForcedInclude& forced) {
      return joinPath(entry.directory, forced.name) == path;
    };
    if (job.omitsForcedIncludes && std::ranges::any_of(setup.forcedIncludes, names)) return emptyHeader_;
    return mirror_.pathFor(path);
  };
  VettedCommand command = scan_.setups().vettedCommandFor(entry, redirect);
  if (std::string refusal = refusalToCompile(command); !refusal.empty())
    return {.reason = std::move(refusal)};
  ++runs_;

  platform::ProcessRequest& request = command.request;
  job.options.ruleFile = mirror_.scratch().vacate(job.name + ".rule");
  if (setup.toolchain->dialect().modules) {
    job.modules.mapperFile =
        mirror_.scratch().write(job.name + ".map", driver::moduleMapperText(job.modules));
    driver::addModuleArguments(job.modules, command);
  }
  command.add(driver::compileArguments(*setup.toolchain, job.options));
  if (job.precompiles) command.add(driver::precompileArguments(command.family, job.modules));
  request.timeLimit = compileTimeout;
  request.maxBytes = maxMessageBytes;
  request.stop = control_.stop;

  const platform::ProcessResult ended = platform::runProcess(request);
  control_.throwIfCancelled();
  if (ended.end != platform::ProcessResult::End::exited) return {.reason = "the compiler " + ended.failure()};
  if (!ended.succeeded()) {
    std::vector<CompilerError> errors =
        errorsIn(mirror_.withRealPaths(ended.errors), mirror_.withRealPaths(request.directory));
    if (errors.empty()) errors.push_back({.message = "the compiler " + ended.failure()});
    return {Compilation::Verdict::failed, std::move(errors)};
  }
  if (std::string reason = whyNotMirrored(job.options.ruleFile, request.directory); !reason.empty())
    return {.reason = std::move(reason)};
  return {Compilation::Verdict::passed};
}

Compilation Compiler::compile(const Subject& subject, driver::CompileOptions options) {
  const std::string name = fmt::format("{}-{}-{}", subject.unit, subject.file, subject.omitsForcedIncludes);
  const bool isAlone = subject.file != scan_.sourceOf(subject.unit);
  Job job{.name = name, .entry = entryFor(subject, name), .omitsForcedIncludes = subject.omitsForcedIncludes};
  Compilation imports = modules_->provideFor(subject.unit, job.modules.imported);
  if (imports.verdict != Compilation::Verdict::passed) return imports;
  if (!isAlone) job.modules.provided = scan_.modules().providedBy(subject.unit);
  job.modules.outputFile = mirror_.scratch().vacate(name + ".pcm");

  const bool emits = subject.emitsCode() && !compilesHeader(job.entry);
  job.options = std::move(options);
  if (emits) job.options.assemblyFile = mirror_.scratch().vacate(name + ".out");
  // A file that is compiled alone gets warnings that it never does in the build, as for unused functions.
  job.options.toleratesWarnings = isAlone;
  Compilation result = emits ? emit(std::move(job)) : run(std::move(job));
  mirror_.scratch().vacate(name + ".pcm");
  return result;
}

Compilation Compiler::compileAfter(FileId header, UnitIndex unit, std::string_view code, bool optimises) {
  const std::string name = "probe";
  return emit({.name = name,
               .entry = entryFor({Subject::Kind::header, unit, header}, name, code),
               .options = {.assemblyFile = mirror_.scratch().vacate(name + ".out"),
                           .skipsOptimisation = !optimises && canSkipOptimisation(unit),
                           .toleratesWarnings = true,
                           .forcesOptimisation = optimises}});
}

Compilation Compiler::emit(Job job) {
  const std::string name = job.name;
  const std::string output = job.options.assemblyFile;
  const bool isCoff = driver::emitsCoff(*scan_.setups().setupFor(job.entry).toolchain);
  if (Compilation result = run(std::move(job)); result.verdict != Compilation::Verdict::passed) return result;
  try {
    std::string assembly = realFileSystem().readText(output, maxAssemblyBytes);
    if (isCoff) assembly = coffAsElf(assembly);
    mirror_.scratch().vacate(name + ".out");
    return {.verdict = Compilation::Verdict::passed, .code = readAssembly(assembly, symbols_)};
  } catch (const InputError& error) {
    return {.reason = fmt::format("the compiler's output {}", error.what())};
  }
}

}  // namespace includelens::advice
