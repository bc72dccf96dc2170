#include "graph/unbuilt/git/git_config.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "graph/support/paths.hpp"
#include "graph/support/platform/places.hpp"
#include "graph/support/platform/process.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

bool isTrueForGit(std::string_view value) { return isAmong(inLowerCase(value), "true yes on 1"); }

std::string_view takeUntil(std::string_view& text, std::string_view ends) {
  const std::string_view taken = text.substr(0, text.find_first_of(ends));
  text.remove_prefix(taken.size());
  return taken;
}

/// Takes text up to one of `ends` outside quotes, and drops its quotes, escapes and outer blanks.
std::string takeConfigValue(std::string_view& text, std::string_view ends) {
  std::string value;
  std::size_t kept = 0;
  for (bool quoted = false; !text.empty() && text[0] != '\n'; text.remove_prefix(1)) {
    if (!quoted && ends.find(text[0]) != ends.npos) break;
    const bool isBlank = !quoted && std::isspace(static_cast<unsigned char>(text[0])) != 0;
    if (text[0] == '"') {
      quoted = !quoted;
    } else if (text[0] == '\\' && text.size() > 1) {
      text.remove_prefix(text.starts_with("\\\r\n") ? 2 : 1);
      if (text[0] != '\n') value += text[0];
    } else if (!isBlank || !value.empty()) {
      value += text[0];
    }
    if (!isBlank) kept = value.size();
  }
  return value.substr(0, kept);
}

class GitConfigReader {
public:
  GitConfigReader(GitFiles& files, const GitFolders& folders) : files_(files), folders_(folders) {}

  GitConfig readAll() {
    const auto variable = [](const char* name) { return platform::environmentVariable(name); };
    std::string userFolder = variable("XDG_CONFIG_HOME").value_or("");
    if (userFolder.empty() && !home_.empty()) userFolder = joinPath(home_, ".config");
    if (!userFolder.empty()) config_.excludesFile = joinPath(userFolder, "git/ignore");

    if (!isTrueForGit(variable("GIT_CONFIG_NOSYSTEM").value_or("")))
      read(variable("GIT_CONFIG_SYSTEM").value_or("/etc/gitconfig"));
    if (const std::optional<std::string> global = variable("GIT_CONFIG_GLOBAL")) {
      read(*global);
    } else {
      read(joinPath(userFolder, "git/config"));
      read(joinPath(home_, ".gitconfig"));
    }
    read(joinPath(folders_.common, "config"));
    if (hasWorktreeConfig_) read(joinPath(folders_.own, "config.worktree"));
    return config_;
  }

private:
  void read(const std::string& path) {
    constexpr int maxFiles = 100;  // Files may include each other.
    if (!isAbsolutePath(path) || ++filesRead_ > maxFiles) return;
    const std::string whole = files_.text(path);
    std::string section;
    std::string subsection;
    for (std::string_view text = whole; !text.empty();) {
      if (text[0] == '[') {
        text.remove_prefix(1);
        section = inLowerCase(takeUntil(text, " \t]\n"));
        subsection = takeConfigValue(text, "]");
      } else if (std::isalpha(static_cast<unsigned char>(text[0])) != 0) {
        const std::string key = inLowerCase(withoutBlanks(takeUntil(text, "=#;\r\n")));
        const bool hasValue = text.starts_with('=');
        text.remove_prefix(hasValue ? 1 : 0);
        const std::string value = hasValue ? takeConfigValue(text, "#;") : "true";
        if (subsection.empty()) {
          apply(fmt::format("{}.{}", section, key), value, path);
        } else if (section == "includeif" && key == "path" && holds(subsection, path)) {
          apply("include.path", value, path);
        }
      } else if (text[0] == '#' || text[0] == ';') {
        takeUntil(text, "\n");
      } else {
        text.remove_prefix(1);
      }
    }
  }

  void apply(std::string_view name, const std::string& value, const std::string& file) {
    if (name == "core.excludesfile") {
      config_.excludesFile = value.empty() ? "" : joinPath(folders_.top, withHome(value));
    } else if (name == "core.ignorecase") {
      config_.ignoresCase = isTrueForGit(value);
    } else if (name == "extensions.objectformat") {
      config_.idBytes = value == "sha256" ? 32 : 20;
    } else if (name == "extensions.worktreeconfig") {
      hasWorktreeConfig_ = isTrueForGit(value);
    } else if (name == "include.path") {
      read(joinPath(folderOf(file), withHome(value)));
    }
  }

  /// Whether the condition of an `includeIf` in `file` is met. Conditions on remotes never are.
  bool holds(std::string_view condition, const std::string& file) {
    const std::string_view kind = takeUntil(condition, ":");
    std::string glob(condition.substr(std::min<std::size_t>(1, condition.size())));
    if (glob.ends_with('/')) glob += "**";
    if (kind == "onbranch") {
      const std::string head = files_.text(joinPath(folders_.own, "HEAD"));
      return matchesGlob("ref: refs/heads/" + glob, head.substr(0, head.find('\n')));
    }
    glob = glob.starts_with("./") ? joinPath(folderOf(file), glob.substr(2)) : withHome(glob);
    if (!isAbsolutePath(glob)) glob.insert(0, "**/");
    if (kind == "gitdir/i") return matchesGlob(inLowerCase(glob), inLowerCase(folders_.own));
    return kind == "gitdir" && matchesGlob(glob, folders_.own);
  }

  std::string withHome(const std::string& path) const {
    return path.starts_with("~/") ? joinPath(files_.disk().realPath(home_), path.substr(2)) : path;
  }

  GitFiles& files_;
  const GitFolders& folders_;
  const std::string home_ = platform::homeFolder();
  GitConfig config_;
  bool hasWorktreeConfig_ = false;
  int filesRead_ = 0;
};

}  // namespace

GitConfig readGitConfig(GitFiles& files, const GitFolders& folders) {
  return GitConfigReader(files, folders).readAll();
}

}  // namespace includelens
