"""Edits must be safe in the text that the loaded build does not compile. The oracle is another build of the program."""

import random
import subprocess

import pytest
from conftest import require
from test_advise import BASE, BIG, ONCE, USES_HOLDER, changes
from traps import NEEDS, SAY, TRAPS, headers, padding

ALL_TRAPS = {**TRAPS, **NEEDS}
# Without TRACING, which no verification defines, each of these evaluates nothing.
ONLY = ONCE + "#ifdef TRACING\n#define IF_TRACING(...) __VA_ARGS__\n#else\n#define IF_TRACING(...)\n#endif\n"
CALLER = "int run@() {\n#ifdef TRACING\n  return %s;\n#endif\n  return 0;\n}\n"
PLACES = {
    "an inactive branch": CALLER % "CALL",
    "a macro's argument": "int run@() {\n  int n = 0;\n  IF_TRACING(n = CALL;)\n  return n;\n}\n",
    "a macro's body": "#ifdef TRACING\n#define VALUE@ CALL\n#else\n#define VALUE@ 0\n#endif\n"
                      "int run@() { return VALUE@; }\n",
    "a template": "template <class> int dormant@() { return CALL; }\n" + CALLER % "dormant@<int>()",
    "an inline function": "inline int dormant@() { return CALL; }\n" + CALLER % "dormant@()",
    "an inactive include": 'int run@() {\n#ifdef TRACING\n#include "body@.inc"\n#endif\n  return 0;\n}\n',
    "an unbuilt source": "int run@() { return CALL; }\n",
}


def write_program(project, cases, depth_of):
    """Each trap gets a source, which reaches its extra through headers that need nothing of it."""
    files, units = {"only.h": ONLY, "spare.h": ONCE + padding("h") * 20}, ["main.cpp"]
    for number, (name, place) in enumerate(cases):
        files |= headers(ALL_TRAPS[name], number, hidden=False)
        route = f"extra{number}.h"
        files[route] += padding(f"more{number}") * 20
        for depth in range(depth_of()):
            via = f"via{number}_{depth}"
            files[f"{via}.h"] = f'{ONCE}#include "{route}"\n#include "spare.h"\nint {via}();\n'
            route = f"via{number}_{depth}.h"
        includes = "".join(f'#include "{name}"\n' for name in ["only.h", f"base{number}.h", route])
        includes += "" if route.startswith("via") else '#include "spare.h"\n'
        uses = f"auto* kept{number} = sizeof(&{route[:-2]}) ? \"\" : nullptr;\n" if route.startswith("via") else ""
        for path, text in {f"run{number}.cpp": includes + uses + PLACES[place], "body@.inc": "return CALL;\n"}.items():
            if path.endswith(".cpp") or place == "an inactive include":
                text = text.replace("CALL", f"int({ALL_TRAPS[name].call})")
                files[path.replace("@", str(number))] = text.replace("@", str(number))
        reader = f"reader{number}.cpp" if place == "an unbuilt source" else f"run{number}.cpp"
        files.setdefault(reader, f'#include "{route}"\n' if "function body" not in name else "")
        units.append(reader)
    files["main.cpp"] = (SAY + "".join(f"int run{number}();\n" for number in range(len(cases))) + "int main() {\n"
                         + "".join(f'  printf("%d\\n", run{number}());\n' for number in range(len(cases))) + "}\n")
    project.write(files).database(units, ["-std=c++17", "-DNDEBUG"])
    return files


