"""The scanner against real compilers."""

import json
import os
import re
import subprocess

import pytest
from conftest import require, shared_data, unix_only
from directive_programs import OldGccProgram, Program
from host import UNDER_WINE, is_absolute

COMPILERS = {"gcc": ("gcc", "g++"), **({} if UNDER_WINE else {"clang": ("clang-19", "clang++-19")})}
SEEDS = range(int(os.environ.get("INCLUDELENS_SEEDS", "12")))


def inside(paths):
    return sorted({path for path in paths if not is_absolute(path)})


def preprocess(project, compiler, *arguments):
    return subprocess.run([compiler, "-w", "-E", *arguments], cwd=project.root, capture_output=True, text=True)


@unix_only
@pytest.mark.parametrize("family", COMPILERS)
def test_the_recorded_compiler_cases(project, family):
    cc, cxx = COMPILERS[family]
    require(cxx)
    cases = [case for case in json.loads(shared_data("compiler-cases.json").read_text()) if family in case["expect"]]
    found = {}
    for case in cases:
        root = project.root / case["name"]

        def filled(text):
            return text.replace("@ROOT@", str(root)).replace("@CXX@", cxx).replace("@CC@", cc)

        files = {**case["files"], "compile_commands.json": json.dumps([case["entry"]])}
        project.write({f"{case['name']}/{name}": filled(text) for name, text in files.items()})
        for name, target in case.get("symlinks", {}).items():
            (root / name).symlink_to(target)
        [unit] = project.json("deps", cwd=root)["units"]
        found[case["name"]] = inside(unit["files"])
    assert found == {case["name"]: sorted(case["expect"][family]) for case in cases}


@pytest.mark.parametrize("family", COMPILERS)
@pytest.mark.parametrize("seed", SEEDS)
def test_random_directive_programs_read_what_the_compiler_reads(project, family, seed):
    program = (OldGccProgram if UNDER_WINE else Program)(seed)
    compiler = require(COMPILERS[family][program.cxx])
    units = [(source, program.flags()) for source in program.sources]
    project.write(program.files).database(units, compiler=compiler)
    scanned = {unit["file"]: unit for unit in project.json("deps")["units"]}
    for source, flags in units:
        real = preprocess(project, compiler, *flags, source)
        assert real.returncode == 0, real.stderr[:600]
        entered = re.findall(r'^# \d+ "([^<].*)" 1', real.stdout, re.MULTILINE)
        assert inside(scanned[source]["files"]) == inside(map(os.path.normpath, [source, *entered]))
        assert scanned[source]["exact"]


@pytest.mark.parametrize("family", COMPILERS)
def test_code_bytes_equal_the_compilers_output_where_no_macro_is_used(project, family):
    compiler = require(COMPILERS[family][1])
    project.write({
        "main.cpp": '#include "all.h"\n',
        "all.h": '#define WIDE\n#include "a.h"\n#include "list.def"\n#include "a.h"\n#include "list.def"\n',
        "a.h": '// a\n#ifndef A\n#define A \\\n 1\nint /* b */ a = 4 / 2;\n#ifdef WIDE\nlong w = 1\'000;\n#else\n'
               'short n;\n#endif\nauto s = "a // b", r = R"(\n#if /* raw\n)";\nint spl\\\niced;\n#endif\n',
        "list.def": "int größe % 2; // twice\r\n",
    }).database(compiler=compiler, flags=["-std=c++17", "-nostdinc"])
    # GCC spells the name with escapes in its output.
    output = preprocess(project, compiler, "-std=c++17", "-P", "main.cpp").stdout
    output = output.replace("\\U000000f6\\U000000df", "öß")
    [include] = project.json("cost", "main.cpp")["includes"]
    assert include["pulls"]["codeBytes"] == len("".join(output.split()).encode())


