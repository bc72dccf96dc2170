// Remembers compilations by all that they read, so that none is run twice.
//
// The scanner follows the very command that would run, on the disk as it is now. So a header that appears
// earlier on the search path, or that `__has_include` now finds, gives another key.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <span>

#include "graph/model/file_system.hpp"
#include "graph/model/preprocessor_setup.hpp"
#include "graph/proof/compilation.hpp"
#include "graph/proof/kept_results.hpp"
#include "graph/support/platform/process.hpp"

namespace includelens {

/// Any thread may use it.
class CompilationMemory {
public:
  /// Takes the names of this run's temporary folders out of a text, and leaves any other text as it is.
  using Stabiliser = std::function<std::string(std::string)>;

  CompilationMemory(std::shared_ptr<const SetupProvider> setups, Stabiliser stable, SymbolTable& symbols);

  struct Key {
    std::string name;  ///< It is empty if what the compilation reads is not known.
    std::map<std::string, FileStamp> files;
  };
  /// `sources` are the commands of the request's source, and of the modules that it imports.
  Key keyOf(const platform::ProcessRequest& request, std::span<const CompileEntry> sources);

  std::optional<Compilation> recall(const Key& key);
  /// The verdict must be known. `filesRead` are those that the compiler named.
  void remember(const Key& key, const Compilation& result, const std::vector<std::string>& filesRead);
  /// Call it after rewriting temporary files, which can be too quick for their stamps to show it.
  void forgetTemporaryFiles();

private:
  bool describeReading(const CompileEntry& source, Key& key, std::string& description);
  std::string digestOf(const std::string& path, const FileStamp& stamp);

  std::shared_ptr<const SetupProvider> setups_;
  Stabiliser stable_;
  SymbolTable& symbols_;
  std::string installation_;  ///< It describes the compilers, and their configuration files and specs.
  KeptResults kept_;
  std::mutex mutex_;
  std::map<std::string, std::pair<FileStamp, std::string>> digests_;
};

}  // namespace includelens
