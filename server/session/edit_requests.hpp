// The requests whose answer is an edit for the client to make.
#pragma once

#include <optional>

#include <nlohmann/json_fwd.hpp>

#include "graph/support/platform/temporary_folder.hpp"
#include "server/features/rename_files.hpp"
#include "server/session/slow_requests.hpp"

namespace includelens {

class EditRequests {
public:
  EditRequests(Link& link, SlowRequests& requests) : link_(link), requests_(requests) {}

  void willRenameFiles(const protocol::RequestId& id, const nlohmann::json& params);
  /// Answers `includelens/workspaceEdit`.
  void workspaceEdit(const protocol::RequestId& id, const nlohmann::json& params);

private:
  void reportWhatIsLeft(const RenameEdits& found);

  Link& link_;
  SlowRequests& requests_;
  std::optional<platform::TemporaryFolder> patches_;
  std::size_t patchCount_ = 0;
};

}  // namespace includelens