def test_code_bytes_of_the_standard_library_agree_with_gccs_own_count(project):
    """GCC takes the branches in one pass, and drops the comments in another; neither expands a macro in code."""
    project.write({"main.cpp": '#include "all.h"\n',
                   "all.h": "#include <vector>\n#include <mutex>\n#include <cstdio>\n"})
    project.database(compiler=require("g++"))
    active = preprocess(project, "g++", "-fdirectives-only", "main.cpp").stdout
    project.write({"active.ii": active.replace("\\\n", "")})
    bare = preprocess(project, "g++", "-fpreprocessed", "-dD", "-P", "-x", "c++", "active.ii").stdout
    code = "".join("".join(line.split()) for line in bare.splitlines() if not line.lstrip().startswith("#"))
    [include] = project.json("cost", "main.cpp")["includes"]
    assert include["pulls"]["codeBytes"] == len(code.encode()) > 100_000


DIALECT_CASES = {
    "trigraphs": ("main.c", ["-std=c11"], '??=include "a.h"\n// ??/\n#include "b.h"\n'),
    "no trigraphs": ("main.c", ["-std=gnu11"], '// ??/\n#include "b.h"\n'),
    "no raw strings": ("main.c", ["-std=c11"], '#define R\nchar *s = R"(";\n#include "a.h"\nchar *t = ")";\n'),
    "no digit separators": ("main.c", ["-std=c11"], "#if 0\n1'2' /*\n#endif\n#include \"a.h\"\n*/\n#endif\n"),
    "no line comments": ("main.c", ["-ansi"], 'int a = 4 //*\n#include "a.h"\n*/ 2;\n'),
    "assembly": ("main.S", [], '# a comment\n# 5 of them\n#ifdef __ASSEMBLER__\n#include "a.h"\n#endif\n'),
    "pragma operator": ("main.c", [], '#define X\n_Pragma("push_macro(\\"X\\")")\n#undef X\n'
                                      '_Pragma("pop_macro(\\"X\\")")\n#ifdef X\n#include "a.h"\n#endif\n'),
    "counter steps": ("main.c", [], 'int i = __COUNTER__;\n#if __COUNTER__ + 1 == __COUNTER__\n'
                                    '#include "a.h"\n#endif\n'),
    "copies of a once header": ("main.c", [], '#include "once.h"\n#define AGAIN\n#include "copy.h"\n'),
    "hard link to a once header": ("main.c", [], '#include "once.h"\n#define AGAIN\n#include "linked.h"\n'),
    "spaces in a computed name": ("main.c", ["-I."], "#define H(a, b) <a b.h>\n#define I(x) <x.h>\n#define N a\n"
                                                     "#include I(N)\n#if __has_include(H(x, y))\n"
                                                     "#include \"b.h\"\n#endif\n"),
    "long character": ("main.c", ["-funsigned-char"], "#if 'ab' > -1\n#include \"a.h\"\n#endif\n"),
    "unusual query": ("main.c", [], '#if __has_attribute(alloc_align)\n#if __has_builtin(__builtin_bswap16)\n'
                                    '#include "a.h"\n#endif\n#endif\n'),
}


@pytest.mark.parametrize("family", COMPILERS)
def test_corners_of_each_dialect_verify(project, family):
    once = '#pragma once\n#ifdef AGAIN\n#include "b.h"\n#endif\n'
    project.write({"a.h": "", "b.h": "", "x y.h": "", "once.h": once, "copy.h": once})
    for name in ("once.h", "copy.h"):
        os.utime(project.root / name, (1e9, 1e9))
    os.link(project.root / "once.h", project.root / "linked.h")
    units = []
    for name, (source, flags, text) in DIALECT_CASES.items():
        if UNDER_WINE and "__has_builtin" in text:  # The GCC there is too old.
            continue
        project.write({f"{name} {source}": text})
        units.append((f"{name} {source}", flags))
    project.database(units, compiler=require(COMPILERS[family][0]))
    result = project.json("verify", status=None)
    assert (result["differences"], result["skipped"], result["equal"]) == ([], [], len(units))
    assert project.json("status")["problems"] == []
