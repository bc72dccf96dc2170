#include <doctest/doctest.h>

#include "protocol/lsp.hpp"
#include "protocol/transport/transport.hpp"
#include "protocol/uri.hpp"

namespace includelens::protocol {
namespace {

TEST_CASE("a change replaces the UTF-16 range that it names") {
  struct Case {
    std::string before;
    Range range;
    std::string after;
  };
  const std::vector<Case> cases = {
      {"abc", {{0, 1}, {0, 2}}, "a_c"},
      {"é€😀x", {{0, 4}, {0, 5}}, "é€😀_"},
      {"😀x", {{0, 1}, {0, 2}}, "_x"},  // The middle of a pair is its start.
      {"a\nb\r\nc\rd", {{1, 1}, {3, 0}}, "a\nb_d"},
      {"ab\r\nc", {{0, 99}, {0, 99}}, "ab_\r\nc"},
      {"ab\n", {{1, 0}, {7, 3}}, "ab\n_"},
      {"abc", {{0, 2}, {0, 1}}, "a_c"},
      {"\xE9t\xE9!", {{0, 3}, {0, 4}}, "\xE9t\xE9_"},
      {"", {}, "_"},
  };
  for (Case testCase : cases) {
    applyChange(testCase.before, {testCase.range, "_"}, PositionEncoding::utf16);
    CHECK(testCase.before == testCase.after);
  }
}

TEST_CASE("positions and offsets are inverses") {
  const std::string text = "a😀\r\n\né\rz";
  const LineIndex index(text, PositionEncoding::utf16);
  const std::vector<std::pair<std::size_t, Position>> pairs = {{0, {0, 0}},  {1, {0, 1}}, {5, {0, 3}},
                                                               {7, {1, 0}},  {8, {2, 0}}, {10, {2, 1}},
                                                               {11, {3, 0}}, {12, {3, 1}}};
  for (const auto& pair : pairs) {
    CHECK(index.positionOf(pair.first) == pair.second);
    CHECK(index.offsetOf(pair.second) == pair.first);
  }
  CHECK(index.rangeOfLines(0, 2) == Range{{0, 0}, {2, 1}});
}

TEST_CASE("URIs are read as each editor spells them") {
  const std::string path = "/c++ dir/é@[x].cpp";
  CHECK(pathOfUri("file:///c%2B%2B%20dir/%C3%A9%40%5Bx%5D.cpp") == path);
  CHECK(pathOfUri("file:///c++%20dir/%c3%a9@%5bx%5d.cpp") == path);
  for (const char* uri : {"file:/a", "FILE:///a", "file://localhost/a"}) CHECK(pathOfUri(uri) == "/a");
  CHECK(pathOfUri("file:///100%/%zz%4") == "/100%/%zz%4");
  for (const char* uri : {"untitled:1", "file:a", "file:///a%00", "/a", ""}) {
    CHECK(!pathOfUri(uri));
  }
  CHECK(uriOfPath("/a (1)/#%41+.h") == "file:///a%20%281%29/%23%2541%2B.h");
  CHECK(pathOfUri(uriOfPath(path + "\xFF#")) == path + "\xFF#");
}

TEST_CASE("only Windows has drives and shares") {
  if (!pathsHaveDrives) {
    CHECK(!pathOfUri("file://server/a"));
    CHECK(pathOfUri("file:///c%3A/a") == "/c:/a");
    return;
  }
  for (const char* uri : {"file:///c%3A/a", "file:///C:/a", "file:///c:%5Ca"})
    CHECK(pathOfUri(uri) == "C:/a");
  CHECK(uriOfPath("C:/a b") == "file:///C:/a%20b");
  CHECK(pathOfUri("file://host/share/a") == "//host/share/a");
  CHECK(uriOfPath("//host/share/a") == "file://host/share/a");
}

}  // namespace
}  // namespace includelens::protocol
