// A client's open documents: keeping them in step, and answering the requests about them that never wait.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "server/features/figures.hpp"
#include "server/session/link.hpp"

namespace includelens {

class Documents {
public:
  /// `onNewFigures` is called when names or history that were read in the background have more to say.
  Documents(Link& link, std::function<void()> onNewFigures)
      : link_(link), onNewFigures_(std::move(onNewFigures)) {}
  Documents(const Documents&) = delete;
  Documents& operator=(const Documents&) = delete;
  ~Documents() { stopIndexing_.request_stop(); }

  void open(const nlohmann::json& params);
  void change(const nlohmann::json& params);
  void close(const nlohmann::json& params);

  /// Returns nothing unless `method` is hover, code lens, inlay hint, code action or `includelens/document`.
  std::optional<nlohmann::json> answer(const std::string& method, const nlohmann::json& params,
                                       const View& view);
  /// Call it after the settings or the chosen unit have changed.
  void forgetFigures() { figures_.clear(); }

private:
  struct KeptFigures {
    std::string path;
    std::uint64_t revision = 0;
    DocumentFigures figures;
  };

  void publish(const std::string& realPath, std::shared_ptr<const std::string> text);
  const DocumentFigures& keptFiguresOf(const Document& document, const View& view);
  void indexInBackground(const View& view, const std::vector<FileId>& files);
  void readHistoryInBackground(const View& view);

  Link& link_;
  std::function<void()> onNewFigures_;
  std::stop_source stopIndexing_;
  bool isIndexing_ = false;
  /// Figures are cached by URI, since an editor asks for code actions on every move of the cursor.
  std::map<std::string, KeptFigures> figures_;
};

/// Returns the path in a `uri` field, or nothing if the document is not a file.
std::optional<std::string> pathInUri(const nlohmann::json& uri);

}  // namespace includelens
