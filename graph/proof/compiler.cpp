#include "graph/proof/compiler.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/build/compilers/driver.hpp"
#include "graph/build/compilers/variant_commands.hpp"
#include "graph/build/compilers/vetted_command.hpp"
#include "graph/proof/coff_assembly.hpp"
#include "graph/proof/compiled_modules.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/places.hpp"
#include "graph/support/text_key.hpp"

namespace includelens {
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

/// It unwinds the work of `Compiler::withoutRunning`.
struct NotRemembered {};

Compilation bypassing(const std::string& file) {
  return {.reason =
              fmt::format("it reads {} by a path that bypasses the edited mirror of the project", file)};
}

std::string refusalToCompile(const VettedCommand& command) {
  if (command.family == CompilerFamily::msvc)
    return "the code that cl emits cannot be compared; configure a build with clang-cl for this";
  return command.refusal;
}

}  // namespace

void requireRoomDespite(std::string_view messages) {
  if (!driver::reportsFullDisk(messages)) return;
  throw InputError(
      fmt::format("the disk that holds {} is full, so nothing was verified; make room, or set {} to "
                  "a folder on another disk",
                  platform::temporaryFolder(), platform::hasDrives ? "TMP" : "TMPDIR"));
}

Compiler::Compiler(const MergedGraph& graph, const TaskControl& control)
    : graph_(graph),
      scan_(graph.scan()),
      mirror_(graph),
      control_(control),
      memory_(
          scan_.sharedSetups(), [this](std::string text) { return mirror_.withStablePaths(std::move(text)); },
          symbols_) {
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
  memory_.forgetTemporaryFiles();
  std::vector<LineEdit> changed;
  std::ranges::set_symmetric_difference(shown_, edits, std::back_inserter(changed));
  for (const LineEdit& edit : changed) modules_->forgetDependentsOf(graph_.scanned(*graph_.find(edit.file)));
  shown_.assign(edits.begin(), edits.end());
}

void Compiler::withoutRunning(const std::function<void()>& work) {
  mayRun_ = false;
  try {
    work();
  } catch (const NotRemembered&) {  // NOLINT(bugprone-empty-catch): the caller sees how far the work got.
  }
  mayRun_ = true;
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
  CompileEntry entry = subject.commandIn(scan_);
  if (subject.kind == Subject::Kind::unit) return entry;
  const std::string_view extension = scan_.modules().providedBy(subject.unit).empty()
                                         ? extensionOf(scan_.database().entries[subject.unit].file)
                                         : ".cpp";
  entry.file = mirror_.scratch().write(name + std::string(extension),
                                       fmt::format("#line 1 \"alone\"\n#include \"{}\"\n{}",
                                                   mirror_.pathFor(graph_.pathOf(subject.file)), code));
  return entry;
}

// Compiled modules are left out, since their sources stand for them.
std::vector<std::string> Compiler::filesNamedIn(const std::string& ruleFile,
                                                const std::string& directory) const {
  std::vector<std::string> files;
  for (const std::string& file : filesInRule(realFileSystem().readTextOrEmpty(ruleFile, maxMessageBytes))) {
    if (!isWithin(mirror_.scratch().path(), file)) files.push_back(joinPath(directory, file));
  }
  return files;
}

VettedCommand Compiler::commandOf(const CompileEntry& entry, bool omitsForcedIncludes) const {
  const std::vector<ForcedInclude> omitted =
      omitsForcedIncludes ? scan_.setups().setupFor(entry).forcedIncludes : std::vector<ForcedInclude>();
  return scan_.setups().vettedCommandFor(entry, [&](const std::string& path) {
    const auto names = [&](const ForcedInclude& forced) {
      return joinPath(entry.directory, forced.name) == path;
    };
    return std::ranges::any_of(omitted, names) ? emptyHeader_ : mirror_.pathFor(path);
  });
}

/// Returns the commands, in the mirror, of all that the job preprocesses. It is empty if one may not be run.
std::vector<CompileEntry> Compiler::sourcesOf(const Job& job, const VettedCommand& command) const {
  std::vector<CompileEntry> sources;
  bool mayAllRun = true;
  const auto add = [&](const CompileEntry& entry, const VettedCommand& vetted) {
    mayAllRun &= vetted.refusal.empty();
    sources.push_back({.file = mirror_.pathFor(entry.file),
                       .directory = vetted.request.directory,
                       .arguments = vetted.request.arguments,
                       .environment = entry.environment});
  };
  VettedCommand own = command;
  if (job.options.forcesOptimisation) own.add(driver::optimisingArguments());
  add(job.entry, own);
  if (job.importer) {
    for (const CompileEntry& entry : modules_->sourcesImportedBy(*job.importer))
      add(entry, commandOf(entry, false));
  }
  return mayAllRun ? sources : std::vector<CompileEntry>();
}

Compilation Compiler::run(Job job) {
  VettedCommand command = commandOf(job.entry, job.omitsForcedIncludes);
  requireRoomDespite(command.refusal);
  if (std::string refusal = refusalToCompile(command); !refusal.empty())
    return {.reason = std::move(refusal)};
  job.options.ruleFile = mirror_.scratch().vacate(job.name + ".rule");
  // A module is compiled for its file, which no memory holds.
  if (job.precompiles) return runAndRemember(job, std::move(command), {});

  VettedCommand whole = command;
  whole.add(driver::compileArguments(*scan_.setups().setupFor(job.entry).toolchain, job.options));
  const std::vector<CompileEntry> sources = sourcesOf(job, command);
  const CompilationMemory::Key key =
      sources.empty() ? CompilationMemory::Key() : memory_.keyOf(whole.request, sources);
  control_.throwIfCancelled();
  // Such a compilation would be taken for the one without the edits.
  for (const auto& [file, stamp] : key.files) {
    if (mirror_.isBypassedBy(file)) return bypassing(file);
  }
  if (std::optional<Compilation> remembered = memory_.recall(key)) return std::move(*remembered);
  if (!mayRun_) throw NotRemembered();
  if (job.importer) {
    Compilation imports = modules_->provideFor(*job.importer, job.modules.imported);
    if (imports.verdict == Compilation::Verdict::failed) memory_.remember(key, imports, {});
    if (imports.verdict != Compilation::Verdict::passed) return imports;
  }
  return runAndRemember(job, std::move(command), key);
}

