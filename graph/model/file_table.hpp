#pragma once

#include "graph/model/ids.hpp"
#include "graph/support/name_table.hpp"

namespace includelens {

/// Gives each real path, of a file or a folder, its id. Any thread may use it, and nothing is ever removed.
class FileTable {
public:
  FileId intern(std::string_view path) { return FileId{paths_.intern(path)}; }
  std::optional<FileId> find(std::string_view path) const {
    const std::optional<NameId> id = paths_.find(path);
    return id ? std::optional(FileId{*id}) : std::nullopt;
  }
  const std::string& pathOf(FileId file) const { return paths_.text(file); }

private:
  NameTable paths_;
};

}  // namespace includelens
