#pragma once

#include <compare>
#include <cstdint>
#include <utility>

namespace includelens {

// Each id is an enumeration without values: it can index a vector, but no other id or number converts to it.

/// A real file, with links resolved. Ids stay valid across the scans that descend from one load.
enum FileId : std::uint32_t {};
/// A position in the compile database.
enum UnitIndex : std::uint32_t {};

inline constexpr FileId noFile{UINT32_MAX};

inline FileId& operator++(FileId& file) { return file = FileId{file + 1}; }
inline UnitIndex& operator++(UnitIndex& unit) { return unit = UnitIndex{unit + 1}; }

/// A file as the names and the merged graph know it. A scanned file has its own id here. Unbuilt files have
/// ids that would mean other files to a scan, so there is no conversion back.
class NodeId {
public:
  constexpr NodeId() = default;
  constexpr NodeId(FileId file)
      : value_(file) {}  // NOLINT(google-explicit-constructor): each file is a node.
  constexpr explicit NodeId(std::size_t value) : value_(static_cast<std::uint32_t>(value)) {}
  constexpr std::uint32_t value() const { return value_; }
  constexpr operator std::uint32_t() const {
    return value_;
  }  // NOLINT(google-explicit-constructor): it is an index.

private:
  std::uint32_t value_ = 0;
};

/// Where the knowledge of an edge comes from, strongest first.
enum class Origin : std::uint8_t { scan, map, text };

/// Which way to follow includes from a file.
enum class Direction : std::uint8_t { includes, includers };

struct FileLine {
  FileId file{};
  std::uint32_t line = 0;

  auto operator<=>(const FileLine&) const = default;
};

struct NodeLine {
  NodeId file;
  std::uint32_t line = 0;

  bool operator==(const NodeLine&) const = default;
  auto operator<=>(const NodeLine& other) const {
    return std::pair(file.value(), line) <=> std::pair(other.file.value(), other.line);
  }
};

}  // namespace includelens
