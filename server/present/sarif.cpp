#include "server/present/sarif.hpp"

#include <algorithm>

#include "graph/project/check_settings.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"
#include "protocol/uri.hpp"

namespace includelens {
namespace {

using nlohmann::json;

struct RuleDescription {
  std::string_view brief, full, help;
};

/// They follow the order of `checkNames`.
constexpr std::array<RuleDescription, checkNames.size()> ruleDescriptions = {{
    {"Files include one another in a cycle",
     "What each file of a cycle can see depends on which of them a translation unit includes first.",
     "Replace one include of the cycle with a forward declaration, or move what the files share into a "
     "header of its own."},
    {"A header is read twice because it has no include guard",
     "One translation unit enters this header more than once, and compiles its code each time.",
     "Add an include guard or #pragma once. If the header is meant to repeat, name it .inc or .def."},
    {"An included file was not found",
     "No folder on the translation unit's search path has this file, or nothing provides this module.",
     "Correct the name or the search path. If the build generates the file, build once before checking."},
    {"An include breaks one of the project's rules",
     "A [[rule]] in .includelens.toml forbids this file to include that header.",
     "Remove the include, or move the code that needs it into a file that the rule allows."},
    {"A file with its includes is over its size budget",
     "The file and all that it pulls in are larger than a [[budget]] in .includelens.toml allows.",
     "The marked include is the largest. `includelens advise FILE` looks for includes that can go."},
    {"An include differs in case from its file",
     "The compiler finds this file on Windows and macOS, which ignore case, but would not on Linux.",
     "Write the name in the case that the file and its folders have."},
    {"A unity group is no longer safe",
     "The build compiles this source together with others, and a change could now make them mean something "
     "else.",
     "Rename what clashes, or replace the plan with `includelens speed-up --diff | git apply`."},
    {"A name's header is not included",
     "The file compiles only because a library, a precompiled header or an earlier include happens to bring "
     "the name.",
     "Include the header. `includelens check --diff` prints the patch."},
    {"An include is not used", "The file uses nothing from this header, in any configuration.",
     "Remove it, or mark it with `// IWYU pragma: keep`. `includelens check --diff` prints the patch."},
}};

json sarifRules() {
  json rules = json::array();
  for (std::size_t index = 0; index < checkNames.size(); ++index) {
    const auto& [brief, full, help] = ruleDescriptions[index];
    rules.push_back({{"id", checkNames[index]},
                     {"shortDescription", {{"text", brief}}},
                     {"fullDescription", {{"text", full}}},
                     {"help", {{"text", help}}},
                     {"defaultConfiguration", {{"level", "error"}}}});
  }
  return rules;
}

/// GitHub reads a relative URI from the top of the repository, whatever the log says.
const std::string& sourceRootOf(const CheckResult& result) {
  return result.repository.empty() ? result.root : result.repository;
}

json sarifLocation(const CheckResult& result, const std::string& file, std::uint32_t line) {
  const std::string path(displayPath(sourceRootOf(result), joinPath(result.root, file)));
  json artifact = {{"uri", protocol::uriOfPath(joinPath("/", path))}};
  if (!isAbsolutePath(path)) {
    const std::string uri = artifact["uri"];
    artifact = {{"uri", uri.substr(std::string_view("file:///").size())}, {"uriBaseId", "SRCROOT"}};
  }
  return {{"physicalLocation",
           {{"artifactLocation", artifact}, {"region", {{"startLine", std::max(line, 1U)}}}}}};
}

json sarifFlow(const CheckResult& result, const Chain& chain) {
  json locations = json::array();
  for (const ChainStep& step : chain)
    locations.push_back({{"location", sarifLocation(result, step.path, step.line)}});
  return {{"threadFlows", json::array({{{"locations", locations}}})}};
}

/// Square brackets would make a link of a file's name.
std::string sarifText(const std::string& message) {
  std::string text;
  for (const char c : message) {
    if (c == '[' || c == ']' || c == '\\') text += '\\';
    text += c;
  }
  return text;
}

json sarifResult(const CheckResult& result, const CheckResult::Finding& finding) {
  json flows = json::array();
  for (const Chain* chain : {&finding.earlierChain, &finding.chain}) {
    if (!chain->empty()) flows.push_back(sarifFlow(result, *chain));
  }
  json location = sarifLocation(result, finding.file, finding.line);
  json& region = location["physicalLocation"]["region"];
  region.update(
      {{"startColumn", 1}, {"endLine", region["startLine"]}, {"endColumn", std::max(finding.endColumn, 1U)}});
  return {{"ruleId", finding.rule},
          {"level", "error"},
          {"message", {{"text", sarifText(finding.message)}}},
          {"locations", json::array({location})},
          {"codeFlows", flows}};
}

}  // namespace

json sarifOf(const CheckResult& result) {
  json results = json::array();
  for (const CheckResult::Finding& finding : firstOf(result.findings, maxSarifResults))
    results.push_back(sarifResult(result, finding));
  const std::string root = joinPath(sourceRootOf(result), "");
  const json run = {
      {"tool",
       {{"driver", {{"name", "includelens"}, {"version", INCLUDELENS_VERSION}, {"rules", sarifRules()}}}}},
      {"originalUriBaseIds", {{"SRCROOT", {{"uri", protocol::uriOfPath(root)}}}}},
      {"columnKind", "utf16CodeUnits"},
      {"results", results}};
  return {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
          {"version", "2.1.0"},
          {"runs", json::array({run})}};
}

}  // namespace includelens
