"""Debug and Release side by side, from two build folders or from one."""

import pytest


def declarations(stem, count):
    return "#pragma once\n" + "".join(f"int {stem}{number}(int first, int second);\n" for number in range(count))


FILES = {
    "main.cpp": '#include "log.h"\n#include "spare.h"\n#include "fast.h"\n'
                "#ifdef __OPTIMIZE__\nint main() { return level + HIDDEN(); }\n"
                "#else\nint main() { return level; }\n#endif\n",
    "log.h": '#pragma once\n#ifndef NDEBUG\n#include "trace.h"\nconstexpr int level = depth;\n'
             "#else\nconstexpr int level = 0;\n#endif\n",
    "trace.h": declarations("trace", 900) + "constexpr int depth = 0;\n",
    "spare.h": declarations("spare", 400),
    "fast.h": declarations("fast", 500) + "inline int quick() { return 0; }\n",
}
RULES = "add_executable(app main.cpp)\nadd_compile_definitions(HIDDEN=quick)"
BOTH = ["-p", "debug", "-p", "release"]


@pytest.fixture
def both(cmake):
    for name in ("debug", "release"):
        cmake.write(FILES).configure(RULES, f"-DCMAKE_BUILD_TYPE={name}", folder=name)
    return cmake


def test_totals_are_those_of_each_configuration_alone(both):
    assert [(one["name"], one["units"]) for one in both.json("status", *BOTH)["configurations"]] == [
        ("debug", 1), ("release", 1)]
    alone = {name: both.json("top", "-p", name) for name in ("debug", "release")}
    assert alone["debug"]["build"] != alone["release"]["build"]
    for name, top in alone.items():
        assert both.json("top", *BOTH, "--configuration", name) == {
            **top, "configuration": name, "configurationNames": list(alone)}
    assert "configuration debug" in both.run("top", *BOTH).stderr
    assert "did you mean 'release'" in both.run("top", *BOTH, "--configuration", "relase", status=2).stderr
    assert both.json("affected", "trace.h", *BOTH)["ids"] == ["main.cpp#app@debug"]
    assert both.json("verify", *BOTH)["equal"] == 2


def test_advice_is_verified_in_every_configuration(both):
    assert any("fast.h" in advice["summary"] and advice["verified"]
               for advice in both.json("advise", "--verify", "-p", "debug")["advice"])
    alone = {name: both.json("top", "-p", name)["build"] for name in ("debug", "release")}
    totals = both.json("advise", "--verify", *BOTH)["configurations"]
    both.apply_patch("--verify", *BOTH)
    assert (both.root / "main.cpp").read_text() == FILES["main.cpp"].replace('#include "spare.h"\n', "")
    assert {total["name"]: total["build"] for total in totals} == alone
    for total in totals:
        name = total["name"]
        patched = both.json("top", "-p", name)["build"]
        assert total["saves"]["codeBytes"] == alone[name]["codeBytes"] - patched["codeBytes"]
        both.build(name)
        both.tool(f"{name}/app")


@pytest.mark.parametrize("settings", ["#define LEVEL 0\n", "#ifndef LEVEL\n#define LEVEL 0\n#endif\n"])
def test_each_configuration_keeps_its_own_copy_of_a_generated_header(cmake, settings):
    cmake.write({
        "settings.h.in": "#pragma once\n" + settings,
        "heavy.h": '#pragma once\n#include "settings.h"\n' + declarations("heavy", 900),
        "main.cpp": '#include "heavy.h"\nint main() { return LEVEL; }\n',
        "other.cpp": '#include "heavy.h"\nint other() { return 0; }\n',
    })
    rules = ("configure_file(settings.h.in settings.h)\ninclude_directories(${CMAKE_BINARY_DIR})\n"
             "add_executable(app main.cpp other.cpp)")
    for name in ("debug", "release"):
        cmake.configure(rules, f"-DCMAKE_BUILD_TYPE={name}", folder=name)
    cmake.apply_patch("--verify", *BOTH)
    assert (cmake.root / "main.cpp").read_text() == '#include "settings.h"\nint main() { return LEVEL; }\n'
    assert (cmake.root / "other.cpp").read_text() == "int other() { return 0; }\n"
    for name in ("debug", "release"):
        cmake.build(name)
        cmake.tool(f"{name}/app")


def test_each_target_keeps_its_own_copy_of_a_header(cmake):
    cmake.write({
        "host/board.h": "#pragma once\n#define PINS 0\n",
        "device/board.h": "#pragma once\n#define PINS 8\n",
        "heavy.h": '#pragma once\n#include "board.h"\n' + declarations("heavy", 900),
        "main.cpp": '#include "heavy.h"\nint main() { return PINS; }\n',
    }).configure("foreach(board host device)\nadd_executable(${board} main.cpp)\n"
                 "target_include_directories(${board} PRIVATE ${board})\nendforeach()")
    cmake.apply_patch()
    assert (cmake.root / "main.cpp").read_text() == '#include "board.h"\nint main() { return PINS; }\n'


@pytest.mark.parametrize("sources", [["main.cpp"], ["main.cpp", "b.cpp", "c.cpp", "d.cpp"]])
def test_configurations_share_no_precompiled_header(cmake, sources):
    def saving(*databases):
        return sum(header["saves"]["codeBytes"] for header in cmake.json("advise", *databases)["precompile"])

    cmake.write({source: "#include <map>\nstatic std::map<int, int> table;\n" for source in sources})
    for name in ("debug", "release"):
        cmake.configure(f"add_library(lib {' '.join(sources)})", f"-DCMAKE_BUILD_TYPE={name}", folder=name)
    assert saving(*BOTH) == saving("-p", "debug") + saving("-p", "release")
    assert (saving(*BOTH) > 0) == (len(sources) > 1)


def test_choosing_a_headers_unit_chooses_its_configuration(both):
    client = both.editor("log.h", options={"compileCommands": ["debug", "release"]})
    assert "pulls in 1 file" in client.hover("log.h", 3) and "in `debug`" in client.hover("log.h", 3)
    [release] = (unit for unit in client.ask("units", file="log.h")["units"] if unit["configuration"] == "release")
    client.ask("chooseUnit", file="log.h", unit=release["id"])
    assert "is inactive here" in client.hover("log.h", 3) and "in `release`" in client.hover("log.h", 3)
    assert client.ask("cost", file="log.h")["configuration"] == "release"


def test_a_multi_config_database_holds_several(cmake):
    cmake.write(FILES).configure(RULES, "-DCMAKE_CONFIGURATION_TYPES=Debug;Release", generator="Ninja Multi-Config")
    assert [one["name"] for one in cmake.json("status")["configurations"]] == ["Debug", "Release"]
    assert all(f" in {name}" in cmake.run("units", "log.h").stdout for name in ("Debug", "Release"))
    assert [cmake.json("affected", "trace.h", "--configuration", name)["units"] for name in ("Debug", "Release")] == [
        ["main.cpp"], []]
