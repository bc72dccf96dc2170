"""Edits must leave the program the same. The oracle is the program itself, built and run before and after."""

import random
import shutil
import subprocess

import pytest
from conftest import output_of, require
from traps import HIDE, SAY, TRAPS, headers, hide, padding

COMPILERS = ["g++", "clang++-19"]
HIDEABLE = [name for name, trap in TRAPS.items() if trap.symbol]
SPARE = {"spare.h": "#pragma once\n" + padding("h")}


def main_printing(*calls, includes):
    return ("".join(f'#include "{name}"\n' for name in includes) + SAY
            + "int main() {\n" + "".join(f'  printf("%d", int({call}));\n' for call in calls) + "}\n")


def write_trap(project, name, hidden):
    call = TRAPS[name].call.replace("@", "0")
    return project.write({**headers(TRAPS[name], 0, hidden), **SPARE,
                          "main.cpp": main_printing(call, includes=["base0.h", "extra0.h", "spare.h"])})


def verdicts(project, *arguments):
    """For the first line of each piece of advice, whether it was verified and why not."""
    return {"{file}:{line}".format(**advice["evidence"][0]): (advice["verified"], advice.get("reason", ""))
            for advice in project.json("advise", "--verify", *arguments)["advice"]}


@pytest.mark.parametrize("name", TRAPS)
def test_the_planner_avoids_the_trap(project, name):
    write_trap(project, name, hidden=False).database(flags=["-std=c++17"]).apply_patch()
    assert "spare.h" not in (project.root / "main.cpp").read_text()
    assert output_of(project) == "2"


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("name", HIDEABLE)
def test_verification_catches_the_trap_and_names_the_symbol(project, name, compiler):
    write_trap(project, name, hidden=True).database(flags=["-std=c++17", "-O2", *HIDE], compiler=require(compiler))
    found = verdicts(project, "main.cpp")
    assert found["main.cpp:3"] == (True, "")
    assert found["main.cpp:2"][0] is False and TRAPS[name].symbol in found["main.cpp:2"][1]


def random_program(rng):
    """Some traps, each used by one source, whose extra arrives directly or through headers that need nothing of it."""
    files, includes, calls = dict(SPARE), [["spare.h"] for _ in range(2)], [[] for _ in range(2)]
    for number, name in enumerate(rng.sample(sorted(TRAPS), 4)):
        files |= headers(TRAPS[name], number, hidden=name in HIDEABLE and rng.random() < 0.7)
        route = f"extra{number}.h"
        for depth in range(rng.randrange(3)):
            files[f"via{number}_{depth}.h"] = (f'#pragma once\n#include "spare.h"\n#include "{route}"\n'
                                               f"inline int line{number}_{depth}() {{ return __LINE__ > 0; }}\n")
            route = f"via{number}_{depth}.h"
        source = rng.randrange(2)
        includes[source] += [f"base{number}.h", route]
        calls[source].append(TRAPS[name].call.replace("@", str(number)))
        calls[source] += [f"line{route[3:-2]}()"] if route.startswith("via") and rng.random() < 0.7 else []
    files["other.cpp"] = main_printing(*calls[1], includes=includes[1]).replace("int main()", "void other()")
    files["main.cpp"] = "void other();\n" + main_printing("(other(), 0)", *calls[0], includes=includes[0])
    return files


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("seed", range(8))
def test_a_random_program_prints_the_same_after_its_verified_patch(project, seed, compiler):
    rng = random.Random(seed)
    files = random_program(rng)
    project.write(files).database(flags=["-std=c++17", rng.choice(["-O0", "-O2"]), *HIDE], compiler=require(compiler))
    before = output_of(project)
    project.apply_patch("--verify")
    assert any((project.root / name).read_text() != text for name, text in files.items())
    assert output_of(project) == before


PACKED = {"frame.h": '#pragma once\n#include "on.h"\nstruct Frame { char tag; int length; };\n#include "off.h"\n',
          "main.cpp": main_printing("sizeof(Frame)", includes=["frame.h"])}


def test_a_lasting_pragma_stays(project):
    project.write({**PACKED, "on.h": '#include "push.h"\n', "push.h": "#pragma pack(push, 1)\n",
                   "off.h": "#pragma pack(pop)\n", "idle.cpp": '#include "frame.h"\nint idle;\n'}).database()
    assert [kept["reason"] for kept in project.json("advise", "frame.h")["kept"]] == ["it leaves a pragma in force"] * 2
    assert verdicts(project) == {"idle.cpp:1": (True, "")}
    operators = {"on.h": '_Pragma("pack(push, 1)")', "off.h": '_Pragma("pack(pop)")'}
    assert project.write(operators).json("advise", "frame.h")["advice"] == []
    project.write({name: hide(text) for name, text in operators.items()}).database(flags=HIDE)
    project.apply_patch("frame.h", "--verify")
    assert output_of(project) == "5"