def traced_output(project, cases):
    sources = ["main.cpp", *(f"run{number}.cpp" for number in range(len(cases)))]
    built = subprocess.run([require("g++"), "-std=c++17", "-w", "-DTRACING", *sources, "-o", "../traced"],
                           cwd=project.root, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    lines = subprocess.run([project.root.parent / "traced"], check=True, capture_output=True, text=True).stdout.split()
    return dict(zip(cases, lines, strict=True))


def assert_patch_keeps_the_program(project, cases, files, *flags):
    before = traced_output(project, cases)
    project.apply_patch(*flags)
    assert any((project.root / name).read_text() != text for name, text in files.items())
    assert traced_output(project, cases) == before


@pytest.mark.parametrize("place", PLACES)
def test_unverified_advice_avoids_every_trap(project, place):
    cases = [(name, place) for name in ALL_TRAPS]
    assert_patch_keeps_the_program(project, cases, write_program(project, cases, lambda: 1))


@pytest.mark.parametrize("flags", [[], ["--verify"]], ids=["unverified", "verified"])
@pytest.mark.parametrize("seed", range(6))
def test_a_random_program_prints_the_same_in_a_configuration_that_was_never_loaded(project, seed, flags):
    rng = random.Random(seed)
    cases = [(name, rng.choice(sorted(PLACES))) for name in rng.sample(sorted(ALL_TRAPS), 6)]
    assert_patch_keeps_the_program(project, cases, write_program(project, cases, lambda: rng.randrange(3)), *flags)


def kept_reason(project, file):
    answer = project.json("advise", file)
    assert answer["advice"] == []
    return answer["kept"][0].get("reason")


def test_a_doubt_keeps_the_line_and_adds_none(project):
    project.write({**BASE, "find.h": ONCE + "namespace app { struct Big; }\napp::Big* find();\n",
                   "b.cpp": '#include "find.h"\n' + USES_HOLDER + "#ifdef OTHER\nauto* next = find() + 1;\n#endif\n"})
    assert kept_reason(project.database(), "holder.h") == "b.cpp may need big.h for the unchecked code around `find`"


def test_checked_code_beside_unchecked_code_raises_no_doubt(project):
    project.write({**BASE, "find.h": ONCE + "namespace app { struct Big; }\napp::Big* find();\nvoid show(void*);\n",
                   "b.cpp": '#include "find.h"\n' + USES_HOLDER
                   + "void run(int n) {\n  show(find());\n#ifdef OTHER\n  ++n;\n#endif\n}\n"})
    assert changes(project.database().json("advise")) == ["-holder.h:2"]


def test_what_a_header_gets_only_in_another_configuration_stays_there(project):
    project.write({**BASE, "port.h": ONCE + '#ifdef OTHER\n#include "holder.h"\n#endif\n',
                   "c.cpp": '#include "port.h"\n#ifdef OTHER\nint c = bulk1(1, 2, 3);\n#endif\n'}).database()
    assert "only another configuration" in kept_reason(project, "holder.h")
    assert "port.h" in kept_reason(project, "c.cpp")


@pytest.mark.parametrize("use, is_kept", [("GetTickCount()", True), ("ticks", False), ("SUITE_NAME", False)])
def test_a_name_that_nothing_declares_keeps_the_header_with_an_unknown_include(project, use, is_kept):
    project.write({**BASE, "big.h": BIG + "#ifdef _WIN32\n#include <windows.h>\n#endif\n",
                   "../library/suite.h": '#include "names.h"\n', "../library/names.h": "#define SUITE_NAME 1\n",
                   "unbuilt.cpp": f"#include <suite.h>\n{USES_HOLDER}"
                                  f"int run(char** argv, int ticks) {{ return **argv + {use}; }}\n"})
    project.database(["a.cpp", "b.cpp"], ["-isystem", str(project.root.parent / "library")])
    assert changes(project.json("advise", "holder.h")) == ([] if is_kept else ["-holder.h:2"])


def test_a_class_that_another_platform_takes_from_elsewhere_is_not_declared(project):
    project.write({**BASE,
                   "port.h": ONCE + '#ifdef OTHER\n#include "other.h"\n#else\n#include "big.h"\n#endif\nint port();\n',
                   "holder.h": ONCE + '#include "port.h"\nint hold();\nvoid take(app::Big*);\n'}).database()
    assert project.json("advise", "holder.h")["advice"] == []


def test_a_class_that_moc_reads_is_not_declared(project):
    project.write({**BASE,
                   "holder.h": ONCE + '#include "big.h"\nint hold();\n'
                                      'struct Owner { Q_OBJECT void take(app::Big*); };\n'})
    assert project.database(flags=["-DQ_OBJECT=", "-DPLAIN="]).json("advise", "holder.h")["advice"] == []
    project.write({"holder.h": (project.root / "holder.h").read_text().replace("Q_OBJECT", "PLAIN")})
    assert [piece["kind"] for piece in project.json("advise", "holder.h")["advice"]] == ["forwardDeclare"]


@pytest.mark.parametrize("header, use", [("wchar.h", "wchar_t"), ("stdbool.h", "bool")])
def test_c_takes_some_keywords_from_headers(project, header, use):
    project.write({"a.c": f"#include <{header}>\n#ifdef OTHER\nint width({use});\n#endif\nint a;\n"})
    assert f"`{use}`" in kept_reason(project.database(compiler="gcc"), "a.c")


LEAKS = {
    "the library leaks it": ("<sstream>", "#include <iomanip>\n", "std::ostringstream out;", []),
    "a forced include has it": ("<vector>", "", "std::vector<int> all;", ["-include", "pch.h"]),
    "it was only ever leaked": ("<map>", "#include <string>\n", "int most = std::max(1, 2);", []),
}


@pytest.mark.parametrize("lost, includes, use, flags", LEAKS.values(), ids=LEAKS)
def test_a_standard_name_gets_the_standards_header(project, lost, includes, use, flags):
    project.write({"holder.h": f"{ONCE}#include {lost}\nint hold();\n", "pch.h": "#include <vector>\n",
                   "a.cpp": f"{includes}{USES_HOLDER}{use}\n", "b.cpp": "#include <algorithm>\n"}).database(flags=flags)
    wanted = "<algorithm>" if lost == "<map>" else lost
    assert changes(project.json("advise", "holder.h")) == ["-holder.h:2", f"a.cpp: #include {wanted}"]


HINTED = {
    "a hidden function": ("<unistd.h>", "struct Socket { int fd; int close() { return ::close(fd); } };"),
    "odd spacing": ('"big.h"', "int grow(int n) { return n *scale; }"),
    "a standard literal": ("<chrono>", "using namespace std::literals;\nauto wait = 250ms;"),
    "a comparison": ("<compare>", "struct Rank { int n; auto operator<=>(const Rank&) const = default; };\n"
                                  "bool less = Rank{1} < Rank{2};"),
    "a placement": ("<new>", "void make(void* at) { new (at) int; }"),
    "a stream that a function gives": ("<ostream>", '#include "log.h"\nvoid say() { log() << 7; }'),
    "a loop over a class": ('"big.h"', "void each(const Row& row) { for (int n : row) (void)n; }"),
    "a table": ('"big.h"', 'int all() { return\n#include "table.def"\n; }'),
}


@pytest.mark.parametrize("include, code", HINTED.values(), ids=HINTED)
def test_uses_calls_no_include_unneeded_that_the_compiler_needs(project, include, code):
    project.write({"big.h": ONCE + "constexpr int scale = 2;\nstruct Row { int* begin() const; int* end() const; };\n",
                   "log.h": ONCE + "#include <iosfwd>\nstd::ostream& log();\n", "table.def": "scale\n",
                   "spare.h": ONCE + padding("h"), "a.cpp": f'#include {include}\n#include "spare.h"\n{code}\n'})
    needed, spare, *_ = project.database(flags=["-std=c++20"]).json("uses", "a.cpp")["includes"]
    assert "keptBecause" in needed or (needed["names"] and not needed.get("declarationsSuffice"))
    assert spare == {"line": 2, "path": "spare.h", "names": []}
    without = subprocess.run(["g++", "-std=c++20", "-fsyntax-only", "-xc++", "-"], input=code, text=True,
                             cwd=project.root, capture_output=True)
    assert without.returncode != 0
