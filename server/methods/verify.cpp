#include "graph/crosscheck/crosscheck.hpp"
#include "server/methods/gates.hpp"
#include "server/methods/registration.hpp"

namespace includelens {
namespace {

struct VerifyResult {
  struct Skipped {
    std::string unit, file, reason;
    JSON_FIELDS(unit, file, reason)
  };
  struct Difference {
    std::string unit, file;
    std::vector<std::string> missing, extra;
    JSON_FIELDS(unit, file, missing, extra)
  };
  std::size_t units = 0, equal = 0;
  std::vector<Difference> differences;
  std::vector<Skipped> skipped;
  JSON_FIELDS(units, equal, differences, skipped)

  bool failed() const { return !differences.empty(); }
  std::string whyUnchecked() const {
    if (skipped.empty() || skipped.size() < units) return {};
    return fmt::format("nothing was verified, since every unit was skipped; {}: {}", skipped.front().file,
                       skipped.front().reason);
  }
};

VerifyResult answerVerify(const MethodContext& context, const Params& params) {
  const Scan& scan = usableScan(context);
  const std::size_t sample = params.optionalCount("sample").value_or(SIZE_MAX);
  if (sample == 0) throw InputError("'sample' must be at least 1");
  VerifyResult result;
  for (const UnitVerdict& verdict : verifyScan(scan, sample, context.control)) {
    const auto [id, file] = withinUnit(context, verdict.unit);
    ++result.units;
    if (!verdict.skippedBecause.empty()) {
      result.skipped.push_back({id, file, verdict.skippedBecause});
    } else if (!verdict.missing.empty() || !verdict.extra.empty()) {
      result.differences.push_back(
          {id, file, shown(context, verdict.missing), shown(context, verdict.extra)});
    } else {
      ++result.equal;
    }
  }
  return result;
}

void renderVerify(const VerifyResult& result, const Params& /*params*/, Printer& out) {
  for (const VerifyResult::Skipped& unit : result.skipped)
    out.text(unit.unit, Style::path).text(": ").text("skipped: ", Style::warning).line(unit.reason);
  for (const VerifyResult::Difference& unit : result.differences) {
    out.text(unit.unit, Style::path).text(": ").line("differs", Style::bad);
    for (const std::string& path : unit.missing) out.line("  only the compiler reads " + path);
    for (const std::string& path : unit.extra) out.line("  only includelens reads " + path);
  }
  const Style style = result.skipped.empty() ? Style::good : Style::warning;
  out.line(fmt::format("{}: {} equal, {} different, {} skipped", counted(result.units, "unit"),
                       groupedDigits(result.equal), groupedDigits(result.differences.size()),
                       groupedDigits(result.skipped.size())),
           result.failed() ? Style::bad : style);
}

const MethodRegistration<answerVerify, renderVerify> verifyMethod({
    .name = "verify",
    .command = "verify",
    .group = Method::Group::setup,
    .summary = "Check the scan against the real compiler",
    .details = "Runs each translation unit's own command with -E, compares the files that it reads, and "
               "writes nothing in the project. A unit of cl that is equal counts as exact from then on. "
               "A unit whose compiler or flags are not trusted is skipped, with the reason. Exits with 1 "
               "if any unit differs, and with 2 if all are skipped.",
    .examples = {"includelens verify", "includelens verify --sample 50"},
    .arguments = {{"--sample", "sample", Argument::Kind::integer,
                   "Only this many units, spread over the database"}},
});

}  // namespace
}  // namespace includelens
