// Edits that make the build read less code, with their evidence.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/model/cost.hpp"
#include "graph/model/ids.hpp"

namespace includelens {

/// Replaces `remove` lines, from `line` on, with `insert`. Lines are those of the unedited file.
struct LineEdit {
  std::string path;  ///< Real.
  std::uint32_t line = 0;
  std::uint32_t remove = 0;
  std::string insert;  ///< Whole lines, ended as the file ends its own.

  auto operator<=>(const LineEdit&) const = default;
};

enum class AdviceKind : std::uint8_t { remove, move, narrow, forwardDeclare };

/// Why one line is removed or added.
struct Evidence {
  std::string path;
  std::uint32_t line = 0;
  std::string text;
};

struct Advice {
  AdviceKind kind = AdviceKind::remove;
  std::string summary;
  std::vector<LineEdit> edits;  ///< Sorted, and no two overlap.
  std::vector<Evidence> evidence;
  Saving saves;  ///< Of these edits alone, by a rescan.
  std::optional<bool> verified;
  std::string reason;  ///< Why verification failed or could not tell.
  /// Files that no unit reads, and that reach a header which loses an include.
  std::vector<std::string> unbuiltAtRisk;
};

/// Why an include stays.
struct KeptInclude {
  std::uint32_t line = 0;
  std::string path;                ///< The included file.
  std::vector<std::string> names;  ///< What the file takes from it.
  std::string reason;              ///< When it is not for names.
};

struct PrecompiledHeader {
  FileId file{};
  std::string spelling;  ///< With its delimiters.
  Saving saves;          ///< Beyond those listed before it.
};

struct UncheckedUnit {
  UnitIndex unit{};
  std::string reason;
};

struct Verification {
  std::size_t unitsAtRisk = 0;
  std::size_t unitsPassed = 0;
  std::size_t compilerRuns = 0;
  // Each of these leaves the advice that it may concern unverified.
  std::vector<UncheckedUnit> failedBefore;
  std::vector<UncheckedUnit> skipped;
  std::vector<std::string> missingFiles;  ///< Sources and includes that do not exist yet.
};

struct AdviceRequest {
  std::size_t limit = SIZE_MAX;
  bool verify = false;
  bool patch = false;
  std::optional<FileId> file;  ///< Advise on the includes of this file only, however little they save.
  std::uint32_t line = 0;      ///< With `file`: on this line only.
};

struct AdviceReport {
  std::vector<Advice> advice;  ///< Most expensive first; those that failed verification last.
  /// All of the advice at once, or all that was verified if that was asked for.
  std::vector<LineEdit> edits;
  std::string patch;  ///< Of `edits`, if it was asked for.
  Saving saves;
  std::vector<std::string> unbuiltAtRisk;     ///< From `edits`.
  std::vector<KeptInclude> kept;              ///< For a request with a `file`.
  std::vector<PrecompiledHeader> precompile;  ///< For a request without one.
  std::optional<Verification> verification;
};

}  // namespace includelens
