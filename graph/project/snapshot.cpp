#include "graph/project/snapshot.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "graph/build/database/bazel.hpp"
#include "graph/build/database/build_folder.hpp"
#include "graph/build/database/discovery.hpp"
#include "graph/build/database/installed_files.hpp"
#include "graph/cost/build_costs.hpp"
#include "graph/git/change_history.hpp"
#include "graph/names/name_index.hpp"
#include "graph/project/build_source.hpp"
#include "graph/project/likely_units.hpp"
#include "graph/project/setting_tables.hpp"
#include "graph/project/ungenerated_files.hpp"
#include "graph/support/lazy.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/spelling.hpp"
#include "graph/timing/stored_timings.hpp"
#include "graph/unbuilt/unbuilt_file_graph.hpp"

namespace includelens {
namespace {

std::string howToGetDatabase(const ProjectOptions& options) {
  return fmt::format(
      "Make a compile_commands.json with `cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON`, Meson or `bear -- "
      "make`, "
      "and name its folder with {} if it is not found.",
      options.databaseOption);
}

}  // namespace

struct Snapshot::State {
  ProjectOptions given;
  ProjectOptions options;
  SettingTables tables;
  FileStamp projectFileStamp;
  std::vector<Problem> settingProblems;
  std::vector<Problem> inputProblems;
  ReplacedTexts replaced;
  BuildSource build;
  std::shared_ptr<const Scan> scan;
  std::shared_ptr<NameIndex::Store> names = NameIndex::makeStore();
  timing::StoredTimings timings;
  bool preview = false;

  Lazy<Ownership> ownership;
  Lazy<std::vector<std::string>> installed;
  Lazy<SourceTree> tree;
  Lazy<ResolvedDoxygenGraph> maps;
  Lazy<UnbuiltFileGraph> unbuilt;
  Lazy<BuildCosts> costs;
  mutable std::shared_ptr<const BuildCosts> earlierCosts;  ///< `costs` is computed incrementally from these.
  mutable std::mutex earlierCostsMutex;

  /// It is set in one configuration's snapshot, which shares all but the scan.
  const State* whole = nullptr;
  using Parts = std::map<std::string, std::unique_ptr<const Snapshot>, std::less<>>;
  Lazy<Parts> parts;  ///< By configuration.
  mutable std::map<std::string, std::shared_ptr<const BuildCosts>> earlierPartCosts;

  const FileSystem& disk() const { return *given.disk; }
  bool discovers() const { return !given.root.empty() && given.maps.empty() && !preview; }
  bool discoversMaps() const { return discovers() && options.maps.empty() && !scan; }
  std::string projectFile() const { return joinPath(given.root, projectFileName); }
  bool projectFileChanged() const {
    return !given.root.empty() && disk().statusOf(projectFile()).stamp != projectFileStamp;
  }
  TaskControl withJobs(TaskControl control) const {
    if (control.jobs == 0) control.jobs = options.jobs;
    return control;
  }

  void readSettings() {
    if (!given.root.empty()) projectFileStamp = disk().statusOf(projectFile()).stamp;
    settingProblems.clear();
    options = withProjectFile(given, settingProblems);
    tables = readSettingTables(disk(), given.root);
    for (const std::vector<Problem>* problems : {&tables.check.problems, &tables.adviceProblems}) {
      for (const Problem& problem : *problems) {
        // Each reader reports a syntax error, so keep only one.
        if (std::ranges::count(settingProblems, problem.line, &Problem::line) == 0)
          settingProblems.push_back(problem);
      }
    }
  }
  void collectInputProblems() {
    inputProblems = settingProblems;
    append(inputProblems, build.problems());
  }
  void applyTimings(const Scan* earlier, const std::vector<std::string>& changedOnDisk) {
    if (preview) return;
    timings.follow(disk(), *scan, earlier, changedOnDisk);
    scan = scan->timedBy(timings.rates());
    if (timings.problem()) inputProblems.insert(inputProblems.begin(), *timings.problem());
  }

