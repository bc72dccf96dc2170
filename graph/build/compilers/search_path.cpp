#include "graph/build/compilers/search_path.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"

namespace includelens {
namespace {

struct ChainLink {
  std::string path;
  std::size_t identity = 0;
  bool holdsFrameworks = false;
};
using FolderChain = std::vector<ChainLink>;

/// Drops the folders that are in `seen`, and adds the others to it.
void dropSeenFolders(FolderChain& chain, std::vector<bool>& seen) {
  std::erase_if(chain, [&](const ChainLink& link) {
    if (link.identity >= seen.size()) seen.resize(link.identity + 1);
    const bool repeated = seen[link.identity];
    seen[link.identity] = true;
    return repeated;
  });
}

class SearchPathBuilder {
public:
  SearchPathBuilder(const SearchPathInputs& inputs, FolderIdentities& identities)
      : inputs_(inputs), identities_(identities), gcc_(inputs.facts.dialect.family == CompilerFamily::gcc) {}

  void build(PreprocessorSetup& setup) {
    const CompilerFamily family = inputs_.facts.dialect.family;
    family == CompilerFamily::msvc ? collectAsCl() : gcc_ ? collectAsGcc() : collectAsClang();
    addCompilersFolders();
    system_.insert(system_.end(), after_.begin(), after_.end());
    dropDuplicates();

    setup.searchesBesideIncluder = !barrier_;
    setup.firstAngled = quoted_.size();
    setup.searchPath.reserve(quoted_.size() + angled_.size() + system_.size());
    for (FolderChain* chain : {&quoted_, &angled_, &system_}) {
      for (ChainLink& link : *chain)
        setup.searchPath.push_back({std::move(link.path), chain == &system_, link.holdsFrameworks});
    }
  }

private:
  using enum FlagMeaning;

  /// A compiler that stands in for cl has no place for the folders of `/imsvc`, so they go first.
  void addCompilersFolders() {
    const ToolchainFacts& facts = inputs_.facts;
    const std::size_t msvcPlace = facts.foldersBeforeMsvc.value_or(inputs_.isStandIn ? 0 : SIZE_MAX);
    for (std::size_t at = 0; at <= facts.folders.size(); ++at) {
      if (at == msvcPlace) addEach(msvcFolder, system_);
      if (at < facts.folders.size()) addPath(facts.folders[at], system_);
    }
  }

  void collectAsCl() {
    addEach(angledFolder, angled_);
    const auto setsLevel = [](const Flag& flag) { return flag.name.ends_with("external:W"); };
    if (std::ranges::any_of(inputs_.flags, setsLevel)) addEach(systemFolder, system_);
  }

  /// GCC's driver passes on its -I flags first, and then the others in their order.
  void collectAsGcc() {
    const auto comesFirst = [](const Flag& flag) {
      return flag.channel == FlagChannel::driver && (flag.meaning == angledFolder || flag.meaning == barrier);
    };
    for (const bool first : {true, false}) {
      for (const Flag& flag : inputs_.flags) {
        if (comesFirst(flag) == first) addAsGcc(flag);
      }
    }
    addVariable("CPATH", angled_);
    addVariable(languageVariable(), system_);
  }

  void addAsGcc(const Flag& flag) {
    if (flag.meaning == barrier && !barrier_) {
      barrier_ = true;
      quoted_ = std::exchange(angled_, {});
    }
    if (flag.meaning == prefix) prefix_ = flag.value;
    if (flag.meaning == quotedFolder) add(flag, quoted_);
    if (flag.meaning == angledFolder) add(flag, angled_);
    if (flag.meaning == systemFolder) add(flag, system_);
    if (flag.meaning == afterFolder) add(flag, after_);
    // With no prefix given, the folder is among those that the compiler reported.
    if (flag.meaning == prefixedAngledFolder && !prefix_.empty()) addPrefixed(flag, angled_);
    if (flag.meaning == prefixedFolder && !prefix_.empty()) addPrefixed(flag, system_);
  }

  /// Clang takes each kind of flag in turn.
  void collectAsClang() {
    addEach(quotedFolder, quoted_);
    for (const bool frontend : {false, true}) {
      if (frontend) addVariable("CPATH", angled_);
      for (const Flag& flag : inputs_.flags) {
        if ((flag.channel == FlagChannel::clangFrontend) != frontend) continue;
        if (flag.meaning == angledFolder) add(flag, angled_);
        if (flag.meaning == frameworkFolder) addPath(flag.value, angled_, true);
      }
    }
    for (const Flag& flag : inputs_.flags) {
      if (flag.meaning == prefix) prefix_ = flag.value;
      if (flag.meaning == prefixedAngledFolder) addPrefixed(flag, angled_);
      if (flag.meaning == prefixedFolder) addPrefixed(flag, after_);
      if (flag.meaning == systemFolder) add(flag, system_);
      if (flag.meaning == sysrootFolder) {
        addPath((isAbsolutePath(flag.value) ? effectiveSysroot() : "").append(flag.value), system_);
      }
    }
    for (const FlagMeaning meaning : {systemFrameworkFolder, sysrootFrameworkFolder}) {
      for (const Flag& flag : inputs_.flags) {
        const bool isBeneathSysroot = meaning == sysrootFrameworkFolder && isAbsolutePath(flag.value);
        if (flag.meaning == meaning)
          addPath((isBeneathSysroot ? effectiveSysroot() : "").append(flag.value), system_, true);
      }
    }
    addEach(inputs_.facts.dialect.cplusplus ? cplusplusFolder : cFolder, system_);
    addVariable(languageVariable(), system_);
    addEach(afterFolder, after_);
  }

