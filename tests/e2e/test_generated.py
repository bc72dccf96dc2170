"""Qt's AUTOMOC and unity builds, whose units are not all the user's sources."""

from conftest import require

WIDGET = {
    "counter.h": "#pragma once\n#include <QtCore/QObject>\nclass Counter : public QObject {\n  Q_OBJECT\n};\n",
    "main.cpp": '#include "counter.h"\n#include <regex>\nclass Local : public QObject {\n  Q_OBJECT\n};\n'
                'int main() { Counter counter; Local local; }\n#include "main.moc"\n',
}
QT = """find_package(Qt5 REQUIRED Core)
set(CMAKE_AUTOMOC ON)
add_executable(app main.cpp counter.h)
target_link_libraries(app Qt5::Core)
"""
PARTS = {
    "a.cpp": '#include "a.h"\nint a() { return 0; }\n',
    "b.cpp": '#include "bulk.h"\nint a();\nint main() { return a(); }\n',
    "a.h": "#pragma once\nint a();\n",
    "bulk.h": "#pragma once\n" + "".join(f"int spare{number}(int first, int second);\n" for number in range(400)),
}


def test_mocs_missing_files_are_one_problem_until_the_build_makes_them(cmake):
    require("moc")
    cmake.write(WIDGET).configure(QT)
    [problem] = cmake.json("status")["problems"]
    assert all(words in problem["message"] for words in ("by moc", "main.moc", "mocs_compilation.cpp", "cmake --build"))
    checked = cmake.json("check")
    assert checked["findings"] == [] and checked["warnings"] == [problem]

    cmake.build()
    assert cmake.json("status")["problems"] == []
    assert cmake.json("verify") == {"units": 2, "equal": 2, "differences": [], "skipped": []}
    assert {line["file"] for line in cmake.json("top")["includes"]} == {"main.cpp", "counter.h"}
    assert "could not be verified" not in cmake.apply_patch("--verify")
    assert "<regex>" not in (cmake.root / "main.cpp").read_text()
    cmake.build()
    cmake.tool("build/app")


def test_a_misspelt_include_is_not_taken_for_a_generated_file(project):
    project.write({"a.cpp": '#include "ui_form.h"\n#include "ui_own.h"\n#include "typo.h"\n#include "a.pb.h"\n',
                   "elsewhere/ui_own.h": ""}).database()
    checked = project.json("check", status=1)
    assert [finding["line"] for finding in checked["findings"]] == [2, 3]
    assert "by protoc, uic do not exist yet: a.pb.h, ui_form.h." in checked["warnings"][0]["message"]


def test_a_unity_build_is_answered_in_the_users_sources(cmake):
    # CMake joins no sources that it scans for modules, as it does with GCC 14 or later.
    cmake.write(PARTS).configure("add_executable(app a.cpp b.cpp)", "-DCMAKE_UNITY_BUILD=ON",
                                 "-DCMAKE_CXX_SCAN_FOR_MODULES=OFF")
    assert cmake.json("affected", "bulk.h")["units"] == ["b.cpp"]
    assert cmake.json("units", "a.h")["unitFile"] == "a.cpp"
    assert cmake.json("cost", "b.cpp", "--unit", "b.cpp")["unitFile"] == "b.cpp"
    assert [unit["sources"] for unit in cmake.json("deps")["units"]] == [["a.cpp", "b.cpp"]]
    top = cmake.json("top")
    assert {line["file"] for line in top["includes"]} == {"a.cpp", "b.cpp"}
    assert [header["path"] for header in top["headers"]] == ["bulk.h", "a.h"]
    assert "b.cpp" in cmake.editor("b.cpp").hover("b.cpp", 1).split("translation unit")[-1]
    assert "could not be verified" not in cmake.apply_patch("--verify")
    assert "bulk.h" not in (cmake.root / "b.cpp").read_text()
    cmake.build()
    cmake.tool("build/app")
