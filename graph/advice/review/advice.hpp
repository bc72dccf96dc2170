// Edits that make the build read less code, with their evidence.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/model/cost.hpp"
#include "graph/model/ids.hpp"
#include "graph/names/obstacle.hpp"
#include "graph/names/text/needing_declarations.hpp"
#include "graph/patch/line_edit.hpp"
#include "graph/project/advice_settings.hpp"
#include "graph/proof/other_build.hpp"
#include "graph/speedup/precompiled_header.hpp"

namespace includelens {

/// Says why one line is removed or added.
struct Evidence {
  std::string file;
  std::uint32_t line = 0;
  std::string text;
};

struct Advice {
  std::string id;  ///< It depends only on the file and the spelling of the first include that is removed.
  AdviceKind kind = AdviceKind::remove;
  std::string include;  ///< This is the first include that is removed, with its quotes or angle brackets.
  std::string summary;
  std::size_t removes = 0;      ///< It takes this many includes out.
  std::vector<LineEdit> edits;  ///< They are sorted, and no two overlap.
  std::vector<Evidence> evidence;
  Saving saves;  ///< A rescan with these edits alone measured it.
  std::optional<bool> verified;
  std::string reason;  ///< It says why verification failed or was not possible.
  /// These files are read by no unit, and reach a header that loses an include.
  std::vector<std::string> unbuiltAtRisk;
  std::string patch;  ///< In a series, this applies after the patches of the earlier pieces.
};

/// Code outside the project that relied on a public header for these has to include them itself.
struct DownstreamChange {
  std::string header;
  std::vector<std::string> includes;  ///< They have their quotes or angle brackets.
};

struct KeptInclude {
  std::uint32_t line = 0;
  std::string path;                ///< This is the included file.
  std::vector<std::string> names;  ///< The includer uses these names from it.
  std::string reason;              ///< It is set if a need without names keeps the include.
  Obstacle obstacle = Obstacle::none;
};

struct SplitHint {
  std::string header;
  std::vector<std::string> names;  ///< These would move to a new header.
  Saving saves;
};

/// Only these declarations need an expensive include.
struct Lead {
  std::string file;
  std::uint32_t line = 0;
  std::string path;  ///< This is the included file.
  std::vector<NeedingDeclaration> neededBy;
  Saving saves;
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
  std::vector<std::string> missingFiles;  ///< These sources and includes do not exist yet.
  std::vector<OtherBuild> otherBuilds;
  bool lacksSecondCompiler = false;
  std::vector<std::string>
      compiledUnbuilt;  ///< These unbuilt files compiled with the edits. They are sorted.
};

struct AdviceRequest {
  std::size_t limit = SIZE_MAX;
  bool verify = false;
  bool patch = false;
  bool series = false;  ///< Give each piece a patch of its own.
  bool editsPublic = false;
  bool namesSplits = false;
  bool namesLeads = false;
  bool namesHeaders = false;      ///< Say which headers to precompile.
  std::vector<std::string> only;  ///< If there are any, only the pieces with these ids are wanted.
  std::optional<FileId> file;     ///< Advise on the includes of this file only, however little they save.
  std::uint32_t line = 0;         ///< With `file`, advise on this line only.
};

struct AdviceReport {
  std::vector<Advice> advice;  ///< The largest saving is first, and failed advice is last.
  /// These edits apply all of the advice, or with `verify` all that passed.
  std::vector<LineEdit> edits;
  std::string patch;  ///< It is the diff of `edits`, if requested.
  Saving saves;
  std::vector<Saving> savesByConfiguration;  ///< They are in the order of the database's configurations.
  std::vector<std::string> unbuiltAtRisk;    ///< `edits` may break these unbuilt files.
  std::vector<KeptInclude> kept;             ///< It is filled for a request with a `file`.
  std::vector<PrecompiledHeader> precompile;
  std::vector<SplitHint> splits;
  std::vector<Lead> leads;
  std::vector<DownstreamChange> downstream;
  /// It is what unverified advice would save in addition if it could take includes out of public headers.
  std::optional<Cost> publicWouldAdd;
  std::optional<Verification> verification;
};

}  // namespace includelens
