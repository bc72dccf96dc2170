#include "graph/crosscheck/crosscheck.hpp"

#include <algorithm>
#include <iterator>

#include "graph/build/compilers/driver.hpp"
#include "graph/build/compilers/module_driver.hpp"
#include "graph/build/compilers/vetted_command.hpp"
#include "graph/crosscheck/line_markers.hpp"
#include "graph/scan/module_graph.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"

namespace includelens {
namespace {

constexpr auto preprocessTimeout = std::chrono::minutes(2);
constexpr std::uint64_t maxPreprocessedBytes = std::uint64_t{4} << 30;

/// The compiler reads the disk, so units that read these files cannot be compared.
std::set<std::string> unsavedFiles(const Scan& scan) {
  std::set<std::string> unsaved;
  for (const auto& [path, text] : scan.replacedTexts()) {
    if (text != nullptr && !realFileSystem().holdsText(path, *text)) unsaved.insert(path);
  }
  return unsaved;
}

std::set<std::string> realFilesOf(const LineMarkerReader& markers, const CompileEntry& entry) {
  std::set<std::string> files = {platform::realPath(entry.file)};
  for (const std::string& name : markers.enteredFiles()) {
    // Some names, such as <built-in>, are not files.
    const std::string path = joinPath(entry.directory, name);
    if (realFileSystem().isFile(path)) files.insert(platform::realPath(path));
  }
  return files;
}

UnitVerdict verifyUnit(const Scan& scan, UnitIndex unit, const std::set<std::string>& unsaved,
                       const TaskControl& control) {
  std::set<std::string> ours;
  for (const FileId file : scan.filesOf(unit)) {
    const std::string& path = scan.pathOf(file);
    if (unsaved.contains(path)) return {unit, "it reads " + path + ", which has unsaved changes"};
    ours.insert(path);
  }
  const std::span<const Import> imports = scan.modules().importsOf(unit);
  if (std::ranges::count(imports, Import::Provider::headerUnit, &Import::provider) != 0)
    return {unit, "it imports a header unit, which the compiler would need in compiled form"};
  if (scan.skipsToPrecompiledHeader(unit)) return {unit, std::string(whyPrecompiledSkipIsUnchecked)};
  const CompileEntry& entry = scan.database().entries[unit];
  VettedCommand command = scan.setups().vettedCommandFor(entry);
  if (!command.refusal.empty()) return {unit, std::move(command.refusal)};

  LineMarkerReader markers(command.family);
  platform::ProcessRequest& request = command.request;
  if (!scan.modules().providedBy(unit).empty()) driver::markAsModuleSource(command);
  driver::addPreprocessArguments(command);
  request.timeLimit = preprocessTimeout;
  request.maxBytes = maxPreprocessedBytes;
  request.onOutput = [&](std::string_view piece) { markers.read(piece); };
  request.stop = control.stop;
  const platform::ProcessResult result = platform::runProcess(request);
  control.throwIfCancelled();
  if (!result.succeeded()) return {unit, "its compiler " + result.failure()};

  const std::set<std::string> theirs = realFilesOf(markers, entry);
  UnitVerdict verdict{unit};
  std::ranges::set_difference(theirs, ours, std::back_inserter(verdict.missing));
  std::ranges::set_difference(ours, theirs, std::back_inserter(verdict.extra));
  return verdict;
}

}  // namespace

std::vector<UnitVerdict> verifyScan(const Scan& scan, std::size_t sample, const TaskControl& control) {
  const std::set<std::string> unsaved = unsavedFiles(scan);
  std::vector<UnitVerdict> verdicts(std::min(sample, scan.unitCount()));
  parallelFor(control, "Verifying", verdicts.size(), [&](std::size_t index, unsigned) {
    const auto unit = static_cast<UnitIndex>(index * scan.unitCount() / verdicts.size());
    verdicts[index] = verifyUnit(scan, unit, unsaved, control);
  });
  std::vector<const CompileEntry*> equal;
  std::vector<const CompileEntry*> different;
  for (const UnitVerdict& verdict : verdicts) {
    if (verdict.skippedBecause.empty())
      (verdict.missing.empty() && verdict.extra.empty() ? equal : different)
          .push_back(&scan.database().entries[verdict.unit]);
  }
  scan.setups().noteVerified(equal, different);
  return verdicts;
}

}  // namespace includelens
