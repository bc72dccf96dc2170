#include "graph/diff/generated_changes.hpp"

#include <algorithm>
#include <optional>

#include "graph/build/database/ninja_graph.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

bool isForPeople(std::string_view path) {
  const std::string name = inLowerCase(baseNameOf(path));
  return name.starts_with('.') || path.find("/.git") != path.npos ||
         isAmong(extensionOf(name), ".md .rst .adoc .png .jpg .gif .pdf") ||
         isAmong(stemOf(name), "readme license licence copying authors changelog news notice");
}

class InputTracer {
public:
  InputTracer(const BaseBuild& base, const Snapshot& present, const TaskControl& control)
      : base_(base), present_(present), scan_(*present.scan()), control_(control) {}

  std::vector<GeneratedChange> run() {
    std::set<std::string> outputs;
    for (const FileId file : scan_.files()) {
      const std::string& path = scan_.pathOf(file);
      // CMake makes unity files, and the stubs of precompiled headers, from build files alone.
      if (present_.ownership().ownerOf(path) == Owner::generated && !base_.tracks(path) &&
          path.find("/CMakeFiles/") == path.npos)
        outputs.insert(path);
    }
    for (const UnitIndex unit : scan_.units()) {
      if (scan_.filesOf(unit).empty()) outputs.insert(scan_.pathOf(scan_.sourceOf(unit)));
    }
    const std::vector<UnresolvedInclude> unresolved = scan_.unresolvedIncludes();
    for (const std::string& folder : scan_.database().folders())
      traceIn(present_.disk().realPath(folder), outputs, unresolved);
    return std::move(changes_);
  }

private:
  void traceIn(const std::string& folder, std::set<std::string> outputs,
               std::span<const UnresolvedInclude> unresolved) {
    graph_ = readNinjaGraph(present_.disk(), folder);
    changedInputs_.clear();
    std::multimap<std::string_view, std::string_view> missingNames;
    for (const UnresolvedInclude& include : unresolved)
      missingNames.emplace(baseNameOf(include.name), include.name);
    for (const auto& [output, step] : graph_.stepByOutput) {
      const auto [first, end] = missingNames.equal_range(baseNameOf(output));
      if ((scan_.find(output) && !base_.tracks(output)) ||
          std::any_of(first, end, [&](const auto& name) { return hasPathSuffix(output, name.second); }))
        outputs.insert(output);
    }
    for (const std::string& output : outputs) {
      control_.throwIfCancelled();
      const bool isBuilt = graph_.stepByOutput.contains(output);
      // What no step makes was written while configuring, and the base's own build has its own copy.
      const bool isConfigured = !graph_.steps.empty() && !isBuilt;
      if (isConfigured && (base_.hasOwnCommands() || !isWithin(folder, output))) continue;
      const std::string input = graph_.steps.empty()
                                    ? changedDataFile()
                                    : changedInputOf(isConfigured ? joinPath(folder, "build.ninja") : output);
      if (input.empty()) continue;
      const FileStatus made = present_.disk().statusOf(output);
      changes_.push_back(
          {output, input,
           !base_.hasOwnCommands() || made.kind == FileKind::missing ||
               (isBuilt && made.stamp.modifiedNs < present_.disk().statusOf(input).stamp.modifiedNs)});
    }
  }

  /// Returns a changed file that the build makes this one from, in any number of steps, or else nothing.
  std::string changedInputOf(const std::string& path) {
    const auto [known, isNew] = changedInputs_.try_emplace(path);
    if (!isNew) return known->second;
    const auto step = graph_.stepByOutput.find(path);
    std::string changed = changedPartOf(path);
    if (step != graph_.stepByOutput.end()) {
      const NinjaGraph::Step& maker = graph_.steps[step->second];
      for (auto input = maker.inputs.begin(); input != maker.inputs.end() && changed.empty(); ++input)
        changed = changedInputOf(*input);
      if (changed.empty() && maker.hasDepfile) changed = changedDataFile();
    }
    return known->second = changed;
  }

  // A generator may be a program of this build, which changes with any header that its sources read.
  std::string changedPartOf(const std::string& path) {
    const std::string real = present_.disk().realPath(path);
    const std::optional<FileId> source = scan_.find(real);
    if (!source || !scan_.isSource(*source)) return base_.hasChanged(real) ? real : "";
    for (const UnitIndex unit : scan_.readersOf(*source)) {
      for (const FileId file : scan_.filesOf(unit)) {
        if (base_.hasChanged(scan_.pathOf(file))) return scan_.pathOf(file);
      }
    }
    return {};
  }

  const std::string& changedDataFile() {
    if (changedData_) return *changedData_;
    const std::vector<std::string> paths = base_.trackedAndAddedFiles();
    const auto changed = std::ranges::find_if(paths, [&](const std::string& path) {
      control_.throwIfCancelled();
      return isWithin(present_.root(), path) && !hasSourceExtension(path) && !hasHeaderExtension(path) &&
             !scan_.find(path) && !isForPeople(path) && !isBuildFile(path) && base_.hasChanged(path);
    });
    return changedData_.emplace(changed == paths.end() ? "" : *changed);
  }

  const BaseBuild& base_;
  const Snapshot& present_;
  const Scan& scan_;
  const TaskControl& control_;
  NinjaGraph graph_;
  std::map<std::string, std::string> changedInputs_;
  std::optional<std::string> changedData_;
  std::vector<GeneratedChange> changes_;
};

}  // namespace

std::vector<GeneratedChange> findGeneratedChanges(const BaseBuild& base, const Snapshot& present,
                                                  const TaskControl& control) {
  return InputTracer(base, present, control).run();
}

}  // namespace includelens
