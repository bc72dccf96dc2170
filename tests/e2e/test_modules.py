"""C++20 modules and CMake's flags for them, against the compilers, clang-scan-deps and Ninja."""

import json
import shlex

import pytest
from cmake_projects import NEW_TOOLS, compiler_path
from conftest import conda_folder, require

COMPILERS = ["new g++", "new clang++", "clang++-19"]
BULK = "#pragma once\n" + "".join(f"int spare{number}(int first, int second);\n" for number in range(400))
FILES = {
    "geo.cppm": "export module geo;\nexport import :point;\nexport int area(Point p);\n",
    "point.cppm": 'module;\n#include "scale.h"\nexport module geo:point;\nexport struct Point { int x, y; };\n'
                  "export inline int scaled(int v) { return v * scale; }\n",
    "detail.cppm": "module geo:detail;\nint twice(int v) { return 2 * v; }\n",
    "geo.cpp": "module geo;\nimport :detail;\nint area(Point p) { return twice(p.x * p.y); }\n",
    "text.ixx": 'module;\n#include "bulk.h"\nexport module text.names;\nexport int letters() { return 3; }\n',
    "scale.h": '#pragma once\n#include "bulk.h"\ninline constexpr int scale = 2;\n',
    "bulk.h": BULK,
    "main.cpp": "#include <stdio.h>\n#define WHICH geo\n/* The shapes. */ import WHICH; // Here.\n"
                "#if 0\nimport nothing;\n#endif\nint plain(), names();\n"
                'int main() { printf("%d", area({scaled(1), 3}) + plain() + names()); }\n',
    "names.cpp": "import text.names;\nint names() { return letters(); }\n",
    "plain.cpp": "int plain() { return 1; }\n",
}
RULES = """add_library(geo geo.cpp)
target_sources(geo PUBLIC FILE_SET CXX_MODULES FILES geo.cppm point.cppm detail.cppm text.ixx)
add_executable(app main.cpp plain.cpp names.cpp)
target_link_libraries(app geo)
"""


def all_equal(units):
    return {"units": units, "equal": units, "differences": [], "skipped": []}


def modules_of(project):
    return {unit["file"]: (unit["provides"], sorted(unit["requires"])) for unit in project.json("deps")["units"]}


@pytest.mark.parametrize("compiler", COMPILERS)
def test_a_new_project_without_modules_is_exact_before_and_after_its_build(cmake, compiler):
    cmake.write({"main.cpp": '#include <stddef.h>\n#include "bulk.h"\nint main() {}\n', "bulk.h": BULK})
    cmake.configure("add_executable(app main.cpp)", compiler=compiler)
    assert ".modmap" in (cmake.root / "build/compile_commands.json").read_text()
    for _ in ("before", "after"):
        assert cmake.json("status")["problems"] == []
        assert cmake.json("verify") == all_equal(1)
        assert {advice["verified"] for advice in cmake.json("advise", "--verify")["advice"]} == {True}
        cmake.build()


@pytest.mark.parametrize("compiler", COMPILERS)
def test_verified_advice_needs_no_build_and_keeps_the_program(cmake, compiler):
    cmake.write(FILES).configure(RULES, compiler=compiler)
    untouched = cmake.listing()
    assert cmake.json("status")["problems"] == []
    assert cmake.json("verify") == all_equal(8)
    checks = cmake.json("advise", "--verify")["verification"]
    assert checks["unitsPassed"] == checks["unitsAtRisk"] == 6
    assert cmake.listing() == untouched

    cmake.build()
    assert cmake.json("verify") == all_equal(8)
    assert "could not be verified" not in cmake.apply_patch("--verify")
    assert not any("bulk.h" in (cmake.root / name).read_text() for name in ("scale.h", "text.ixx"))
    cmake.build()
    assert cmake.tool("build/app") == "16"


@pytest.mark.parametrize("compiler", ["new g++", "new clang++"])
def test_affected_names_what_ninja_rebuilds(cmake, compiler):
    cmake.write(FILES).configure(RULES, compiler=compiler).build()
    for number, name in enumerate(["scale.h", "detail.cppm", "geo.cpp", "text.ixx", "geo.cppm"]):
        cmake.write({name: FILES[name] + f"int added{number}();\n"})
        assert cmake.json("affected", name)["units"] == cmake.build(), name


@pytest.mark.parametrize("compiler", ["new clang++", "clang++-19"])
def test_provided_and_required_modules_equal_those_of_clang_scan_deps(cmake, compiler):
    cmake.write(FILES).configure(RULES, compiler=compiler)
    scanner = conda_folder(NEW_TOOLS) / "clang-scan-deps" if "new" in compiler else require("clang-scan-deps-19")
    expected = {}
    for entry in json.loads((cmake.root / "build/compile_commands.json").read_text()):
        program, *words = (word for word in shlex.split(entry["command"]) if not word.endswith(".modmap"))
        [rule] = json.loads(cmake.tool(scanner, "-format=p1689", "--", program, "-xc++", *words))["rules"]
        expected[entry["file"].removeprefix(f"{cmake.root}/")] = tuple(
            sorted(module["logical-name"] for module in rule.get(key, [])) for key in ("provides", "requires"))
    assert modules_of(cmake) == expected


