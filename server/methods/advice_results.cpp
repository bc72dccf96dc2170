#include "server/methods/advice_results.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include "server/methods/conventions.hpp"

namespace includelens {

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
  return {done.unitsAtRisk,          done.unitsPassed,     done.compilerRuns,
          listed(done.failedBefore), listed(done.skipped), done.missingFiles};
}

std::string unbuiltText(const std::vector<std::string>& files) {
  return fmt::format("{} could not be checked: {}{}{}", counted(files.size(), "unbuilt file"), files[0],
                     files.size() > 1 ? ", " + files[1] : "",
                     files.size() > 2 ? fmt::format(" and {} more", files.size() - 2) : "");
}

std::string passedText(const VerificationResult& checks) {
  return fmt::format("{} of {} at risk compiled to the same code, in {}.", groupedDigits(checks.unitsPassed),
                     counted(checks.unitsAtRisk, "unit"), counted(checks.compilerRuns, "compiler run"));
}

std::string downstreamText(const DownstreamChange& change) {
  return fmt::format("Code that includes {} may now have to include {}.", change.header,
                     fmt::join(change.includes, ", "));
}

}  // namespace includelens
