// How a header is used, and the split of it that saves most.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/advice/review/advice.hpp"

namespace includelens {

struct SplitRequest {
  FileId header{};
  bool verify = false;
  bool patch = false;
  bool editsPublic = false;
  std::string fileName;  ///< If it is empty, the new header is named after what it declares.
};

struct UsedDeclaration {
  std::vector<std::string> names;  ///< Declarations that can only move together have several.
  std::uint32_t line = 0;
  /// It needs these includes of the header, itself or through the declarations that it names.
  std::vector<std::string> includes;
  std::int64_t files = 0;  ///< This many other files name it.
  std::int64_t units = 0;  ///< This many units need it.
};

struct FileWithNames {
  std::string path;
  std::vector<std::string> names;
};

/// Only the bodies of these inline functions need these includes.
struct InlineBodies {
  struct Function {
    std::string name;
    std::uint32_t line = 0;
  };
  std::vector<Function> functions;
  std::vector<std::string> includes;
  Saving saves;
};

struct SplitReport {
  std::vector<UsedDeclaration> declarations;
  std::vector<FileWithNames> dependents;
  std::vector<FileWithNames>
      parts;  ///< These are the new header and the old one. There are none without a split.
  std::string summary;
  Saving saves;
  std::optional<bool> verified;
  Obstacle obstacle = Obstacle::none;  ///< With any but `publicHeader`, the rest of the report is empty.
  std::string reason;  ///< It says why no split pays, or why verification failed or was not possible.
  /// They are sorted, and one fills the new header. There are none if verification was asked for and did not
  /// pass.
  std::vector<LineEdit> edits;
  bool isListed = false;  ///< The edits add the new header to a list of CMake's or Meson's.
  std::string patch;
  std::vector<std::string> unbuiltAtRisk;
  std::vector<DownstreamChange> downstream;
  std::optional<Verification> verification;
  std::optional<InlineBodies> inlineBodies;
};

}  // namespace includelens