Compilation Compiler::runAndRemember(Job& job, VettedCommand command, const CompilationMemory::Key& key) {
  const std::shared_ptr<const Toolchain> toolchain = scan_.setups().setupFor(job.entry).toolchain;
  platform::ProcessRequest& request = command.request;
  if (toolchain->dialect().modules) {
    job.modules.mapperFile =
        mirror_.scratch().write(job.name + ".map", driver::moduleMapperText(job.modules));
    driver::addModuleArguments(job.modules, command);
  }
  command.add(driver::compileArguments(*toolchain, job.options));
  if (job.precompiles) command.add(driver::precompileArguments(command.family, job.modules));
  request.timeLimit = compileTimeout;
  request.maxBytes = maxMessageBytes;
  request.stop = control_.stop;

  ++runs_;
  const platform::ProcessResult ended = platform::runProcess(request);
  control_.throwIfCancelled();
  const std::vector<std::string> filesRead = filesNamedIn(job.options.ruleFile, request.directory);
  if (!ended.succeeded()) {
    requireRoomDespite(ended.errors);
    std::vector<CompilerError> errors =
        errorsIn(mirror_.withRealPaths(ended.errors), mirror_.withRealPaths(request.directory));
    if (ended.end != platform::ProcessResult::End::exited || errors.empty() ||
        driver::reportsBreakdown(ended.errors))
      return {.reason = "the compiler " + mirror_.withRealPaths(ended.failure())};
    Compilation failure{Compilation::Verdict::failed, std::move(errors)};
    memory_.remember(key, failure, filesRead);
    return failure;
  }
  if (!realFileSystem().isFile(job.options.ruleFile))
    return {.reason = "the compiler did not say which files it read"};
  for (const std::string& file : filesRead) {
    if (mirror_.isBypassedBy(file)) return bypassing(file);
  }
  Compilation result{Compilation::Verdict::passed};
  if (!job.precompiles && !job.options.assemblyFile.empty()) {
    std::string assembly;
    try {
      assembly = realFileSystem().readText(job.options.assemblyFile, maxAssemblyBytes);
      if (driver::emitsCoff(*toolchain)) assembly = coffAsElf(assembly);
      result.code = readAssembly(assembly, symbols_);
    } catch (const InputError& error) {
      return {.reason = fmt::format("the compiler's output {}", error.what())};
    }
    mirror_.scratch().vacate(job.name + ".out");
    // Code with this run's paths in it would differ from that of any later run.
    if (mirror_.isNamedIn(assembly)) return result;
  }
  memory_.remember(key, result, filesRead);
  return result;
}

Compilation Compiler::compile(const Subject& subject, driver::CompileOptions options) {
  // The name reaches the key and the emitted code, so it has no id, which would differ from run to run.
  const std::string name = keyOfText(fmt::format("{}\n{}\n{}\n{}", scan_.database().entries[subject.unit].id,
                                                 graph_.pathOf(subject.file), subject.omitsForcedIncludes,
                                                 subject.variant == nullptr ? "" : subject.variant->name));
  const bool isAlone = subject.kind != Subject::Kind::unit;
  Job job{.name = name,
          .entry = entryFor(subject, name),
          .options = std::move(options),
          .omitsForcedIncludes = subject.omitsForcedIncludes};
  if (subject.variant == nullptr) job.importer = subject.unit;
  if (subject.isLoadedUnit()) job.modules.provided = scan_.modules().providedBy(subject.unit);
  job.modules.outputFile = mirror_.scratch().vacate(name + ".pcm");

  if (subject.emitsCode() && !compilesHeader(job.entry))
    job.options.assemblyFile = mirror_.scratch().vacate(name + ".out");
  // Such a file gets warnings that it never does in the build, as for unused functions.
  job.options.toleratesWarnings = isAlone || subject.variant != nullptr;
  Compilation result = run(std::move(job));
  mirror_.scratch().vacate(name + ".pcm");
  return result;
}

Compilation Compiler::compileInstead(CompileEntry entry, const std::string& text,
                                     driver::CompileOptions options, bool emitsCode) {
  const std::string name = keyOfText(
      fmt::format("{}\n{}\n{}\n{}", entry.file, entry.output, emitsCode, mirror_.withStablePaths(text)));
  if (!text.empty())
    entry.file =
        mirror_.scratch().write(name + std::string(extensionOf(entry.file)), "#line 1 \"together\"\n" + text);
  if (emitsCode) options.assemblyFile = mirror_.scratch().vacate(name + ".out");
  return run({.name = name, .entry = std::move(entry), .options = std::move(options)});
}

Compilation Compiler::compileAfter(const Subject& header, std::string_view code, bool optimises) {
  const std::string name = "probe";
  CompileEntry entry = entryFor(header, name, code);
  memory_.forgetTemporaryFiles();
  return run({.name = name,
              .entry = std::move(entry),
              .options = {.assemblyFile = mirror_.scratch().vacate(name + ".out"),
                          .skipsOptimisation = !optimises && canSkipOptimisation(header.unit),
                          .toleratesWarnings = true,
                          .forcesOptimisation = optimises}});
}

}  // namespace includelens
