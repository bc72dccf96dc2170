#include "graph/build/compilers/confirmed_units.hpp"

#include <fmt/format.h>

#include "graph/model/file_system.hpp"
#include "graph/support/platform/output_file.hpp"
#include "graph/support/platform/places.hpp"
#include "graph/support/text_key.hpp"
#include "graph/support/words.hpp"

namespace includelens {

ConfirmedUnits::ConfirmedUnits(const TrustPolicy& policy, InstallationStamps& stamps) : stamps_(stamps) {
  if (const std::string cache = platform::userCacheFolder(); !cache.empty())
    path_ = fmt::format("{}/includelens/confirmed/{}.txt", cache, keyOfText(policy.root));
}

std::string ConfirmedUnits::keyOf(const CompileEntry& entry, const std::string& predefinedMacros) {
  return keyOfText(fmt::format("{}\n{}\n{}\n{}", platform::realPath(entry.file),
                               platform::realPath(entry.directory),
                               joinWords(entry.arguments, Quoting::windows), predefinedMacros));
}

bool ConfirmedUnits::contains(const std::string& key) {
  std::call_once(wasRead_, [this] {
    stamps_.note({path_});
    keys_ = read();
  });
  return keys_.contains(key);
}

std::set<std::string> ConfirmedUnits::read() const {
  const std::string text = realFileSystem().readTextOrEmpty(path_, 64 << 20);
  const std::vector<std::string_view> keys = fieldsOf(text, "\r\n");
  return {keys.begin(), keys.end()};
}

void ConfirmedUnits::store(const std::vector<std::string>& confirmed,
                           const std::vector<std::string>& refuted) const {
  const std::set<std::string> earlier = read();
  std::set<std::string> keys = earlier;
  keys.insert(confirmed.begin(), confirmed.end());
  for (const std::string& key : refuted) keys.erase(key);
  if (path_.empty() || keys == earlier) return;
  std::string text;
  for (const std::string& key : keys) (text += key) += '\n';
  platform::writeWholeFile(path_, text);
}

}  // namespace includelens