@pytest.mark.parametrize("folder, override", [("-I", "#undef LEVEL\n#define LEVEL 2"), ("-isystem", "#define one two")])
def test_a_macro_that_changes_a_later_header_stays(project, folder, override):
    project.write({"lib/override.h": f"#pragma once\n{override}\n{padding('override')}",
                   "base.h": "#pragma once\ninline int one() { return 1; } inline int two() { return 2; }\n",
                   "later.h": '#pragma once\n#include "base.h"\ninline int level() { return LEVEL * one(); }\n',
                   "main.cpp": main_printing("level()", includes=["base.h", "override.h", "later.h"]),
                   "other.cpp": '#include "later.h"\nauto* other = two;\n'})
    project.database(flags=[folder, "lib", "-DLEVEL=1"]).apply_patch()
    assert output_of(project) == "2"


def test_a_library_keeps_the_source_that_asks_for_its_bodies(project):
    project.write({"system/crc.h": "int crc();\n#ifdef CRC_IMPLEMENTATION\nhide(int crc() { return 2; })\n#endif\n",
                   "crc.cpp": "#define CRC_IMPLEMENTATION\n#include <crc.h>\n",
                   "main.cpp": main_printing("crc()", includes=["crc.h"])})
    assert project.database(flags=["-isystem", "system", *HIDE]).json("advise")["advice"] == []


HARMLESS = {
    "line numbers, and the path of a header": (
        '#include "sub/../named.h"', "const char* where() { return named(); } int line() { return __LINE__; }", []),
    "the date": ("", "const char* when() { return __DATE__ __TIME__ __TIMESTAMP__; }", []),
    "iostream's initialiser": ("#include <iostream>", "int start(); int started = start();", []),
    "unused definitions": (
        'hide(static const char* const text = "x"; inline int one() { return 1; }\n'
        "     [[maybe_unused]] static int unused() { return one() + *text; })", "", []),
    "numbered names": (
        "hide(namespace { [[maybe_unused]] constexpr auto first = [] { return 0.5; }; enum { unnamed }; })",
        'static auto second = [](int n) { static int calls; return n ? ++calls + 1.5 : *"text"; };\n'
        "double call(int n) { try { return second(n); } catch (int) { return 0; } }", []),
    "a base that only a source may hide": ("", "namespace { struct Base {}; } struct Derived : Base {};", []),
    "code for optimised builds only": (
        "", "#ifndef __OPTIMIZE__\n#error\n#endif\n"
            'static inline void put(int n) { asm("" :: "i"(n)); } void set() { put(1); }', ["-O2"]),
    "link-time optimisation and debug information": ("", "int f() { return 1; }", ["-O2", "-flto", "-g"]),
    "sanitizers": ("", "int table[4]; int f(int n) { return table[n] + 1; }", ["-fsanitize=address,undefined"]),
}


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("header, code, flags", HARMLESS.values(), ids=HARMLESS)
def test_a_harmless_change_is_verified(project, header, code, flags, compiler):
    project.write({"gone.h": f"#pragma once\n{padding('gone')}{header}\n", "sub/empty.h": "",
                   "named.h": "#pragma once\ninline const char* named() { return __FILE__; }\n",
                   "a.cpp": f'#include "gone.h"\n#include "named.h"\nauto* keep = named;\n{code}\n'})
    project.database(flags=["-std=c++17", "-Wall", "-Werror", *HIDE, *flags], compiler=require(compiler))
    assert verdicts(project, "a.cpp") == {"a.cpp:1": (True, "")}


