// What each file must go on seeing through its includes.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/advice/plan/project.hpp"

namespace includelens::advice {

/// Returns `vector` for a need's name `std::vector`.
inline std::string_view withoutQualifier(std::string_view name) { return name.substr(name.rfind(':') + 1); }

/// The includes of some file, called the holder of the need, must pull in one of `providers`. A large project
/// has a million needs, so their lists and texts are shared through `Project::keep`.
struct Need {
  std::span<const NodeId> providers;
  NodeId header = noFile;  ///< Including this header, if there is one, meets the need.
  /// This file uses the names. It is not the holder if it relies on what its includer read earlier; then only
  /// the holder's includes above `beforeLine` count, and only while the holder still reaches this file.
  NodeId user{};
  std::span<const std::string> names;
  /// The holder writes `std::min` with no <algorithm>, and one of these headers leaks it. Which one differs
  /// between libraries, so the need is met only while all of them remain.
  std::span<const NodeId> leakers;
  std::string_view reason;  ///< It explains a need that has no names.
  std::uint32_t beforeLine = anyLine;
  std::uint32_t repairLine = anyLine;  ///< A repair in the holder has to precede this line.
  /// Only this conditional include brings the header, so a repair goes into the same branch.
  std::uint32_t besideLine = 0;
  bool unconditional = false;  ///< It is met without any conditional include, and has to stay so.
  /// The holder includes a provider itself, and has to go on doing so: a file keeps what it uses.
  bool direct = false;
  bool unforced =
      false;  ///< It is met without a forced include, such as a precompiled header, and has to stay so.
  bool isDoubt = false;      ///< The need is not certain, so it keeps a line but has no repair.
  bool isOfGuard = false;    ///< Then `reason` is the name in the user's unchecked text that leads to it.
  bool isHidden = false;     ///< Only compiling showed it, as the user's text does not name what it needs.
  bool mayBeWaived = false;  ///< No name asks for it, so it lapses if the holder emits the same code without.
  const Declaration* forwardOf = nullptr;  ///< Declaring this class, if there is one, can replace `header`.

  /// Returns the declaration of `forwardOf`, without its namespaces.
  std::string forwardDeclaration() const;
};

/// The needs of each holder. A copy shares all that it does not change.
class Needs {
public:
  /// A need that is met stays so until one of the files that it watches comes or goes.
  struct Watch {
    NodeId file = noFile;  ///< `noFile` stands for every file.
    std::uint32_t need = 0;
  };

  explicit Needs(std::size_t capacity) : held_(capacity, std::make_shared<const Held>()) {}

  const std::vector<Need>& operator[](NodeId holder) const { return held_[holder]->needs; }
  /// They are in the order of the needs.
  std::span<const Watch> watchesOf(NodeId holder) const { return held_[holder]->watches; }
  /// Threads may call this at once for different holders.
  void set(NodeId holder, std::vector<Need> needs);
  void add(NodeId holder, std::span<const Need> more);

private:
  struct Held {
    std::vector<Need> needs;
    std::vector<Watch> watches;
  };
  std::vector<std::shared_ptr<const Held>> held_;
};

}  // namespace includelens::advice
