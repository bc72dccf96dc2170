#include "server/session/editor_reader.hpp"

#include <condition_variable>
#include <mutex>
#include <optional>

#include <nlohmann/json.hpp>

namespace includelens {
namespace {

/// VS Code gives up on the edits of a rename after a minute.
constexpr std::chrono::seconds patienceWithReading{30};

struct AwaitedTexts {
  std::mutex mutex;
  std::condition_variable_any arrived;
  std::optional<EditorTexts> texts;

  void set(EditorTexts found) {
    const std::scoped_lock lock(mutex);
    texts = std::move(found);
    arrived.notify_one();
  }
};

EditorTexts textsInReply(const std::vector<WantedText>& wanted, const nlohmann::json* reply) {
  EditorTexts texts;
  if (reply == nullptr || !reply->is_array() || reply->size() != wanted.size()) return texts;
  for (std::size_t at = 0; at < wanted.size(); ++at) {
    if ((*reply)[at].is_string()) texts[wanted[at].path] = (*reply)[at].get<std::string>();
  }
  return texts;
}

}  // namespace

EditorTexts EditorReader::read(const std::vector<WantedText>& wanted, const TaskControl& control) const {
  const auto awaited = std::make_shared<AwaitedTexts>();
  mailbox_.post([link = link_, wanted, awaited] {
    if (!link->editor.settings.readsDocuments) return awaited->set({});
    nlohmann::json params;
    for (const auto& [path, load] : wanted)
      params["documents"].push_back({{"uri", link->editor.uriOf(path)}, {"load", load}});
    link->peer.request("includelens/readDocuments", params, [wanted, awaited](const nlohmann::json* reply) {
      awaited->set(textsInReply(wanted, reply));
    });
  });
  std::unique_lock lock(awaited->mutex);
  awaited->arrived.wait_for(lock, control.stop, patienceWithReading,
                            [&] { return awaited->texts.has_value(); });
  control.throwIfCancelled();
  return std::move(awaited->texts).value_or(EditorTexts());
}

}  // namespace includelens
