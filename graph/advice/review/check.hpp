// A check is a file that verification compiles, and what compiling it has shown so far.
#pragma once

#include <map>
#include <optional>

#include "graph/advice/review/review.hpp"
#include "graph/proof/compiler.hpp"
#include "graph/proof/compiler_errors.hpp"
#include "graph/proof/emitted_code.hpp"
#include "graph/proof/inert_constants.hpp"
#include "graph/proof/subject.hpp"

namespace includelens::advice {

struct Check : Subject {
  bool awaitsSampling = false;
  std::optional<EmittedCode> before;  ///< It is set once the file has compiled without the edits.
  bool skipsOptimisation = false;
  bool widensExceptionRegions = false;
  InertConstants::Lost omitted;  ///< It is compiled without these, before and after the edits.
  bool needsAllConstants = false;
  std::string failedBefore;  ///< This is the first error without the edits.
  std::string skipped;       ///< This says why it cannot be compiled, or why the result proves nothing.

  /// It passed with these inputs, each time dropping these inline definitions.
  std::map<Review::Inputs, std::vector<Symbol>> passes;
  Review::Inputs failedWith;
  std::string failure;                ///< This is how it failed with `failedWith`.
  std::vector<CompilerError> errors;  ///< There are none if it compiled to different code.

  /// Unlike a header that is compiled alone, it is a unit of the variants' scans.
  bool isScannedVariant() const {
    return variant != nullptr && (kind == Kind::unit || variant->kind == Variant::Kind::unbuilt);
  }
  bool isCheckable() const { return failedBefore.empty() && skipped.empty(); }
  const std::string& configurationIn(const Scan& scan) const {
    return scan.database().entries[unit].configuration;
  }
  std::string nameIn(const Project& project) const {
    const std::string& configuration = configurationIn(project.scan());
    return project.shownPath(file) + (configuration.empty() ? "" : " (" + configuration + ")");
  }
  driver::CompileOptions options() const {
    return {.skipsOptimisation = skipsOptimisation,
            .widensExceptionRegions = widensExceptionRegions,
            .macros = omitted.macros};
  }
};

}  // namespace includelens::advice
