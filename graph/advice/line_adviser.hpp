// Advice on one include at a time, for an editor's code actions.
//
// Listing actions cannot wait for the name index. So `offerFor` answers from the latest index, which it
// rebuilds in the background, and `adviceFor` does the work once the user has chosen. Any thread may call
// either. In a large project the index covers only one file's units, and a file that many read has none.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "graph/advice/review/advice.hpp"
#include "graph/project/snapshot.hpp"

namespace includelens {

struct LineAdvice {
  Advice advice;
  /// The advice was planned on these texts: the files that it edits or depends on, by real path.
  ReplacedTexts basis;
  Obstacle obstacle = Obstacle::none;  ///< If there is one, there is no advice.
  std::string newFile;  ///< One of the edits fills this file, if any, which has to be made first.
};

struct LineOffer {
  bool possible = false;
  /// The kind is unknown until the line is indexed, and `adviceFor` may then find nothing to do.
  std::optional<AdviceKind> kind;
  /// A part of the header can do without the include. `splitFor` may yet find that no split pays.
  bool maySplit = false;
};

class LineAdviser {
public:
  LineAdviser();
  ~LineAdviser();

  /// Says what could be done about the include on `line`. It never waits.
  LineOffer offerFor(const std::shared_ptr<const Snapshot>& snapshot, const std::string& path,
                     std::uint32_t line);

  /// This is too slow for the thread that reads requests. The edits fit the snapshot's texts. If the include
  /// is needed, it throws an InputError that says why.
  LineAdvice adviceFor(const Snapshot& snapshot, const std::string& path, std::uint32_t line, bool verify,
                       const TaskControl& control);
  /// This is like `adviceFor`, for the split of a header.
  LineAdvice splitFor(const Snapshot& snapshot, const std::string& path, bool verify,
                      const TaskControl& control);

private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace includelens
