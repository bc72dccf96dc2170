// How the methods follow C++20 imports.
#include "tests/server/answers.hpp"

namespace includelens::test {
namespace {

const std::string modular = R"(
  //- geo.cppm
  export module geo;
  export import :point;
  //- point.cppm
  module;
  #include "scale.h"
  export module geo:point;
  //- geo.cpp
  module geo;
  //- scale.h
  #pragma once
  $bytes 50000
  //- main.cpp
  #include "uses.h"
  //- uses.h
  #pragma once
  import geo;
  //- plain.cpp
  #ifdef SHAPES
  import geo;
  #endif
)";

TEST_CASE("who, why and affected follow imports") {
  const Fixture project(modular, "-fmodules");
  CHECK(pick(ask(project, "whoIncludes", {{"file", "scale.h"}}).at("files"), "path line module") ==
        "point.cppm 2 -; geo.cppm 2 geo:point; geo.cpp 1 geo; uses.h 2 geo; main.cpp 1 -");
  CHECK(pick(ask(project, "why", {{"from", "main.cpp"}, {"to", "scale.h"}}).at("chains").at(0),
             "path module") == "main.cpp -; uses.h geo; geo.cppm geo:point; point.cppm -; scale.h -");
  CHECK(ask(project, "why", {{"from", "plain.cpp"}, {"to", "scale.h"}}).at("reaches") == false);
  CHECK(ask(project, "affected", {{"files", {"scale.h"}}}).at("units") ==
        json{"geo.cpp", "geo.cppm", "main.cpp", "point.cppm"});
  CHECK(ask(project, "affected", {{"files", {"geo.cpp"}}}).at("units") == json::array({"geo.cpp"}));
  CHECK(printed(project, "graph", {{"file", "main.cpp"}, {"format", "dot"}}) == Holding{"import geo:point"});
}

TEST_CASE("a module's code is paid for once") {
  const Fixture project(modular, "-fmodules");
  const json top = ask(project, "top");
  CHECK(top.at("build").at("codeBytes") < 51000);
  CHECK(pick(top.at("includes").at(0), "file saves/units") == "point.cppm 1");
}

TEST_CASE("in a dialect without modules, an import is only code") {
  const Fixture project(modular);
  CHECK(ask(project, "edges").at("imports").empty());
  CHECK(ask(project, "affected", {{"files", {"scale.h"}}}).at("units") == json::array({"point.cppm"}));
}

TEST_CASE("check finds import cycles, and imports that nothing provides") {
  const Fixture project(modular + R"(
    //- point.cppm
    export module geo:point;
    import text;
    //- text.cppm
    export module text;
    import geo;
    import absent;
  )",
                        "-fmodules");
  CHECK(pick(ask(project, "check").at("findings"), "file line message") ==
        "geo.cppm 2 import cycle: geo -> geo:point -> text -> geo; "
        "text.cppm 3 no unit of the compile database provides the module 'absent'");
}

TEST_CASE("of two modules with one name, an import takes the nearer") {
  const Fixture project(R"(
    //- one/util.cppm
    export module util;
    //- one/main.cpp
    import util;
    //- two/util.cppm
    export module util;
    //- two/main.cpp
    import util;
  )",
                        "-fmodules");
  CHECK(pick(ask(project, "edges").at("imports"), "from to") ==
        "one/main.cpp one/util.cppm; two/main.cpp two/util.cppm");
}

}  // namespace
}  // namespace includelens::test
