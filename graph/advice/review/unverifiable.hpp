// Sets aside the advice that cannot be verified, because a file at risk does not compile or is missing.
#pragma once

#include "graph/advice/review/check.hpp"

namespace includelens::advice {

class Unverifiable {
public:
  explicit Unverifiable(Review& review);

  /// Returns whether there was any such advice.
  bool setAside(std::span<const Check> checks);
  /// Returns the missing files, if some advice was set aside because of them.
  std::vector<std::string> filesInTheWay() const;

private:
  std::string obstacleIn(const Check& check, const std::set<NodeId>& edited) const;
  bool mayBeReachedThroughMissingFile(NodeId file) const;

  Review& review_;
  const Project& project_;
  std::map<UnitIndex, std::string> missing_;
  bool lacksFiles_ = false;
};

}  // namespace includelens::advice
