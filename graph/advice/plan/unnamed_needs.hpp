// The headers that a file depends on although it names nothing in them.
//
// A header may add a specialisation, an overload, a body or a macro to what another file declares: its
// anchor. Code that uses the anchor then compiles without the header, and means something else. So the header
// has to stay in each unit for as long as the anchor does. Other configurations hide needs too.
#pragma once

#include <string_view>
#include <vector>

#include "graph/advice/plan/needs.hpp"
#include "graph/names/text/uses.hpp"

namespace includelens::advice {

class UnnamedNeeds {
public:
  UnnamedNeeds(const Project& project, const TaskControl& control);

  /// `needs` already has the needs of `file` for names. Any thread may call this.
  void addTo(std::vector<Need>& needs, NodeId file, const TokenizedText& text, const FileUses& uses) const;

  struct Attachment {
    NodeId anchor = noFile;  ///< It is `noFile` if the header matters to every unit that reads it.
    bool isMacro = false;    ///< For a macro, the position of the include matters too.
    std::string_view reason;
    /// If there are any, the header matters to the files that name them all, whatever the anchor.
    std::vector<NameKey> names;
    /// If it is set, a file that does not include the header itself needs it only on signs of a call.
    const Extension* overload = nullptr;
    bool isCertain = false;  ///< The unit emits something else without the header, so a repair may add it.
  };

private:
  const Project& project_;
  std::vector<std::vector<Attachment>> attachments_;  ///< It is indexed by header.
  NodeSet unattached_;
};

}  // namespace includelens::advice
