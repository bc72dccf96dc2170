#include "server/methods/advice_results.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8.h>

#include "server/methods/conventions.hpp"

namespace includelens {
namespace {

constexpr std::string_view unbuiltNextStep = "configure with the tests and optional parts on";

std::string nextStepFor(const OtherBuild& build) {
  switch (build.kind) {
    case OtherBuild::Kind::ndebug:
      return "load both a Debug and a Release build";
    case OtherBuild::Kind::unbuilt:
      return std::string(unbuiltNextStep);
    case OtherBuild::Kind::noPrecompiledHeader:
      return "load a build without it too";
    case OtherBuild::Kind::secondCompiler:
      break;
  }
  return "load a build with that compiler too";
}

void addOtherBuilds(const Verification& done, VerificationResult& result) {
  for (const OtherBuild& build : done.otherBuilds) {
    const std::string what = build.kind == OtherBuild::Kind::unbuilt ? "unbuilt, " + build.name : build.name;
    if (build.passed > 0) result.alsoTried.push_back({what, build.passed});
    if (build.uncompilable > 0)
      result.leftUnchecked.push_back({what, build.uncompilable, "uncompilable", nextStepFor(build)});
    if (build.notSampled > 0)
      result.leftUnchecked.push_back({what, build.notSampled, "not sampled", nextStepFor(build)});
  }
  if (done.lacksSecondCompiler && done.unitsAtRisk > 0) {
    result.leftUnchecked.push_back(
        {"under a second compiler", done.unitsAtRisk, "none was found", "install both GCC and Clang"});
  }
}

bool concernsUnbuiltFiles(const std::string& what) { return what.starts_with("unbuilt"); }

}  // namespace

std::vector<std::uint8_t> bytesUnlessUtf8(const std::string& text) {
  return utf8::is_valid(text) ? std::vector<std::uint8_t>()
                              : std::vector<std::uint8_t>(text.begin(), text.end());
}

std::string exactText(const std::string& text, const std::vector<std::uint8_t>& bytes) {
  return bytes.empty() ? text : std::string(bytes.begin(), bytes.end());
}

VerificationResult verificationResultOf(const MethodContext& context, const Verification& done) {
  const auto listed = [&](const std::vector<UncheckedUnit>& units) {
    std::vector<VerificationResult::Unchecked> list;
    for (const auto& [unit, reason] : units) {
      list.push_back({withinUnit(context, unit).unitFile, reason,
                      context.snapshot.scan()->database().entries[unit].configuration});
    }
    return list;
  };
  VerificationResult result{done.unitsAtRisk,          done.unitsPassed,     done.compilerRuns,
                            listed(done.failedBefore), listed(done.skipped), done.missingFiles};
  addOtherBuilds(done, result);
  return result;
}

std::string unbuiltText(const std::vector<std::string>& files) {
  return fmt::format("{} could not be checked: {}{}{}", counted(files.size(), "unbuilt file"), files[0],
                     files.size() > 1 ? ", " + files[1] : "",
                     files.size() > 2 ? fmt::format(" and {} more", files.size() - 2) : "");
}

std::string passedText(const VerificationResult& checks) {
  const bool wasRemembered = checks.compilerRuns == 0 && checks.unitsPassed > 0;
  return fmt::format("{} of {} at risk compiled to the same code, {}.", groupedDigits(checks.unitsPassed),
                     counted(checks.unitsAtRisk, "unit"),
                     wasRemembered ? "as remembered from an earlier run"
                                   : "in " + counted(checks.compilerRuns, "compiler run"));
}

std::string alsoTriedText(const VerificationResult& checks, const std::vector<std::string>& unbuiltAtRisk) {
  std::vector<std::string> tried;
  for (const auto& [what, units] : checks.alsoTried)
    tried.push_back(concernsUnbuiltFiles(what) ? counted(units, "unbuilt file")
                                               : counted(units, "unit") + " " + what);
  std::vector<std::string> left;
  if (!unbuiltAtRisk.empty())
    left.push_back(fmt::format("{} ({})", unbuiltText(unbuiltAtRisk), unbuiltNextStep));
  for (const auto& [what, units, reason, nextStep] : checks.leftUnchecked) {
    if (!concernsUnbuiltFiles(what))
      left.push_back(fmt::format("{} {} ({}; {})", counted(units, "unit"), what, reason, nextStep));
  }
  left.emplace_back("other platforms and options (load their builds too)");
  return fmt::format("{}Left: {}.",
                     tried.empty() ? "" : fmt::format("Also tried: {}. ", fmt::join(tried, ", ")),
                     fmt::join(left, "; "));
}

std::string downstreamText(const DownstreamChange& change) {
  return fmt::format("Code that includes {} may now have to include {}.", change.header,
                     fmt::join(change.includes, ", "));
}

}  // namespace includelens
