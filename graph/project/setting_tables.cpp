#include "graph/project/setting_tables.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/project/project_file.hpp"
#include "graph/project/project_options.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/spelling.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

class SettingTableReader {
public:
  explicit SettingTableReader(std::string path) : path_(std::move(path)) {}

  SettingTables read(const toml::table& document) {
    // Other keys are checked elsewhere, but a typo such as [[rules]] would silently let `check` pass.
    constexpr auto ours = std::to_array<std::string_view>({"check", "rule", "budget"});
    for (const auto& [key, node] : document) {
      if (std::ranges::find(ours, key.str()) == ours.end() && !nearMisses(key.str(), ours).empty()) {
        complain(node, unknownNameMessage("setting", key.str(), ours));
      }
    }
    if (const toml::node* check = document.get("check")) readCheckTable(*check);
    readEach(document, "rule", settings_.rules, &SettingTableReader::readRule);
    readEach(document, "budget", settings_.budgets, &SettingTableReader::readBudget);
    SettingTables tables{std::move(settings_)};
    // A mistake in one command's table does not stop the other command.
    settings_ = {};
    for (const auto& [key, node] : document) {
      if (key == "advise") tables.advice = readAdviseTable(node);
      if (key == "advice") complain(node, "unknown setting 'advice'; did you mean 'advise'?");
    }
    tables.adviceProblems = std::move(settings_.problems);
    return tables;
  }

private:
  void complain(const toml::node& node, std::string message) {
    settings_.problems.push_back({path_, node.source().begin.line, std::move(message)});
  }

  template <typename Item>
  void readEach(const toml::table& document, std::string_view name, std::vector<Item>& items,
                Item (SettingTableReader::*readOne)(const toml::table&)) {
    const toml::node* list = document.get(name);
    if (list == nullptr) return;
    if (!list->is_array_of_tables())
      return complain(*list, fmt::format("write each {0} as a [[{0}]] table", name));
    for (const toml::node& table : *list->as_array()) {
      const std::size_t problems = settings_.problems.size();
      Item item = (this->*readOne)(*table.as_table());
      item.line = table.source().begin.line;
      if (settings_.problems.size() == problems) items.push_back(std::move(item));
    }
  }

  void readCheckTable(const toml::node& node) {
    const toml::table* table = node.as_table();
    if (table == nullptr) return complain(node, "write 'check' as a [check] table");
    allowKeys(*table, {"ignore", "disable", "enable", "directIncludes"});
    settings_.ignore = {strings(*table, "ignore")};
    settings_.disabled = kindsIn<CheckKind>(*table, "disable", "check", checkNames);
    settings_.enabled = kindsIn<CheckKind>(*table, "enable", "check", checkNames);
    settings_.wantsDirectIncludes = value<bool>(*table, "directIncludes", "true or false").value_or(false);
  }

  AdviceSettings readAdviseTable(const toml::node& node) {
    AdviceSettings advice;
    const toml::table* table = node.as_table();
    if (table == nullptr) {
      complain(node, "write 'advise' as an [advise] table");
      return advice;
    }
    allowKeys(*table, {"public", "ignore", "disable"});
    if (table->contains("public")) advice.publicHeaders = {strings(*table, "public")};
    advice.ignore = {strings(*table, "ignore")};
    if (const toml::node* ignore = table->get("ignore")) advice.ignoreLine = ignore->source().begin.line;
    advice.disabled = kindsIn<AdviceKind>(*table, "disable", "kind of edit", adviceKindNames);
    return advice;
  }

  template <typename Kind>
  std::vector<Kind> kindsIn(const toml::table& table, std::string_view key, std::string_view noun,
                            std::span<const std::string_view> names) {
    std::vector<Kind> kinds;
    for (const std::string& name : strings(table, key)) {
      const auto found = std::ranges::find(names, name);
      if (found == names.end()) {
        complain(*table.get(key), unknownNameMessage(noun, name, names));
      } else {
        kinds.push_back(static_cast<Kind>(found - names.begin()));
      }
    }
    return kinds;
  }

