#pragma once

#include <optional>
#include <vector>

#include "graph/scan/scan.hpp"

namespace includelens::timing {

/// Hands out the units to time: first those that add most to what the others have covered.
class UnitSample {
public:
  /// `worth` is indexed by FileId.
  UnitSample(const Scan& scan, std::vector<std::int64_t> worth);

  /// Returns nothing once the units cover every header and nearly all the worth.
  std::optional<UnitIndex> take();
  /// Lets other units cover the files of one that could not be timed.
  void giveBack(UnitIndex unit);

private:
  struct Candidate {
    std::int64_t gain = 0;  ///< It is an upper bound, since gains only fall as units are taken.
    UnitIndex unit{};
    auto operator<=>(const Candidate&) const = default;
  };
  std::int64_t gainOf(UnitIndex unit) const;
  bool isComplete() const;
  void rank();

  const Scan& scan_;
  std::vector<std::int64_t> worth_;
  std::vector<std::uint32_t> coverers_;  ///< For each file, how many taken units read it.
  std::vector<Candidate> heap_;
};

}  // namespace includelens::timing
