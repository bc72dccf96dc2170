// The parts that every answer is presented with: wording, tables and the JSON binder.
#include "server/present/results.hpp"
#include "tests/server/answers.hpp"

namespace includelens::test {
namespace {

TEST_CASE("a name cannot drive the terminal") {
  CHECK(printable("größe.h") == "größe.h");
  CHECK(printable("\x1b[2J\n\x7f") == R"(\x1b[2J\x0a\x7f)");
  CHECK(printable("\xc2\x9b") == "\\u009b");
  CHECK(printable(std::string{'\xe2', '\x80', '\xae'}) == "\\u202e");
  CHECK(printable("\xe9.h\xc3") == R"(\xe9.h\xc3)");
}

TEST_CASE("numbers are rounded and grouped") {
  CHECK(humanBytes(999) == "999 B");
  CHECK(humanBytes(1000) == "1.0 kB");
  CHECK(humanBytes(999'949) == "999.9 kB");
  CHECK(humanBytes(999'950) == "1.0 MB");
  CHECK(humanBytes(-18'800'000) == "-18.8 MB");
  CHECK(humanBytes(2'000'000'000'000'000) == "2000.0 TB");
  CHECK(groupedDigits(-999) == "-999");
  CHECK(groupedDigits(-1'234'567) == "-1,234,567");
  CHECK(counted(0, "unit") == "0 units");
  CHECK(counted(1, "unit") == "1 unit");
  CHECK(counted(3714, "unit") == "3,714 units");
  CHECK(percentOf(3, 200) == "1.5%");
  CHECK(percentOf(1, 10'000) == "<0.1%");
  CHECK(percentOf(1, 0) == "0%");
}

TEST_CASE("a place has a line only if that is known") {
  CHECK(problemText({"a.h", 7, "is odd"}) == "a.h:7: is odd");
  CHECK(problemText({"a.h", 0, "is odd"}) == "a.h: is odd");
}

TEST_CASE("a table aligns figures to the right, counts characters and ends no line in spaces") {
  Printer out;
  out.table({"size", "file", "note"}, {{{"1.0 kB", Style::figure}, {"größe.h", Style::path}, {"first"}},
                                       {{"5 B", Style::figure}, {"a\n"}, {"second"}},
                                       {{"0 B", Style::figure}, {"b.h"}, {""}}});
  CHECK(out.printed() == R"(  size  file     note
1.0 kB  größe.h  first
   5 B  a\x0a    second
   0 B  b.h
)");
}

TEST_CASE("only the printer itself makes escape sequences") {
  Printer out(nullptr, true);
  out.text("\x1b", Style::bad).text("", Style::good).line(" plain");
  CHECK(out.printed() == "\x1b[31m\\x1b\x1b[0m plain\n");
}

struct BoundSample {
  std::string name = "unnamed";
  bool default_ = false;
  std::optional<bool> known;
  Origin origin = Origin::scan;
  Chain chain;
  std::uint32_t line = 0;
  std::optional<int> count;
  JSON_FIELDS(name, default_, known, origin)
  JSON_FIELDS_IF_SET(chain, line, count)
};

/// Reads the text into a struct, and writes that again.
std::string rebound(std::string_view text) { return json(json::parse(text).get<BoundSample>()).dump(); }

TEST_CASE("the binder keeps every field that is set") {
  const std::string full = R"({"chain":[{"line":2,"path":"a.h"},{"forced":true,"path":"b.h"}],"count":0,)"
                           R"("default":true,"known":false,"line":7,"name":"","origin":"text"})";
  CHECK(rebound(full) == full);
}

TEST_CASE("the binder keeps the default of a field that is missing, null or of a later release") {
  const std::string defaults = R"({"default":false,"known":null,"name":"unnamed","origin":"scan"})";
  CHECK(rebound("{}") == defaults);
  CHECK(rebound(R"({"known": null, "count": null, "line": 0, "chain": []})") == defaults);
  CHECK(rebound(R"({"newer": 1, "origin": "newer"})") == defaults);
}

TEST_CASE("the binder refuses a field of the wrong type") {
  CHECK_THROWS_AS(rebound(R"({"name": null})"), json::type_error);
  CHECK_THROWS_AS(rebound(R"({"line": "7"})"), json::type_error);
}

}  // namespace
}  // namespace includelens::test