HARMFUL = {
    "an instantiation": ("template <class T> int two() { return 2; } template int two<int>();", "", "`int two<int>()`"),
    "data that is marked as used": ('__attribute__((used)) static const char id[] = "v1";', "", "`id`"),
    "an entry in a linker's table": ('__attribute__((used, section("table"))) static int entry = 1;', "", "`entry`"),
    "visibility": ('_Pragma("GCC visibility push(hidden)")', "int shared() { return 1; }", "`shared()`"),
    "alignment": ("extern char buffer[64] __attribute__((aligned(64)));", "char buffer[64];", "`buffer`"),
    "a local function": ('_Pragma("pack(1)")', "struct S { char c; int i; };\n"
                         "static int size() { return sizeof(S); } int outer() { return size(); }", "`outer()`"),
    "a branch for optimised builds": ('_Pragma("pack(1)")', "struct S { char c; int i; };\n"
                                      "#ifdef __OPTIMIZE__\nint size = sizeof(S);\n#endif", "`size`"),
}


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("header, code, symbol", HARMFUL.values(), ids=HARMFUL)
def test_a_change_that_only_the_emitted_code_shows_fails(project, header, code, symbol, compiler):
    project.write({"gone.h": f"#pragma once\n{hide(header)}\n", "a.cpp": f'#include "gone.h"\n{code}\n'})
    verified, reason = verdicts(project.database(flags=["-O2", *HIDE], compiler=require(compiler)), "a.cpp")["a.cpp:1"]
    assert verified is False and symbol in reason


def constant_of(members):
    return (f"inline int made;\nstruct Id {{ {members} }};\n",
            'namespace app {\nconst Id cpu("a name that is too long for a small string");\n}\n')


CONSTANTS = {
    "a string": ("#include <string>\n", 'static const std::string name = "too long for a small string";\n', True),
    "a class that only keeps its argument": (*constant_of("Id(const char* text) : text(text) {} const char* text;"),
                                             True),
    "a constructor that counts": (*constant_of("Id(const char*) { ++made; }"), False),
    "a destructor that counts": (*constant_of("Id(const char*) {} ~Id() { ++made; }"), False),
    "a constructor that is defined elsewhere": (*constant_of("Id(const char*);"), False),
    "a write to a device": (*constant_of("Id(const char*) { *(volatile int*)64 = 1; }"), False),
}


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("types, constant, is_inert", CONSTANTS.values(), ids=CONSTANTS)
def test_an_unused_constant_may_go_only_if_making_it_has_no_effect(project, types, constant, is_inert, compiler):
    project.write({"types.h": f"#pragma once\n{types}",
                   "gone.h": f'#pragma once\n#include "types.h"\n{padding("gone")}{constant}',
                   "a.cpp": '#include "gone.h"\n#include "types.h"  // IWYU pragma: keep\n'
                            "int start(); int started = start();\n"})
    project.database(flags=["-std=c++17", "-Wall", "-Werror"], compiler=require(compiler))
    project.apply_patch("a.cpp", "--verify")
    assert ("gone.h" not in (project.root / "a.cpp").read_text()) == is_inert


@pytest.mark.parametrize("target", ["aarch64-linux-gnu", "armv7a-linux-gnueabihf", "riscv64-linux-gnu",
                                    "x86_64-w64-mingw32", "arm64-apple-macos"])
def test_code_for_other_targets_is_compared(project, target):
    project.write({**SPARE, "pack.h": hide('_Pragma("pack(1)")'),
                   "a.cpp": '#include "spare.h"\n#include "pack.h"\nstruct S { char c; int i; };\n'
                            "static int size() { return sizeof(S); }\ndouble outer() { return 2.5 * size(); }\n"})
    found = verdicts(project.database(flags=[f"--target={target}", *HIDE], compiler=require("clang++-19")), "a.cpp")
    assert {line: verified for line, (verified, _) in found.items()} == {"a.cpp:1": True, "a.cpp:2": False}


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_what_gcc_knows_of_a_caught_type_is_no_difference(project, level):
    project.write({"error.h": "#pragma once\nstruct Part { ~Part(); };\nstruct Error { Part part; };\n",
                   "spare.h": f'#pragma once\n#include "error.h"\n{padding("h")}'
                              "inline void fail() { throw Error(); }\n",
                   "a.cpp": '#include "error.h"\n#include "spare.h"\nvoid work();\n'
                            "void guarded() { try { work(); } catch (const Error&) { work(); } }\n"})
    assert verdicts(project.database(flags=[level], compiler=require("g++"))) == {"a.cpp:2": (True, "")}


def test_files_that_pragma_once_takes_for_one_still_are(project):
    project.write({**SPARE, "a/twin.h": "#pragma once\nstruct Twin {};\n",
                   "a.cpp": '#line 50 "a.y"\n#include "spare.h"\n#include "a/twin.h"\n#include "b/twin.h"\n'
                            "Twin twin;\nint line = __LINE__;\n"})
    shutil.copytree(project.root / "a", project.root / "b")
    assert verdicts(project.database(), "a.cpp")["a.cpp:2"] == (True, "")


