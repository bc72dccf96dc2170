// What the installed libraries declare that only unbuilt files include, such as a framework for tests.
#pragma once

#include <map>

#include "graph/names/text/declarations.hpp"
#include "graph/scan/scan.hpp"

namespace includelens {

/// It is not thread-safe. The scan must outlive it.
class UnreadLibraries {
public:
  using Names = std::shared_ptr<const std::vector<NameKey>>;

  explicit UnreadLibraries(const Scan& scan) : scan_(scan) {}

  /// Returns the sorted names of the header and of all that it includes, in any branch.
  Names namesFrom(const std::string& header, const Scan::Resolver& resolver);

private:
  struct Header {
    std::vector<NameKey> names;
    std::vector<std::string> includes;
  };

  const Header& read(const std::string& path, const Scan::Resolver& resolver);

  const Scan& scan_;
  std::map<std::string, Header> headers_;
  std::map<std::string, Names> closures_;
};

}  // namespace includelens
