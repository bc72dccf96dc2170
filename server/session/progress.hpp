// One bar of LSP's work-done progress, which ends with this object. Only the event loop's thread may use it.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "server/session/link.hpp"

namespace includelens {

class Progress {
public:
  enum class Start : std::uint8_t { atOnce, onceSlow };

  /// Shows nothing if the client has no progress, or refuses it.
  Progress(Link& link, std::string title, Start start = Start::atOnce);
  /// Uses the token that a request came with.
  Progress(Link& link, const std::string& title, const nlohmann::json& token);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void report(const Activity& activity);

private:
  /// The handler of the client's reply shares it, since that reply may come after the work has ended.
  struct Bar;
  std::shared_ptr<Bar> bar_;
};

}  // namespace includelens
