// The units of cl that `verify` has found equal to the compiler, kept in the user's cache. Our rules for cl
// come from its documentation, so a unit counts as exact only once it is here.
#pragma once

#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "graph/build/compilers/installation_stamps.hpp"
#include "graph/build/compilers/trust.hpp"
#include "graph/model/database.hpp"

namespace includelens {

/// Safe to use from any thread.
class ConfirmedUnits {
public:
  ConfirmedUnits(const TrustPolicy& policy, InstallationStamps& stamps);

  /// The key changes with the command, and with the compiler's version.
  static std::string keyOf(const CompileEntry& entry, const std::string& predefinedMacros);

  /// The answers are from the first reading. A later change makes the stamps differ.
  bool contains(const std::string& key);
  /// Throws InputError if the file cannot be written.
  void store(const std::vector<std::string>& confirmed, const std::vector<std::string>& refuted) const;

private:
  std::set<std::string> read() const;

  std::string path_;  ///< It is empty if the user has no cache folder.
  InstallationStamps& stamps_;
  std::once_flag wasRead_;
  std::set<std::string> keys_;
};

}  // namespace includelens