def test_an_inline_definition_stays_if_a_unit_that_is_not_at_risk_needs_it(project):
    project.write({"gone.h": "hide(inline int one() { return 1; } static int unused() { return one(); })\n",
                   "a.cpp": '#include "gone.h"\n', "main.cpp": "int one();\n" + main_printing("one()", includes=[])})
    assert output_of(project.database(flags=HIDE)) == "1"
    verified, reason = verdicts(project, "a.cpp")["a.cpp:1"]
    assert verified is False and "`one()` is no longer defined, and main.cpp needs it" in reason


SHAPE = "struct Shape { virtual int sides(); };"


@pytest.mark.parametrize("definition, other, passes", [
    (SHAPE + "inline int Shape::sides() { return 3; }", "", True),
    (SHAPE + "inline int Shape::sides() { return 3; }", SHAPE + "Shape shape;", False),
    ("template <int n> struct Shape { virtual int sides() { return n; } }; template struct Shape<3>;", "", False)])
def test_a_vtable_may_go_unless_it_is_needed_or_was_asked_for(project, definition, other, passes):
    project.write({"gone.h": hide(definition), "a.cpp": '#include "gone.h"\n', "main.cpp": other + "int main() {}\n"})
    verified, reason = verdicts(project.database(flags=HIDE), "a.cpp")["a.cpp:1"]
    assert verified is passes and (passes or "no longer defined" in reason)


EQUALITY = {"span.h": "#pragma once\nstruct Span {};\n",
            "equal.h": '#pragma once\n#include "span.h"\nhide(inline bool operator==(Span, Span) { return true; })\n'}
COMPARES = '#include "span.h"\n#include "equal.h"\ninline bool same(Span a, Span b) { return a == b; }\n'


@pytest.mark.parametrize("name", ["range.h", "range.cpp"])
def test_a_header_or_a_unity_source_still_compiles_alone(project, name):
    project.write({**EQUALITY, name: COMPARES, "all.cpp": f'#include "equal.h"\n#include "{name}"\n'})
    verified, reason = verdicts(project.database(["all.cpp"], HIDE), name)[f"{name}:2"]
    assert verified is False and f"{name} does not compile alone" in reason


def test_a_forced_include_does_not_hide_what_a_header_lacks(project):
    project.write({**EQUALITY, "range.h": COMPARES, "a.cpp": '#include "range.h"\n'})
    verified, reason = verdicts(project.database(flags=["-include", "equal.h", *HIDE]), "range.h")["range.h:2"]
    assert verified is False and "range.h does not compile alone" in reason


def test_a_header_that_never_compiled_alone_need_not_start(project):
    project.write({**SPARE, "leans.h": '#include "spare.h"\nEarlier lean();\n',
                   "a.cpp": 'struct Earlier {};\n#include "leans.h"\nauto* keep = lean;\n'}).database()
    assert verdicts(project) == {"leans.h:1": (True, "")}


@pytest.mark.parametrize("compiler", COMPILERS)
def test_a_built_cmake_tree_with_unity_and_precompiled_headers_is_verified(project, compiler):
    call = TRAPS["specialisation"].call.replace("@", "0")
    project.write({**headers(TRAPS["specialisation"], 0, hidden=True), **SPARE, "b.cpp": "int b;\n",
                   "common.h": '#pragma once\n#include "spare.h"\n#include "extra0.h"\nstruct Common {};\n',
                   "main.cpp": main_printing(call, includes=["base0.h"]),
                   "CMakeLists.txt": "cmake_minimum_required(VERSION 3.22)\nproject(p CXX)\n"
                                     f'add_compile_options("{HIDE[0]}")\n'
                                     "add_executable(program main.cpp b.cpp)\n"
                                     "target_precompile_headers(program PRIVATE common.h)\n"})
    build = project.root.parent / "build"
    subprocess.run([require("cmake"), "-S", project.root, "-B", build, "-G", "Ninja", "-DCMAKE_UNITY_BUILD=ON",
                    "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", f"-DCMAKE_CXX_COMPILER={require(compiler)}"],
                   check=True, capture_output=True)
    subprocess.run(["cmake", "--build", build], check=True, capture_output=True)
    project.apply_patch("common.h", "--verify", "-p", build, "--root", project.root)
    assert "spare.h" not in (project.root / "common.h").read_text()
    subprocess.run(["cmake", "--build", build], check=True, capture_output=True)
    assert subprocess.run([build / "program"], capture_output=True, text=True).stdout == "2"
