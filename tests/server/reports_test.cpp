// What check, diff and advise report, and how.
#include "tests/server/answers.hpp"

namespace includelens::test {
namespace {

int exitStatusOf(std::string_view method, const json& result) {
  return methodNamed(method).exitStatus(result);
}

TEST_CASE("check prints findings as a compiler does, with their routes") {
  const json result = ask(Fixture(R"(
    //- a.cpp
    #include "bare.h"
    #include "a.h"
    //- a.h
    #pragma once
    #include "b.h"
    //- b.h
    #pragma once
    #include "a.h"
    #include "bare.h"
    //- bare.h
    void f();
  )"),
                          "check");
  CHECK(pick(result.at("findings"), "rule file line unitFile") ==
        "cycle a.h 2 a.cpp; missing-guard bare.h 1 a.cpp");
  const std::string text = rendered("check", result);
  CHECK(text.starts_with("a.h:2: error: "));
  CHECK(text == Holding{"a.h -> b.h -> a.h"});
  CHECK(text == Holding{"    a.cpp:1 → bare.h\n    a.cpp:2 → a.h:2 → b.h:3 → bare.h\n"});
  CHECK(exitStatusOf("check", result) == 1);
  CHECK(exitStatusOf("check", ask(Fixture("//- a.cpp"), "check")) == 0);
}

TEST_CASE("check gives a rule's reason, and warns of a rule that matches nothing") {
  const std::string text = printed(Fixture(R"(
    //- api/a.cpp
    #include <stdint.h>
    //- /system/stdint.h
    //- .includelens.toml
    [[rule]]
    from = "api"
    deny = "<stdint.h>"
    reason = "use ours"
    [[rule]]
    from = "iu"
    deny = "core"
  )"),
                                   "check");
  CHECK(text == Holding{"api/a.cpp:1: error:"});
  CHECK(text == Holding{"use ours (.includelens.toml:1)"});
  CHECK(text == Holding{".includelens.toml:5: warning: 'from' matches no file"});
}

TEST_CASE("check does not pass when its rules cannot be read") {
  const auto refusalOf = [](const std::string& settings) {
    return refusal(Fixture("//- a.cpp\n//- .includelens.toml\n" + settings), "check");
  };
  CHECK(refusalOf("[[rule]]\nfrom = 'ui'\ndeni = 'core'") ==
        Holding{":3: unknown setting 'deni'; did you mean 'deny'?"});
  CHECK(refusalOf("[[rule]]\nfrom = 'ui'") == Holding{"'deny' or 'only'"});
  CHECK(refusalOf("[rule]\nfrom = 'ui'") == Holding{"[[rule]]"});
  CHECK(refusalOf("[[budget]]\nfiles = 'ui'\nmaxCodeBytes = 'lots'") == Holding{"500 kB"});
  CHECK(refusalOf("[check]\ndisable = ['cycles']") == Holding{"mean 'cycle'?"});
  CHECK(refusalOf("[[rules]]\nfrom = 'ui'\ndeny = 'core'") == Holding{"mean 'rule'?"});
  CHECK(refusalOf("[[rule") == Holding{".includelens.toml:1"});
}

TEST_CASE("SARIF escapes names in URIs and in messages") {
  const json log = json::parse(printed(Fixture(R"(
    //- 'a [#1].cpp'

    #include "[x](y).h"
  )"),
                                       "check", {{"format", "sarif"}}));
  CHECK(pick(log, "version") == "2.1.0");
  const json& runs = log.at("runs");
  REQUIRE(pick(runs, "originalUriBaseIds/SRCROOT/uri") == "file:///project/");
  const json& results = runs[0].at("results");
  REQUIRE(pick(results, "ruleId") == "unresolved");
  CHECK(pick(runs[0].at("tool").at("driver").at("rules"), "id") == Holding{"unresolved"});
  CHECK(pick(results[0].at("locations").at(0).at("physicalLocation"),
             "artifactLocation/uri artifactLocation/uriBaseId region/startLine") ==
        "a%20%5B%231%5D.cpp SRCROOT 2");
  CHECK(pick(results, "message/text") == Holding{R"(\[x\](y).h)"});
}

TEST_CASE("diff keeps names as text in Markdown") {
  const json result = json::parse(R"({
    "base": "HEAD", "codeBytes": {"before": 450, "after": 500}, "units": 2, "changedUnits": 1, "causeCount": 3,
    "causes": [{"kind": "added", "file": "a.cpp", "line": 3, "path": "|`<b>@x.h", "codeBytes": 50, "units": 1}]
  })");
  const std::string text = rendered("diff", result, {{"format", "markdown"}});
  CHECK(text == Holding{"| +50 B | 1 | `a.cpp:3` | "});
  CHECK(text == Holding{" <code>&#124;&#96;&#60;b&#62;&#64;x.h</code> |\n"});
  CHECK(text == Holding{"450 B → 500 B (11.1%)"});
  CHECK(text == Holding{"2 smaller causes"});
}

TEST_CASE("advise shows the names for which an include stays") {
  const json result = ask(Fixture(R"(
    //- a.cpp
    #include "holder.h"
    //- holder.h
    #pragma once
    #include "big.h"
    #include <vector>
    std::vector<app::Big> all();
    //- big.h
    #pragma once
    namespace app { struct Big {}; }
    //- /system/vector
    #pragma once
    namespace std { template <class T> class vector {}; }
  )"),
                          "advise", {{"file", "holder.h"}});
  CHECK(pick(result.at("kept"), "line names") == R"(2 ["app::Big"]; 3 ["std::vector"])");
  CHECK(rendered("advise", result) == Holding{"`app::Big`"});
}

TEST_CASE("a param of the wrong type is refused by name") {
  const Fixture project("//- a.cpp");
  CHECK(refusal(project, "includes") == Holding{"'file'"});
  CHECK(refusal(project, "includes", {{"file", 1}}) == Holding{"'file'"});
  CHECK(refusal(project, "top", {{"limit", -1}}) == Holding{"'limit'"});
  CHECK(refusal(project, "top", {{"limit", nullptr}}).empty());
  CHECK(refusal(project, "check", {{"format", "xml"}}) == Holding{"sarif"});
  CHECK(findMethod("includelens/top") == &methodNamed("top"));
  CHECK(findMethod("bottom") == nullptr);
}

}  // namespace
}  // namespace includelens::test
