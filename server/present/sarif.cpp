#include "server/present/sarif.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "graph/project/check_settings.hpp"
#include "graph/support/paths.hpp"
#include "protocol/uri.hpp"

namespace includelens {
namespace {

using nlohmann::json;

/// In the order of `checkNames`.
constexpr std::array<std::string_view, checkNames.size()> checkDescriptions = {
    "Files include one another in a cycle", "A header is entered twice for want of an include guard",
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

json sarifFlow(const json& chain) {
  json locations = json::array();
  for (const json& step : chain)
    locations.push_back({{"location", sarifLocation(step.at("path"), step.value("line", 1U))}});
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

json sarifResult(const json& finding) {
  json flows = json::array();
  for (const char* key : {"earlierChain", "chain"}) {
    if (finding.contains(key)) flows.push_back(sarifFlow(finding.at(key)));
  }
  return {{"ruleId", finding.at("rule")},
          {"level", "error"},
          {"message", {{"text", sarifText(finding.at("message"))}}},
          {"locations", json::array({sarifLocation(finding.at("file"), finding.at("line"))})},
          {"codeFlows", flows}};
}

}  // namespace

json sarifOf(const json& result) {
  json rules = json::array();
  for (std::size_t index = 0; index < checkNames.size(); ++index) {
    rules.push_back({{"id", checkNames[index]}, {"shortDescription", {{"text", checkDescriptions[index]}}}});
  }
  json results = json::array();
  for (const json& finding : result.at("findings")) results.push_back(sarifResult(finding));
  const std::string root = joinPath(result.at("root").get<std::string>(), "");
  const json run = {
      {"tool", {{"driver", {{"name", "includelens"}, {"version", INCLUDELENS_VERSION}, {"rules", rules}}}}},
      {"originalUriBaseIds", {{"SRCROOT", {{"uri", protocol::uriOfPath(root)}}}}},
      {"results", results}};
  return {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
          {"version", "2.1.0"},
          {"runs", json::array({run})}};
}

}  // namespace includelens
