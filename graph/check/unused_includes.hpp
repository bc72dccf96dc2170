// Finds the includes that their own files do not need in any configuration.
//
// The guard takes far longer than the guess, so it reads only the files in which the guess leaves a line
// over. Whether a header's includers rely on such a line is left to the patch.
#pragma once

#include <span>
#include <vector>

#include "graph/advice/plan/project.hpp"
#include "graph/names/missing_includes.hpp"

namespace includelens {

/// What the guess says of one file's includes.
struct IncludeSurvey {
  FileId file{};
  std::vector<std::uint32_t> spareLines;
  bool leansOnIncluders = false;  ///< Then a line of theirs may be needed for this file alone.
};

/// Whether a header could be called unused in this file. As for clangd, it cannot if it declares a name that
/// the file has or a class whose member the file uses, whichever header gets the credit. Nor can one of the C
/// library's, to which each system adds names of its own.
class SpareHeaderTest {
public:
  explicit SpareHeaderTest(const CompiledNames& names);
  bool operator()(const VisibleFile& header) const;

private:
  std::vector<NameKey> names_;
  std::vector<std::string_view> standardHeaders_;
};

IncludeSurvey surveyIncludes(const advice::Project& project, FileId file, const CompiledNames& names);

/// The lines in one file can all go together.
std::vector<FileLine> unusedAmong(const advice::Project& project, std::span<const IncludeSurvey> surveys,
                                  const TaskControl& control);

}  // namespace includelens
