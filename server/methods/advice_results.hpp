// The parts that the results of `advise` and `split` share.
#pragma once

#include <string>
#include <vector>

#include "graph/advice/review/advice.hpp"
#include "server/methods/method.hpp"
#include "server/present/results.hpp"

namespace includelens {

JSON_BINDING(LineEdit){JSON_FIELDS(file, line, remove, insert)};

JSON_BINDING(DownstreamChange){JSON_FIELDS(header, includes)};

JSON_ENUM(NeedingDeclaration::Kind, "privateMember member functionBody other");

JSON_BINDING(NeedingDeclaration){JSON_FIELDS(declaration, line, kind)};

struct VerificationResult {
  struct Unchecked {
    std::string file, reason, configuration;
    JSON_FIELDS(file, reason)
    JSON_FIELDS_IF_SET(configuration)
  };
  struct Tried {
    std::string what;
    std::size_t units = 0;
    JSON_FIELDS(what, units)
  };
  struct Left {
    std::string what;
    std::size_t units = 0;
    std::string reason, nextStep;
    JSON_FIELDS(what, units, reason, nextStep)
  };
  std::size_t unitsAtRisk = 0, unitsPassed = 0, compilerRuns = 0;
  std::vector<Unchecked> failedBefore, skipped;
  std::vector<std::string> missingFiles;
  std::vector<Tried> alsoTried;
  std::vector<Left> leftUnchecked;
  JSON_FIELDS(unitsAtRisk, unitsPassed, compilerRuns, failedBefore, skipped, missingFiles, alsoTried,
              leftUnchecked)
};

VerificationResult verificationResultOf(const MethodContext& context, const Verification& done);

/// JSON holds only UTF-8, and a patch has to keep the bytes of a Latin-1 comment. This is empty for UTF-8.
std::vector<std::uint8_t> bytesUnlessUtf8(const std::string& text);
std::string exactText(const std::string& text, const std::vector<std::uint8_t>& bytes);

/// "5 unbuilt files could not be checked: a.h, b.h and 3 more".
std::string unbuiltText(const std::vector<std::string>& files);
/// "26 of 26 units at risk compiled to the same code, in 60 compiler runs."
std::string passedText(const VerificationResult& checks);
/// "Also tried: 26 units without NDEBUG. Left: 1 unbuilt file could not be checked: a.cpp (configure with
/// …)."
std::string alsoTriedText(const VerificationResult& checks, const std::vector<std::string>& unbuiltAtRisk);
/// "Code that includes a.h may now have to include <map>."
std::string downstreamText(const DownstreamChange& change);

}  // namespace includelens
