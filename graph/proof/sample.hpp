// Chooses which units of the other builds to compile, where all of them would cost too much.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace includelens {

struct SampleCandidate {
  /// Compiling it shows the effect of these changes. Each build has its own numbers.
  std::vector<std::size_t> changes;
  std::size_t build = 0;
  std::int64_t cost = 0;
  bool isChosen = false;
  bool isLikelyToFail = false;
};

/// Chooses candidates until each change is shown by one, whatever that costs. It then chooses more, for as
/// long as all that it has chosen cost no more than `allowance`. Those that are likely to fail come first,
/// and the builds get equal shares.
void chooseSample(std::span<SampleCandidate> candidates, std::int64_t allowance);

}  // namespace includelens