@pytest.mark.parametrize("compiler", ["new g++", "new clang++"])
def test_an_edit_that_breaks_only_an_importer_fails_verification(cmake, compiler):
    # No token names `weight`, and only the importer instantiates its call.
    cmake.write({
        "heavy.h": BULK + "inline int weight(int) { return 0; }\n",
        "scales.cppm": 'module;\n#include "heavy.h"\nexport module scales;\n'
                       "export template <class T> int weigh() { return HIDDEN(T{}); }\n",
        "main.cpp": "import scales;\nint main() { return weigh<int>(); }\n"})
    cmake.configure("add_executable(app main.cpp)\ntarget_sources(app PRIVATE FILE_SET CXX_MODULES FILES scales.cppm)\n"
                    "add_compile_definitions(HIDDEN=weight)", compiler=compiler)
    assert cmake.json("advise")["edits"] != []
    verified = cmake.json("advise", "--verify")
    assert verified["edits"] == [] and verified["verification"]["failedBefore"] == []


@pytest.mark.parametrize("compiler, flags, source", [("new g++", ["-fmodules"], "bits/std.cc"),
                                                     ("clang++-19", ["-stdlib=libc++"], "v1/std.cppm")])
def test_the_standard_library_provides_std_without_an_entry(cmake, compiler, flags, source):
    cmake.write({"main.cpp": '#include "bulk.h"\nimport std;\nint main() { return std::max(0, -1); }\n',
                 "bulk.h": BULK})
    cmake.database(flags=["-std=c++20", *flags], compiler=str(compiler_path(compiler)))
    assert cmake.json("status")["problems"] == []
    [imported] = cmake.json("edges")["imports"]
    assert imported["to"].endswith(source)
    assert cmake.json("verify") == all_equal(1)
    assert [advice["verified"] for advice in cmake.json("advise", "--verify")["advice"]] == [True]


def test_a_header_unit_gives_its_macros_and_takes_none(cmake):
    cmake.write({"unit.h": "#ifdef OUTER\n#define LEAKED\n#endif\n#define GIVEN\n", "given.h": "", "leaked.h": "",
                 "main.cpp": '#define OUTER\nimport "unit.h";\n#ifdef GIVEN\n#include "given.h"\n#endif\n'
                             '#ifdef LEAKED\n#include "leaked.h"\n#endif\n'})
    compiler, flags = str(compiler_path("new g++")), ["-std=c++20", "-fmodules"]
    [unit] = cmake.database(flags=flags, compiler=compiler).json("deps")["units"]
    cmake.tool(compiler, *flags, "-xc++-header", "-c", "unit.h")
    read = cmake.tool(compiler, *flags, "-E", "main.cpp")
    assert [name in unit["files"] for name in ("given.h", "leaked.h")] == ["given.h" in read, "leaked.h" in read]
    assert unit["requires"] == ['"unit.h"'] and cmake.json("affected", "unit.h")["units"] == ["main.cpp"]
    assert "header unit" in cmake.json("verify", status=None)["skipped"][0]["reason"]


@pytest.mark.parametrize("compiler", ["new g++", "new clang++", "clang++-19"])
def test_embedded_files_are_followed_as_the_compiler_does(cmake, compiler):
    questions = ['"full.bin"', '"empty.bin"', '"absent.bin"', '"full.bin" limit(1 - 1)', "<far.bin>", "<full.bin>",
                 '"full.bin" __prefix__(1,) if_empty(0)', '"full.bin" nobody::knows(1)']
    cases = [(question, value) for question in questions for value in range(3)]
    cmake.write({"full.bin": "a", "empty.bin": "", "data/far.bin": "b", **{f"{at}.h": "" for at in range(len(cases))},
                 "main.cpp": "".join(f'#if __has_embed({question}) == {value}\n#include "{at}.h"\n#endif\n'
                                     for at, (question, value) in enumerate(cases))
                 + "int a[] = {\n#embed <far.bin>\n};"})
    cmake.database(flags=["--embed-dir=data"], compiler=str(compiler_path(compiler)))
    assert cmake.json("status")["inexactUnits"] == 0
    assert cmake.json("verify") == all_equal(1)
    assert cmake.json("affected", "data/far.bin")["units"] == ["main.cpp"]


def test_the_editor_follows_imports_while_they_are_typed(cmake):
    client = cmake.write(FILES).configure(RULES, compiler="clang++-19").editor("main.cpp", "plain.cpp")
    assert "is provided by" in client.hover("main.cpp", 3, 20) and "rebuilds 3 units" in client.hover("main.cpp", 3, 20)
    client.replace_lines("plain.cpp", 1, 0, "import geo;\n")
    client.settle()
    assert "rebuilds 4 units" in client.hover("main.cpp", 3, 20)
    assert "geo.cppm" in client.hover("plain.cpp", 1, 8)