  /// A folder that is also a system folder keeps only that place; otherwise the first place wins.
  void dropDuplicates() {
    std::vector<bool> seen;
    if (inputs_.facts.dialect.family == CompilerFamily::msvc) {
      for (FolderChain* chain : {&angled_, &system_}) dropSeenFolders(*chain, seen);
      return;
    }
    dropSeenFolders(system_, seen);
    std::vector<bool> seenByQuoted = gcc_ ? seen : std::vector<bool>();
    dropSeenFolders(angled_, seen);
    if (gcc_ && !quoted_.empty() && !angled_.empty() && quoted_.back().identity == angled_.front().identity) {
      quoted_.pop_back();
    }
    dropSeenFolders(quoted_, seenByQuoted);
  }

  std::string_view languageVariable() const {
    const bool cplusplus = inputs_.facts.dialect.cplusplus;
    if (inputs_.language.starts_with("objective"))
      return cplusplus ? "OBJCPLUS_INCLUDE_PATH" : "OBJC_INCLUDE_PATH";
    return cplusplus ? "CPLUS_INCLUDE_PATH" : "C_INCLUDE_PATH";
  }

  /// An empty part means the current folder, unless the whole list is empty.
  void addVariable(std::string_view name, FolderChain& chain) {
    std::string_view list;
    for (const std::string_view assignment : inputs_.environment) {
      if (assignment.substr(0, assignment.find('=')) == name) list = assignment.substr(name.size() + 1);
    }
    for (std::size_t start = 0; !list.empty() && start <= list.size();) {
      const std::size_t end = std::min(list.find(platform::pathListSeparator, start), list.size());
      addPath(end == start ? "." : list.substr(start, end - start), chain);
      start = end + 1;
    }
  }

  std::string effectiveSysroot() const {
    for (const FlagMeaning meaning : {headerSysroot, sysroot}) {
      const auto last = std::find_if(inputs_.flags.rbegin(), inputs_.flags.rend(),
                                     [&](const Flag& flag) { return flag.meaning == meaning; });
      if (last != inputs_.flags.rend()) return std::string(last->value);
    }
    return inputs_.facts.sysroot;
  }

  void addEach(FlagMeaning meaning, FolderChain& chain) {
    for (const Flag& flag : inputs_.flags) {
      if (flag.meaning == meaning) add(flag, chain);
    }
  }

  void add(const Flag& flag, FolderChain& chain) {
    const std::size_t marker = flag.value.starts_with('=')                  ? 1
                               : gcc_ && flag.value.starts_with("$SYSROOT") ? 8
                                                                            : 0;
    std::string root = marker == 0 ? "" : effectiveSysroot();
    if (root.empty()) return addPath(flag.value, chain);
    const std::string_view rest = flag.value.substr(marker);
    addPath(root.append(gcc_ || rest.starts_with('/') ? "" : "/").append(rest), chain);
  }

  void addPrefixed(const Flag& flag, FolderChain& chain) {
    addPath(std::string(prefix_).append(flag.value), chain);
  }

  void addPath(std::string_view written, FolderChain& chain, bool holdsFrameworks = false) {
    if (written.empty()) return;
    std::string path = written == "." ? inputs_.directory : joinPath(inputs_.directory, written);
    while (!isTopOfPath(path) && path.ends_with('/')) path.pop_back();
    holdsFrameworks = holdsFrameworks || inputs_.facts.frameworkFolders.contains(written);
    // A folder may be searched in both ways.
    const std::size_t identity = 2 * identities_.of(path) + (holdsFrameworks ? 1 : 0);
    chain.push_back({std::move(path), identity, holdsFrameworks});
  }

  const SearchPathInputs& inputs_;
  FolderIdentities& identities_;
  bool gcc_;
  bool barrier_ = false;
  std::string_view prefix_;
  FolderChain quoted_;
  FolderChain angled_;
  FolderChain system_;
  FolderChain after_;
};

}  // namespace

std::size_t FolderIdentities::of(const std::string& path) {
  {
    const std::shared_lock lock(mutex_);
    if (const auto found = bySpelling_.find(path); found != bySpelling_.end()) return found->second;
  }
  // `missing/../lib` is no folder at all, so it must not displace `lib`.
  const bool exists = platform::statusOf(path).kind == platform::FileKind::folder;
  std::string real = exists || path.find("..") == std::string::npos ? platform::realPath(path) : path;
  const std::scoped_lock lock(mutex_);
  const std::size_t identity = byRealPath_.try_emplace(std::move(real), byRealPath_.size()).first->second;
  return bySpelling_.try_emplace(path, identity).first->second;
}

void buildSearchPath(const SearchPathInputs& inputs, FolderIdentities& identities, PreprocessorSetup& setup) {
  SearchPathBuilder(inputs, identities).build(setup);
}

}  // namespace includelens
