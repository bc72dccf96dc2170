// Turns a suspect into a finding, with its message and its chain.
#pragma once

#include <optional>

#include "graph/check/check.hpp"
#include "graph/check/suspects.hpp"
#include "graph/check/tangles.hpp"
#include "graph/scan/module_graph.hpp"

namespace includelens {

class FindingWriter {
public:
  /// An import cycle is reported in `focus` if that is part of it, and otherwise in its first file by path.
  FindingWriter(const Scan& scan, const std::string& root, const CheckSettings& settings,
                const FileRoles& roles, std::optional<FileId> focus)
      : scan_(scan), root_(root), settings_(settings), roles_(roles), focus_(focus) {}

  /// Returns nothing if the suspect proves harmless. `graph` is that of its unit.
  std::optional<Finding> write(const Suspect& suspect, const UnitGraph& graph) const;
  Finding write(const UnresolvedInclude& include) const;
  Finding write(FileId file, const MiscasedInclude& include) const;
  Finding write(Tangle tangle) const;
  Finding importCycle(std::vector<const Import*> imports) const;

private:
  std::optional<Finding> missingGuard(const Suspect& suspect, const UnitGraph& graph) const;
  Finding forbiddenInclude(const Suspect& suspect, const UnitGraph& graph) const;
  Finding overBudget(const Suspect& suspect, const UnitGraph& graph) const;
  std::string_view shown(FileId file) const;

  const Scan& scan_;
  const std::string& root_;
  const CheckSettings& settings_;
  const FileRoles& roles_;
  std::optional<FileId> focus_;
};

}  // namespace includelens
