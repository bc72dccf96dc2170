#include "graph/names/text/standard_names.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <unordered_map>

#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

using HeadersByName = std::unordered_map<std::string_view, std::vector<std::string_view>>;

HeadersByName byName(std::span<const StandardHeader> headers) {
  HeadersByName table;
  for (const auto& [header, names] : headers) {
    for (const std::string_view name : fieldsOf(names, " ")) table[name].push_back(header);
  }
  return table;
}

std::vector<std::string_view> headersIn(const HeadersByName& table, std::string_view name) {
  const auto found = table.find(name);
  return found == table.end() ? std::vector<std::string_view>() : found->second;
}

std::vector<std::string_view> cHeadersOf(std::string_view name) {
  static const HeadersByName table = byName(cLibraryHeaders());
  std::vector<std::string_view> headers = headersIn(table, name);
  if (!headers.empty()) return headers;
  // These are keywords in C++.
  if (name == "wchar_t") return {"cstddef", "cstdlib", "cwchar"};
  if (name == "char16_t" || name == "char32_t") return {"cuchar"};
  if ((name.starts_with("PRI") || name.starts_with("SCN")) && name.size() > 4 &&
      std::string_view("diouxX").find(name[3]) != name.npos && name[4] < 'a' &&
      (name.ends_with("PTR") || name.ends_with("MAX") || name.back() <= '9'))
    return {"cinttypes"};
  // Each mathematical function has a form for `float` and one for `long double`.
  if (name.ends_with('f') || name.ends_with('l')) headers = headersIn(table, name.substr(0, name.size() - 1));
  return headers.size() == 1 && headers[0] == "cmath" ? headers : std::vector<std::string_view>();
}

}  // namespace

std::vector<std::string_view> standardHeadersOf(std::string_view name, bool isInStd) {
  static const HeadersByName table = byName(cppLibraryHeaders());
  if (name == "operator new") return {"new"};
  std::vector<std::string_view> headers = isInStd ? headersIn(table, name) : std::vector<std::string_view>();
  append(headers, cHeadersOf(name));
  // A trait's shorthands are declared beside it.
  if (isInStd && headers.empty() && (name.ends_with("_t") || name.ends_with("_v")))
    return headersIn(table, name.substr(0, name.size() - 2));
  return headers;
}

std::vector<std::string_view> headersAlsoProviding(std::string_view name, std::string_view header) {
  if (isAmong(name, "begin end cbegin cend rbegin rend crbegin crend size ssize empty data")) {
    return fieldsOf(
        "array deque forward_list list map set span string string_view unordered_map unordered_set vector",
        " ");
  }
  if (name == "hash") return fieldsOf("memory optional string string_view thread typeindex variant", " ");
  if (name == "initializer_list") return fieldsOf("algorithm array list map set string utility vector", " ");
  if (header == "iosfwd") return fieldsOf("ios ostream istream iostream sstream fstream", " ");
  if (header == "ios") return fieldsOf("ostream istream iostream", " ");
  return fieldsOf(isAmong(header, "istream ostream streambuf") ? "iostream" : "", " ");
}

bool isStandardHeaderName(std::string_view name) {
  const auto isNamed = [&](const StandardHeader& one) {
    return one.header == name || cNameOf(one.header) == name;
  };
  return std::ranges::any_of(cppLibraryHeaders(), isNamed) || std::ranges::any_of(cLibraryHeaders(), isNamed);
}

std::string_view cNameOf(std::string_view header) {
  static const auto names = [] {
    std::map<std::string_view, std::string> made;
    for (const StandardHeader& each : cLibraryHeaders())
      made[each.header] = std::string(each.header.substr(1)) + ".h";
    return made;
  }();
  const auto found = names.find(header);
  return found == names.end() ? std::string_view() : found->second;
}

}  // namespace includelens
