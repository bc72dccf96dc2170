// A file to compile, and the command to compile it with.
#pragma once

#include <string>

#include "graph/proof/other_build.hpp"
#include "graph/scan/scan.hpp"

namespace includelens {

/// One command of a build that is not loaded.
struct Variant {
  using Kind = OtherBuild::Kind;
  static constexpr std::size_t kinds = 4;

  Kind kind = Kind::ndebug;
  std::string name;  ///< It follows "compiles", as "without NDEBUG" does.
  CompileEntry entry;
  UnitIndex scanned{};  ///< This is its unit in the scans of `Variants`.
};

struct Subject {
  enum class Kind : std::uint8_t {
    unit,
    unitySource,  ///< Another source includes it, but a non-unity build compiles it alone.
    header,       ///< It is checked alone only if it is edited, and only for its syntax.
  };
  Kind kind = Kind::unit;
  UnitIndex unit{};  ///< This unit's command compiles it, or else the variant that was made from that.
  NodeId file{};
  bool omitsForcedIncludes = false;  ///< A precompiled header would hide what the file lacks.
  const Variant* variant = nullptr;

  bool isLoadedUnit() const { return kind == Kind::unit && variant == nullptr; }
  bool emitsCode() const {
    return kind != Kind::header && (variant == nullptr || variant->kind == Variant::Kind::ndebug);
  }
  const CompileEntry& commandIn(const Scan& scan) const {
    return variant == nullptr ? scan.database().entries[unit] : variant->entry;
  }
  /// Estimates one compilation, in code bytes of an unoptimised build.
  std::int64_t costOfReading(std::int64_t codeBytes) const {
    constexpr std::int64_t percentForParsing = 75;
    return emitsCode() ? codeBytes : codeBytes * percentForParsing / 100;
  }
};

}  // namespace includelens
