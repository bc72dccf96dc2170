// The #include lines of some files, matched by name, with conditions ignored. Immutable.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "graph/unbuilt/name_matcher.hpp"

namespace includelens {

inline constexpr std::uint64_t maxTextBytes = 256 << 20;

/// What one file's text says, before any name is matched.
struct TextLines {
  struct Include {
    std::string name;
    std::uint32_t line = 0;
    IncludeStyle style = IncludeStyle::quoted;

    bool operator==(const Include&) const = default;
  };
  std::vector<Include> includes;   ///< Computed includes are left out.
  std::optional<FileStamp> stamp;  ///< A replaced text has no stamp.
  std::string failure;             ///< Why the file could not be read.
  bool hasProbes = false;          ///< It may name more headers, in `__has_include`.

  static std::shared_ptr<const TextLines> of(const std::string& path, const OverlayFileSystem& files);
  bool operator==(const TextLines&) const = default;
};

/// The file at the other end of a direct include. Its path lasts as long as the snapshot.
struct Neighbour {
  std::string_view path;
  std::uint32_t line = 0;  ///< The line in the includer; 0 if only a map knows of the include.
  Origin origin = Origin::text;
};

class TextLayer {
public:
  struct File {
    std::string path;
    std::shared_ptr<const TextLines> lines;  ///< Null if the file is not indexed by text.
    std::vector<Neighbour> includes;
  };

  /// `files` are sorted by path, and their `includes` are filled in here.
  TextLayer(std::vector<File> files, const UnbuiltEvidence& evidence, const TaskControl& control);
  TextLayer(const TextLayer&) = delete;
  TextLayer& operator=(const TextLayer&) = delete;

  const std::vector<File>& files() const { return files_; }
  const File* find(std::string_view path) const;
  const std::vector<const File*>& unreadable() const { return unreadable_; }
  /// The files that include something with one of these base names.
  std::vector<std::string_view> includersOfAny(const std::unordered_set<std::string_view>& baseNames) const;
  /// Sorted by path and line.
  std::span<const Neighbour> includersOf(std::string_view path) const;

private:
  std::vector<File> files_;
  std::vector<const File*> unreadable_;
  std::vector<std::unordered_set<std::string>> targets_;  ///< The text of the edges' paths, by worker.
  std::unordered_map<std::string_view, std::vector<Neighbour>> includers_;
};

}  // namespace includelens