  /// Returns the paths with links resolved, as the loaded maps have them.
  std::vector<std::string> mapArguments() const {
    std::vector<std::string> arguments =
        discoversMaps() ? doxygen::discoverMaps(disk(), options.root) : options.maps;
    for (std::string& argument : arguments) argument = disk().realPath(argument);
    return arguments;
  }
  const std::shared_ptr<const SourceTree>& getTree(const TaskControl& control) const {
    if (whole != nullptr) return whole->getTree(control);
    return tree.get([&] {
      return SourceTree::list(disk(), preview ? "" : options.root, options.untrustedFolders, control);
    });
  }
  const std::shared_ptr<const ResolvedDoxygenGraph>& getMaps(const TaskControl& control) const {
    if (whole != nullptr) return whole->getMaps(control);
    return maps.get([&] { return resolve(doxygen::loadMaps(disk(), mapArguments(), control), control); });
  }
  std::shared_ptr<const ResolvedDoxygenGraph> resolve(std::shared_ptr<const doxygen::LoadedMaps> loaded,
                                                      const TaskControl& control) const {
    return std::make_shared<ResolvedDoxygenGraph>(std::move(loaded), options.root, *getTree(control));
  }
  UnbuiltEvidence evidence(const TaskControl& control) const {
    return {getTree(control), getMaps(control), scan, replaced, given.maps.empty()};
  }
  const UnbuiltFileGraph& getUnbuilt(const TaskControl& control) const {
    if (whole != nullptr) return whole->getUnbuilt(control);
    return *unbuilt.get([&] {
      const TaskControl bounded = withJobs(control);
      return std::make_shared<UnbuiltFileGraph>(evidence(bounded), nullptr, std::vector<std::string>(),
                                                bounded);
    });
  }
  std::unique_ptr<const Snapshot> partFor(const std::string& configuration) const;

