// `includelens/readDocuments`: lets a worker ask the client how it decodes some files.
#pragma once

#include "server/features/edit_harm.hpp"
#include "server/session/link.hpp"

namespace includelens {

/// Make it on the event loop's thread, and use a copy on a worker.
class EditorReader {
public:
  explicit EditorReader(Link& link) : link_(&link), mailbox_(link.mailbox) {}

  /// Waits for the client. The result is empty if that cannot be asked, or gives no proper answer in time.
  EditorTexts read(const std::vector<WantedText>& wanted, const TaskControl& control) const;

private:
  Link* link_;
  Mailbox mailbox_;
};

}  // namespace includelens
