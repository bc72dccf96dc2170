// The compile databases that a snapshot uses, and when to read them again.
#pragma once

#include <map>

#include "graph/model/preprocessor_setup.hpp"
#include "graph/project/project_options.hpp"

namespace includelens {

class BuildSource {
public:
  /// Reads the databases that `options` name, or else, if it `discovers`, the one found from the root. For
  /// one that cannot be read, it keeps what it had and says so in `problems`.
  void load(const ProjectOptions& options, bool discovers);
  /// Whether `load` may now give something else, given these events.
  bool isStale(const ProjectOptions& options, bool discovers,
               const std::vector<std::string>& changedOnDisk) const;

  /// Returns null if no database was ever read, and the same object for as long as its entries are the same.
  const std::shared_ptr<const Database>& database() const { return database_; }
  /// Returns the same object for as long as the databases stay in their folders and no compiler changes.
  const std::shared_ptr<const SetupProvider>& setups() const { return setups_; }
  const std::vector<Problem>& problems() const { return problems_; }
  /// The files whose change calls for a new load, whether or not they exist.
  std::vector<std::string> inputs(const FileSystem& disk) const;

  bool operator==(const BuildSource&) const = default;

private:
  using DatabasePointer = std::shared_ptr<const Database>;

  DatabasePointer read(const std::string& path, DatabasePointer earlier, const ProjectOptions& options);

  std::vector<std::string> paths_;      ///< Where the last load looked.
  std::vector<DatabasePointer> parts_;  ///< The databases that `database_` joins.
  std::shared_ptr<const Database> database_;
  std::shared_ptr<const SetupProvider> setups_;
  std::map<std::string, FileStamp> stamps_;
  std::vector<Problem> problems_;
};

}  // namespace includelens
