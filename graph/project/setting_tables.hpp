// Reads the tables of .includelens.toml, which belong to single commands.
#pragma once

#include "graph/model/file_system.hpp"
#include "graph/project/advice_settings.hpp"
#include "graph/project/check_settings.hpp"

namespace includelens {

struct SettingTables {
  CheckSettings check;
  AdviceSettings advice;
  std::vector<Problem> adviceProblems;  ///< With any, it is unknown which files advice may edit.
};

/// Returns the defaults if the root has no .includelens.toml. Never throws.
SettingTables readSettingTables(const FileSystem& disk, const std::string& root);

}  // namespace includelens
