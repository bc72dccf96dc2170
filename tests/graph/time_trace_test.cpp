#include "graph/timing/time_trace.hpp"

#include <vector>

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "graph/support/input_error.hpp"

namespace includelens::timing {
namespace {

std::string span(std::string_view name, int start, int length, std::string_view detail = "") {
  return fmt::format(R"({{"name": "{}", "ph": "X", "ts": {}, "dur": {}, "args": {{"detail": "{}"}}}})", name,
                     start, length, detail);
}

std::string beginningAndEnd(int start, int length, std::string_view file) {
  return fmt::format(R"({{"name": "Source", "ph": "b", "ts": {}, "args": {{"detail": "{}"}}}},
                        {{"name": "Source", "ph": "e", "ts": {}}})",
                     start, file, start + length);
}

TimeByPath timesOf(const std::vector<std::string>& events) {
  return readTimeTrace(fmt::format(R"({{"traceEvents": [{}]}})", fmt::join(events, ",")));
}

TEST_CASE("a file's time leaves out the files that it includes, in either format of Clang's") {
  const TimeByPath expected{{"", 40}, {"inner.h", 15}, {"outer.h", 45}};
  CHECK(timesOf({span("Source", 10, 10, "inner.h"), span("Source", 10, 55, "outer.h"),
                 span("Source", 70, 5, "inner.h"), span("Frontend", 0, 100), span("Total Source", 0, 60)}) ==
        expected);
  CHECK(timesOf({beginningAndEnd(10, 10, "inner.h"), beginningAndEnd(10, 55, "outer.h"),
                 beginningAndEnd(70, 5, "inner.h"), span("Frontend", 0, 80), span("Frontend", 80, 20)}) ==
        expected);
}

TEST_CASE("pending instantiations are charged by their classes and their order") {
  CHECK(timesOf({span("InstantiateClass", 1, 1, "n::A<n::B>"), span("Source", 0, 10, "a.h"),
                 span("InstantiateClass", 11, 1, "C<int>"), span("Source", 10, 10, "c.h"),
                 span("InstantiateFunction", 100, 1, "free<int>"),
                 span("InstantiateFunction", 102, 1, "nested<int>"),
                 span("InstantiateFunction", 101, 2, "n::A<n::B>::operator<<"),
                 span("InstantiateFunction", 103, 4, "C<int>::f<n::B>"),
                 span("InstantiateFunction", 107, 8, "n::A<n::B>::late"),
                 span("InstantiateFunction", 115, 16, "last<int>"),
                 span("PerformPendingInstantiations", 100, 31), span("Frontend", 0, 131)}) ==
        TimeByPath{{"", 96}, {"a.h", 13}, {"c.h", 22}});
}

TEST_CASE("other JSON is no trace") {
  for (const char* text : {"", "[]", R"({"traceEvents": []})", R"({"traceEvents": [{"name": 1}]})"})
    CHECK_THROWS_AS(readTimeTrace(text), InputError);
}

}  // namespace
}  // namespace includelens::timing
