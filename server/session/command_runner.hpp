// `workspace/executeCommand`, so that lenses and code actions work in an editor with no plugin.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "graph/support/platform/temporary_folder.hpp"
#include "server/session/slow_requests.hpp"

namespace includelens {

class CommandRunner {
public:
  /// `onUnitChosen` is called after the editor's `chosenUnits` have changed.
  CommandRunner(Link& link, SlowRequests& requests, std::function<void()> onUnitChosen)
      : link_(link), requests_(requests), onUnitChosen_(std::move(onUnitChosen)) {}

  void execute(const protocol::RequestId& id, const nlohmann::json& params);
  /// Answers `includelens/chooseUnit`.
  void chooseUnit(const protocol::RequestId& id, const nlohmann::json& params);

private:
  SlowRequests::Work answerWith(const Method& method, const nlohmann::json& argument);
  SlowRequests::Work offerUnits(const nlohmann::json& argument);
  void show(const std::string& name, const std::string& text);
  void showInMessage(const std::string& text) const;
  /// An empty id restores the default.
  void setUnit(const std::string& file, const std::string& unitId);

  Link& link_;
  SlowRequests& requests_;
  std::function<void()> onUnitChosen_;
  std::optional<platform::TemporaryFolder> answers_;
  std::size_t answerCount_ = 0;
};

}  // namespace includelens