  IncludeRule readRule(const toml::table& table) {
    if (allowKeys(table, {"from", "deny", "only", "transitive", "reason"}) &&
        !(table.contains("from") && (table.contains("deny") || table.contains("only")))) {
      complain(table, "a rule needs 'from', and 'deny' or 'only'");
    }
    IncludeRule rule{.from = {strings(table, "from")}, .deny = {strings(table, "deny")}};
    if (table.contains("only")) rule.only = {strings(table, "only")};
    rule.transitive = value<bool>(table, "transitive", "true or false").value_or(false);
    rule.reason = value<std::string>(table, "reason", "a string").value_or("");
    return rule;
  }

  SizeBudget readBudget(const toml::table& table) {
    if (allowKeys(table, {"files", "maxCodeBytes", "maxFiles", "reason"}) &&
        !(table.contains("files") && (table.contains("maxCodeBytes") || table.contains("maxFiles")))) {
      complain(table, "a budget needs 'files', and 'maxCodeBytes' or 'maxFiles'");
    }
    SizeBudget budget{.files = {strings(table, "files")}};
    budget.maxCodeBytes = parseByteSize(table["maxCodeBytes"].value_or(std::string_view()));
    if (!budget.maxCodeBytes) {
      budget.maxCodeBytes =
          value<std::int64_t>(table, "maxCodeBytes", "a whole number, or a size such as \"500 kB\"");
    }
    budget.maxFiles = value<std::int64_t>(table, "maxFiles", "a whole number");
    budget.reason = value<std::string>(table, "reason", "a string").value_or("");
    return budget;
  }

  bool allowKeys(const toml::table& table, const std::vector<std::string_view>& known) {
    const std::size_t problems = settings_.problems.size();
    for (const auto& [key, node] : table) {
      if (std::ranges::find(known, key.str()) == known.end()) {
        complain(node, unknownNameMessage("setting", key.str(), known));
      }
    }
    return settings_.problems.size() == problems;
  }

  template <typename Value>
  std::optional<Value> value(const toml::table& table, std::string_view key, std::string_view expected) {
    const toml::node* node = table.get(key);
    if (node == nullptr) return std::nullopt;
    std::optional<Value> found = node->value_exact<Value>();
    if (!found) complain(*node, fmt::format("'{}' must be {}", key, expected));
    return found;
  }

  std::vector<std::string> strings(const toml::table& table, std::string_view key) {
    constexpr std::string_view expected = "a string or a list of strings";
    std::vector<std::string> texts;
    if (const toml::array* list = table[key].as_array()) {
      for (const toml::node& item : *list) {
        if (!item.is_string()) complain(item, fmt::format("'{}' must be {}", key, expected));
        if (item.is_string()) texts.push_back(item.as_string()->get());
      }
    } else if (auto one = value<std::string>(table, key, expected)) {
      texts.push_back(std::move(*one));
    }
    return texts;
  }

  std::string path_;
  CheckSettings settings_;
};

}  // namespace

SettingTables readSettingTables(const FileSystem& disk, const std::string& root) {
  const std::string path = joinPath(root, projectFileName);
  if (root.empty() || !disk.exists(path)) return {};
  Problem problem{path};
  try {
    return SettingTableReader(path).read(parseProjectFile(disk, path));
  } catch (const toml::parse_error& error) {
    problem = {path, error.source().begin.line, std::string(error.description())};
  } catch (const InputError& error) {
    problem.message = error.what();
  }
  SettingTables tables{.check = {.problems = {problem}}};
  if (disk.readTextOrEmpty(path, maxProjectFileBytes).find("advise") != std::string::npos)
    tables.adviceProblems = {problem};
  return tables;
}

}  // namespace includelens
