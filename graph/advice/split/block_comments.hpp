// Decides which block of a header each comment is about.
#pragma once

#include <vector>

#include "graph/advice/split/header_blocks.hpp"

namespace includelens::advice {

class BlockComments {
public:
  /// It reads the header's lines and tokens, which must outlive it.
  explicit BlockComments(const HeaderBlocks& header);

  /// Adds the lines of a comment that starts on the last line, or that points back to it as `///<` does.
  LineRange withTrailing(LineRange lines) const;
  /// Extends the same header's blocks over the comments above them, and fills in its headings.
  void attachLeading(HeaderBlocks& header) const;

private:
  const HeaderBlocks& header_;
  std::vector<bool> startsInComment_;  ///< It is indexed by line.
};

}  // namespace includelens::advice