  void updateInputs(const State& earlier, const std::vector<std::string>& changedOnDisk);
  void updateScan(const State& earlier, const InputChanges& changes, const TaskControl& control);
  void updateMaps(const State& earlier, const std::vector<std::string>& changedOnDisk,
                  const TaskControl& control);
  void updateUnbuiltGraph(const State& earlier, const InputChanges& changes, const TaskControl& control);
  bool repeats(const State& earlier) const;
  Previewer previewer() const;
};

void Snapshot::State::updateInputs(const State& earlier, const std::vector<std::string>& changedOnDisk) {
  given = earlier.given;
  options = earlier.options;
  tables = earlier.tables;
  names = earlier.names;
  timings = earlier.timings;
  projectFileStamp = earlier.projectFileStamp;
  settingProblems = earlier.settingProblems;
  build = earlier.build;
  preview = earlier.preview;
  if (!changedOnDisk.empty() && !preview) {
    const bool newSettings = projectFileChanged() || std::ranges::count(changedOnDisk, projectFile()) != 0;
    if (newSettings) readSettings();
    if (newSettings || build.isStale(options, discovers(), changedOnDisk)) build.load(options, discovers());
  }
  collectInputProblems();
}

void Snapshot::State::updateScan(const State& earlier, const InputChanges& changes,
                                 const TaskControl& control) {
  if (!earlier.scan && !build.database()) return;
  if (build.setups() != earlier.build.setups()) {
    scan = Scan::run(disk(), build.database(), build.setups(), replaced, control);
    applyTimings(nullptr, {});
    return;
  }
  const bool newDatabase = build.database() != earlier.build.database();
  scan = earlier.scan->updated(
      {changes.replaced, changes.restored, changes.changedOnDisk, newDatabase ? build.database() : nullptr},
      control);
  applyTimings(earlier.scan.get(), changes.changedOnDisk);
  if (const auto earlierParts = earlier.parts.peek()) {
    for (const auto& [name, part] : *earlierParts) earlierPartCosts[name] = part->state_->costs.peek();
  }
  const std::scoped_lock lock(earlier.earlierCostsMutex);
  if (scan == earlier.scan) {
    ownership.set(earlier.ownership.peek());
    costs.set(earlier.costs.peek());
  }
  if (&scan->database() == &earlier.scan->database()) installed.set(earlier.installed.peek());
  earlierCosts = earlier.costs.peek() ? earlier.costs.peek() : earlier.earlierCosts;
}

void Snapshot::State::updateMaps(const State& earlier, const std::vector<std::string>& changedOnDisk,
                                 const TaskControl& control) {
  const auto before = earlier.maps.peek();
  if (!before) return;
  auto loaded = before->loaded();
  if (!changedOnDisk.empty()) {
    const std::vector<std::string> arguments = mapArguments();
    if (arguments != loaded->arguments || std::ranges::any_of(changedOnDisk, [&](const std::string& path) {
          return loaded->isAffectedBy(path);
        })) {
      loaded = doxygen::loadMaps(disk(), arguments, control);
    }
  }
  maps.set(loaded == before->loaded() && tree.peek() == earlier.tree.peek() ? before
                                                                            : resolve(loaded, control));
}

// What the earlier snapshot never computed stays lazy; the rest is brought up to date at once, since that is
// cheap only while the changes are known.
void Snapshot::State::updateUnbuiltGraph(const State& earlier, const InputChanges& changes,
                                         const TaskControl& control) {
  const auto unbuiltBefore = earlier.unbuilt.peek();
  if (const auto before = earlier.tree.peek()) {
    const auto changed = before->updated(changes.changedOnDisk, control);
    tree.set(changed ? changed : before);
  }
  updateMaps(earlier, changes.changedOnDisk, control);
  if (!unbuiltBefore) return;
  std::vector<std::string> touched = changes.changedOnDisk;
  append(touched, changes.restored);
  for (const auto& [path, text] : changes.replaced) touched.push_back(path);
  unbuilt.set(std::make_shared<UnbuiltFileGraph>(evidence(control), unbuiltBefore.get(), touched, control));
}

std::unique_ptr<const Snapshot> Snapshot::State::partFor(const std::string& configuration) const {
  std::vector<UnitIndex> units = scan->units();
  std::erase_if(
      units, [&](UnitIndex unit) { return scan->database().entries[unit].configuration != configuration; });
  auto part = std::make_unique<State>();
  part->whole = this;
  part->given = given;
  part->options = options;
  part->tables = tables;
  part->names = names;
  part->timings = timings;
  part->inputProblems = inputProblems;
  part->replaced = replaced;
  part->build = build;
  part->preview = preview;
  part->scan = scan->preview(units, {}, withJobs({}));
  part->earlierCosts = std::move(earlierPartCosts[configuration]);
  return std::make_unique<Snapshot>(std::move(part));
}

bool Snapshot::State::repeats(const State& earlier) const {
  return unbuilt.peek() && unbuilt.peek()->hasSameTexts(*earlier.unbuilt.peek()) && scan == earlier.scan &&
         build == earlier.build && replaced == earlier.replaced &&
         projectFileStamp == earlier.projectFileStamp && timings.hasFileOf(earlier.timings);
}

Snapshot::Previewer Snapshot::State::previewer() const {
  return [bare = ProjectOptions{.root = options.root, .jobs = options.jobs, .disk = given.disk},
          build = build](const std::vector<std::string>& files, ReplacedTexts texts,
                         const TaskControl& control) {
    const Database& all = *build.database();
    auto few = std::make_shared<Database>(all.narrowedTo(likeliestReaders(*bare.disk, all, files)));
    auto state = std::make_unique<State>();
    state->given = state->options = bare;
    state->preview = true;
    state->replaced = std::move(texts);
    state->scan =
        Scan::run(state->disk(), std::move(few), build.setups(), state->replaced, state->withJobs(control));
    return std::make_shared<const Snapshot>(std::move(state));
  };
}

Snapshot::Snapshot(std::unique_ptr<State> state) : state_(std::move(state)) {}
Snapshot::~Snapshot() = default;

std::shared_ptr<const Snapshot> Snapshot::load(ProjectOptions options, ReplacedTexts replaced,
                                               const TaskControl& control,
                                               const std::function<void(Previewer)>& beforeScan) {
  auto state = std::make_unique<State>();
  if (!options.root.empty()) options.root = options.disk->realPath(options.root);
  state->given = std::move(options);
  state->replaced = std::move(replaced);
  state->readSettings();
  state->build.load(state->options, state->discovers());
  state->collectInputProblems();
  if (const BuildSource& build = state->build; build.database()) {
    if (beforeScan) beforeScan(state->previewer());
    state->scan =
        Scan::run(state->disk(), build.database(), build.setups(), state->replaced, state->withJobs(control));
    state->applyTimings(nullptr, {});
  }
  return std::make_shared<Snapshot>(std::move(state));
}

std::shared_ptr<const Snapshot> Snapshot::updated(const InputChanges& changes,
                                                  const TaskControl& control) const {
  auto state = std::make_unique<State>();
  state->replaced = state_->replaced;
  for (const std::string& path : changes.restored) state->replaced.erase(path);
  for (const auto& [path, text] : changes.replaced) state->replaced[path] = text;
  state->updateInputs(*state_, changes.changedOnDisk);
  state->updateScan(*state_, changes, state->withJobs(control));
  state->updateUnbuiltGraph(*state_, changes, state->withJobs(control));
  if (state->repeats(*state_)) return shared_from_this();
  return std::make_shared<Snapshot>(std::move(state));
}

std::shared_ptr<const Snapshot> Snapshot::withOtherScan(const FileSystem& disk, std::string root,
                                                        std::shared_ptr<const Scan> scan) const {
  auto state = std::make_unique<State>();
  state->given = state->options = {.root = std::move(root), .jobs = options().jobs, .disk = &disk};
  state->tables = state_->tables;
  state->scan = std::move(scan);
  return std::make_shared<Snapshot>(std::move(state));
}

void Snapshot::warmBuild(const TaskControl& control) const {
  if (!scan()) return;
  scan()->edges();
  scan()->modules();
  const std::vector<Configuration>& configurations = scan()->database().configurations;
  if (configurations.empty() || state_->whole != nullptr) {
    costs(control);
    return;
  }
  for (const Configuration& configuration : configurations)
    inConfiguration(configuration.name).warmBuild(control);
}

void Snapshot::warm(const TaskControl& control) const {
  warmBuild(control);
  unbuiltGraph(control);
}

const ProjectOptions& Snapshot::options() const { return state_->options; }
const SettingTables& Snapshot::settingTables() const { return state_->tables; }
const CheckSettings& Snapshot::checkSettings() const { return state_->tables.check; }
NameIndex Snapshot::names() const { return {requireScan(), ownership(), *state_->names}; }
const timing::StoredTimings& Snapshot::timings() const { return state_->timings; }
Seconds Snapshot::recordedBuildTime() const {
  return scan() ? timings().recordedBuildTime(scan()->database()) : Seconds();
}
ChangeHistory Snapshot::readHistory(const TaskControl& control) const {
  try {
    return root().empty()
               ? ChangeHistory()
               : readChangeHistory(GitRepository(root(), options().untrustedFolders, control.stop), {});
  } catch (const InputError&) {
    return {};  // Many projects have no repository, and `hotspots` gives the cause to those who ask.
  }
}
bool Snapshot::isPreview() const { return state_->preview; }
const ReplacedTexts& Snapshot::replacedTexts() const { return state_->replaced; }
const std::shared_ptr<const Scan>& Snapshot::scan() const { return state_->scan; }
const std::vector<Problem>& Snapshot::inputProblems() const { return state_->inputProblems; }
const SourceTree& Snapshot::sourceTree(const TaskControl& control) const { return *state_->getTree(control); }
const ResolvedDoxygenGraph& Snapshot::maps(const TaskControl& control) const {
  return *state_->getMaps(state_->withJobs(control));
}
bool Snapshot::discoversMaps() const { return state_->discoversMaps(); }
bool Snapshot::indexesWorkspace() const { return state_->discovers(); }

const std::vector<std::string>& Snapshot::installedPaths() const {
  return *state_->installed.get([&] {
    return std::make_shared<std::vector<std::string>>(
        scan() && !isPreview() ? installedPathsOf(disk(), scan()->database(), root())
                               : std::vector<std::string>());
  });
}

const Ownership& Snapshot::ownership() const {
  return *state_->ownership.get([&] {
    return std::make_shared<Ownership>(
        scan() ? withBazelFolders({root(), separateBuildFolders(disk(), scan()->database(), root()),
                                   scan()->systemFolders()},
                                  disk(), scan()->database())
               : Ownership{root()});
  });
}

const Scan& Snapshot::requireScan() const {
  if (scan()) return *scan();
  if (const std::vector<Problem>& problems = state_->build.problems(); !problems.empty()) {
    throw InputError(problems.front().path + ": " + problems.front().message);
  }
  if (!state_->given.maps.empty())
    throw InputError(
        fmt::format("this needs a compile database, and beside chosen maps one is loaded only if {} names it",
                    state_->given.databaseOption));
  throw InputError("this needs a compile database, and none was found. " + howToGetDatabase(state_->given));
}

const Snapshot& Snapshot::inConfiguration(std::string_view name) const {
  if (name.empty()) return *this;
  const std::vector<Configuration>& configurations = requireScan().database().configurations;
  if (configurations.empty()) throw InputError("there is only one configuration; repeat -p to load several");
  const State& whole = state_->whole != nullptr ? *state_->whole : *state_;
  const State::Parts& parts = *whole.parts.get([&] {
    auto made = std::make_shared<State::Parts>();
    for (const Configuration& configuration : configurations)
      (*made)[configuration.name] = whole.partFor(configuration.name);
    return made;
  });
  if (const auto part = parts.find(name); part != parts.end()) return *part->second;
  std::vector<std::string_view> names;
  for (const Configuration& configuration : configurations) names.emplace_back(configuration.name);
  throw InputError(unknownNameMessage("configuration", name, names));
}

const BuildCosts& Snapshot::costs(const TaskControl& control) const {
  requireScan();
  const BuildCosts& costs = *state_->costs.get([&] {
    return std::make_shared<BuildCosts>(scan(), ownership(), state_->earlierCosts.get(),
                                        state_->withJobs(control));
  });
  const std::scoped_lock lock(state_->earlierCostsMutex);
  state_->earlierCosts.reset();
  return costs;
}

const UnbuiltFileGraph& Snapshot::unbuiltGraph(const TaskControl& control) const {
  return state_->getUnbuilt(control);
}

std::vector<Problem> Snapshot::problems(const TaskControl& control) const {
  std::vector<Problem> problems;
  if (scan()) {
    const UngeneratedFiles ungenerated(*this, control);
    problems = scan()->problems();
    std::erase_if(problems, [&](const Problem& problem) {
      return ungenerated.isMissingAt(problem.path, problem.line);
    });
    if (const std::optional<Problem>& notice = ungenerated.notice()) problems.push_back(*notice);
  }
  append(problems, inputProblems());
  append(problems, unbuiltGraph(control).problems());
  return sortedUnique(std::move(problems));
}

std::string Snapshot::approximationNotice() const {
  if (scan() || !state_->discovers()) return {};
  return "There is no usable compile database, so answers are approximate and have no costs. " +
         howToGetDatabase(state_->given);
}

std::vector<std::string> Snapshot::databaseInputs() const { return state_->build.inputs(disk()); }

std::vector<std::string> Snapshot::findChangesOnDisk(const FolderFilter& suspect) const {
  const State& state = *state_;
  std::vector<std::string> changes = scan() ? scan()->findChangesOnDisk(suspect) : std::vector<std::string>();
  if (const auto tree = state.tree.peek()) append(changes, tree->findChangesOnDisk(suspect));
  if (const auto unbuilt = state.unbuilt.peek()) append(changes, unbuilt->findChangesOnDisk(suspect));
  if (const auto resolved = state.maps.peek()) {
    const doxygen::LoadedMaps& loaded = *resolved->loaded();
    if (const auto arguments = state.mapArguments();
        arguments != loaded.arguments || loaded.hasChangedOnDisk(disk())) {
      append(changes, arguments);
      append(changes, loaded.arguments);
    }
  }
  if (state.timings.hasChangedOnDisk(disk())) changes.push_back(state.timings.path());
  if (state.projectFileChanged()) changes.push_back(state.projectFile());
  if (!state.preview && state.build.isStale(options(), state.discovers(), {})) {
    append(changes, state.build.inputs(disk()));
    if (const auto found = state.discovers() ? findDatabase(disk(), root()) : std::nullopt)
      changes.push_back(*found);
  }
  return sortedUnique(std::move(changes));
}

}  // namespace includelens
