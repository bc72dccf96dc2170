// Advice on one include at a time, for an editor's code actions.
//
// Listing actions cannot wait for the index of names that advice needs. So `offerFor` answers from the latest
// index, which it renews on a thread of its own, and `adviceFor` does the work once the user has chosen.
// A large project keeps no index. Any thread may call either.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "graph/advice/plan/advice.hpp"
#include "graph/project/snapshot.hpp"

namespace includelens {

struct LineAdvice {
  Advice advice;
  /// The texts that it was planned on, by real path: those that it edits, and all others that it rests on.
  ReplacedTexts basis;
};

struct LineOffer {
  bool possible = false;
  /// It is unknown until the index has the line, and `adviceFor` may then find nothing to do.
  std::optional<AdviceKind> kind;
};

class LineAdviser {
public:
  LineAdviser();
  ~LineAdviser();

  /// Says what could be done about the include on `line`. It never waits.
  LineOffer offerFor(const std::shared_ptr<const Snapshot>& snapshot, const std::string& path,
                     std::uint32_t line);

  /// Slow, so not for the thread that reads requests. The edits fit the snapshot's texts. Throws InputError
  /// if the include has to stay; the message gives the names that need it.
  LineAdvice adviceFor(const Snapshot& snapshot, const std::string& path, std::uint32_t line, bool verify,
                       const TaskControl& control);

private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace includelens
