// Keeps the diagnostics of one client's open documents up to date, off the loop's thread.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "server/session/link.hpp"

namespace includelens {

class DiagnosticsPublisher {
public:
  explicit DiagnosticsPublisher(Link& link) : link_(link) {}

  /// Call it when the view, the open documents or the settings may have changed.
  void update();

private:
  using DiagnosticsByUri = std::map<std::string, std::vector<protocol::Diagnostic>>;
  /// All that the diagnostics depend on: the view's revision, and each document's version by URI.
  using Inputs = std::pair<std::uint64_t, std::map<std::string, std::int64_t>>;

  Inputs inputsOf(const View& view) const;
  void check();
  void publish(const std::string& uri, const std::vector<protocol::Diagnostic>& diagnostics);

  Link& link_;
  bool isBusy_ = false;
  Inputs checked_;
  DiagnosticsByUri published_;  ///< A document without diagnostics has no entry.
};

}  // namespace includelens
