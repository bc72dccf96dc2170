#include "server/present/sarif.hpp"

#include <algorithm>

#include "graph/project/check_settings.hpp"
#include "graph/support/paths.hpp"
#include "protocol/uri.hpp"

namespace includelens {
namespace {

using nlohmann::json;

/// The descriptions follow the order of `checkNames`.
constexpr std::array<std::string_view, checkNames.size()> checkDescriptions = {
    "Files include one another in a cycle", "A header is read twice because it has no include guard",
    "An included file was not found", "An include breaks one of the project's rules",
    "A file with its includes is over its size budget"};

json sarifLocation(const std::string& path, std::uint32_t line) {
  json artifact = {{"uri", protocol::uriOfPath(joinPath("/", path))}};
  if (!isAbsolutePath(path)) {
    const std::string uri = artifact["uri"];
    artifact = {{"uri", uri.substr(std::string_view("file:///").size())}, {"uriBaseId", "SRCROOT"}};
  }
  return {{"physicalLocation",
           {{"artifactLocation", artifact}, {"region", {{"startLine", std::max(line, 1U)}}}}}};
}

json sarifFlow(const Chain& chain) {
  json locations = json::array();
  for (const ChainStep& step : chain)
    locations.push_back({{"location", sarifLocation(step.path, step.line)}});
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

json sarifResult(const CheckResult::Finding& finding) {
  json flows = json::array();
  if (!finding.earlierChain.empty()) flows.push_back(sarifFlow(finding.earlierChain));
  flows.push_back(sarifFlow(finding.chain));
  return {{"ruleId", finding.rule},
          {"level", "error"},
          {"message", {{"text", sarifText(finding.message)}}},
          {"locations", json::array({sarifLocation(finding.file, finding.line)})},
          {"codeFlows", flows}};
}

}  // namespace

json sarifOf(const CheckResult& result) {
  json rules = json::array();
  for (std::size_t index = 0; index < checkNames.size(); ++index) {
    rules.push_back({{"id", checkNames[index]}, {"shortDescription", {{"text", checkDescriptions[index]}}}});
  }
  json results = json::array();
  for (const CheckResult::Finding& finding : result.findings) results.push_back(sarifResult(finding));
  const std::string root = joinPath(result.root, "");
  const json run = {
      {"tool", {{"driver", {{"name", "includelens"}, {"version", INCLUDELENS_VERSION}, {"rules", rules}}}}},
      {"originalUriBaseIds", {{"SRCROOT", {{"uri", protocol::uriOfPath(root)}}}}},
      {"results", results}};
  return {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
          {"version", "2.1.0"},
          {"runs", json::array({run})}};
}

}  // namespace includelens
