// One bar of LSP's work-done progress, which ends with this object. For the loop's thread only.
#pragma once

#include <memory>
#include <string>

#include "server/session/link.hpp"

namespace includelens {

class Progress {
public:
  /// Shows nothing if the client has no progress, or refuses it.
  Progress(Link& link, std::string title);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void report(const Activity& activity);

private:
  /// Shared with the wait for the client's consent, which may outlast the work.
  struct Bar;
  std::shared_ptr<Bar> bar_;
};

}  // namespace includelens
