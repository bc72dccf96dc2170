"""Microsoft's cl. It cannot run here, so a script imitates its interface, and its documentation gives the answers."""

import os

import pytest
from conftest import require
from traps import padding

# Clang prints the macros under -dM, and cl's kind of line markers under -fuse-line-directives. cl writes names
# unescaped, in the code page unless it has /utf-8, and refuses that flag beside another about character sets.
IMITATION = r"""#!/bin/bash
set -o pipefail
arguments=() page=CP1252
for argument; do
  case $argument in
    /PD) arguments+=(/clang:-dM) ;;
    /E) arguments+=(/E /clang:-fuse-line-directives -DDIFFERS) ;;
    /utf-8) page=UTF-8 && [[ $* != *-charset:* ]] || exit 2 ;;
    /Zc:preprocessor | /*-charset:*) ;;
    *) arguments+=("$argument") ;;
  esac
done
clang-cl-19 -nobuiltininc -U__clang__ "${arguments[@]}" | LC_ALL=C sed 's/\\303\\251/é/g' | iconv -f UTF-8 -t $page
"""


@pytest.fixture
def ask(project, tmp_path):
    require("clang-cl-19")
    tools = tmp_path / "VC/Tools/MSVC/14.40.1"
    compiler = tools / "bin/Hostx64/x64/cl"
    kits = tmp_path / "Kits"
    for path in (compiler, tools / "include/vector", *(kits / f"Include/{version}/um/Windows.h"
                                                       for version in ("10.0.9.0", "10.0.22621.0"))):
        path.parent.mkdir(parents=True)
        path.write_text(IMITATION if path == compiler else "")
    compiler.chmod(0o755)
    environment = {**os.environ, "XDG_CACHE_HOME": str(tmp_path / "cache"), "WindowsSdkDir": str(kits)}

    def ask(*arguments, flags=(), include=(), **options):
        project.database(flags=flags, compiler=str(compiler))
        prompt = {"INCLUDE": ";".join(str(tmp_path / folder) for folder in include)} if include else {}
        return project.json(*arguments, "--query-driver", compiler, env={**environment, **prompt}, **options)

    return ask


def test_a_unit_is_unconfirmed_until_verify_agrees(project, ask):
    project.write({"a.cpp": "#include <vector>\n", "b.cpp": '#ifdef DIFFERS\n#include "b.h"\n#endif\n', "b.h": ""})

    def exactness(**options):
        return [unit["exact"] for unit in ask("deps", **options)["units"]]

    assert exactness() == [False, False]
    assert "unconfirmed" in ask("status")["problems"][0]["message"]
    assert [unit["missing"] for unit in ask("verify", status=1)["differences"]] == [["b.h"]]
    assert exactness() == [True, False]
    assert exactness(flags=["/DOTHER"]) == [False, False]
    project.write({"a.cpp": '#include "b.cpp"\n'})
    ask("verify", status=1)
    assert exactness() == [False, False]


PROMPT = ["VC/Tools/MSVC/14.40.1/include", "Kits/Include/10.0.22621.0/um", "NETFXSDK/um"]


@pytest.mark.parametrize("verified_with, used_with, exact", [
    (PROMPT, [], True),
    ([], PROMPT, True),
    ([PROMPT[0], "Kits/Include/10.0.9.0/um"], [], False),
])
def test_a_confirmation_holds_wherever_the_same_installation_is_found(project, ask, verified_with, used_with, exact):
    project.write({"a.cpp": "#include <vector>\n#include <Windows.h>\n"})
    ask("verify", include=verified_with)
    assert ask("deps", include=verified_with)["units"][0]["exact"]
    assert ask("deps", include=used_with)["units"][0]["exact"] == exact


@pytest.mark.parametrize("flags", [[], ["/utf-8"], ["/source-charset:.1252", "/execution-charset:.1252"]])
def test_a_path_with_an_accent_verifies(project, ask, flags):
    project.write({"José/a.cpp": '#include "a.h"\n', "José/a.h": ""})
    assert ask("verify", flags=flags)["equal"] == 1


def test_documented_flags_verify_and_the_analyser_never_runs(project, ask):
    project.write({"a.cpp": '#ifdef _PREFAST_\n#include "notes.h"\n#endif\n', "notes.h": ""})
    flags = """/analyze:external- /analyze:WX- /analyze:plugin own.dll /analyze:log a.xml -analyze:stacksize 9 /F 9
        /F4096 /volatileMetadata- /dynamicdeopt /forceInterlockedFunctions /fsanitize-coverage=edge /interface
        /fno-sanitize-address-vcasan-lib /ifcOutput a.ifc /reference m=m.ifc /experimental:log a""".split()
    for switches, files in (([], []), (["/analyze"], ["notes.h"]), (["/analyze", "/analyze-"], [])):
        assert ask("verify", flags=flags + switches)["equal"] == 1
        [unit] = ask("deps", flags=flags + switches)["units"]
        assert unit["exact"] and unit["files"][1:] == files


def test_the_folders_of_the_installation_are_searched_in_any_case(project, ask):
    project.write({"a.cpp": "#include <VECTOR>\n#include <windows.h>\n"})
    files = ask("deps")["units"][0]["files"]
    assert files[1].endswith("14.40.1/include/vector") and files[2].endswith("10.0.22621.0/um/Windows.h")
    assert ask("deps", flags=["/X"])["units"][0]["files"] == ["a.cpp"]


def test_external_folders_need_a_warning_level_and_forced_includes_start_at_the_source(project, ask):
    project.write({"src/a.cpp": "#include <x.h>\n", "ext/x.h": "", "forced.h": "", "src/forced.h": ""})
    flags = ["/external:Iext", "/FIforced.h"]
    assert ask("deps", flags=flags)["units"][0]["files"][1:] == ["src/forced.h"]
    assert ask("deps", flags=[*flags, "/external:W0"])["units"][0]["files"][1:] == ["src/forced.h", "ext/x.h"]


MACROS = """\
#define FOURTH(a, b, c, d, ...) d
#define COUNT(...) SAME(FOURTH(__VA_ARGS__, 3, 2, 1, 0))
#define PACKED_COUNT(...) FOURTH(__VA_ARGS__, 3, 2, 1, 0)
#define LATE_COUNT(first, ...) SAME(COUNT(first, __VA_ARGS__))
#define SAME(...) __VA_ARGS__
#define CAT(a, b) a##b
#define SUM(a, b) (a + b + 0)
#define PICKED() CAT(S, UM) SAME((1, 2))
"""


@pytest.mark.parametrize("condition, traditional, conforming", [
    ("_MSVC_TRADITIONAL", True, False),
    ("PACKED_COUNT(x, y, z) == 1", True, False),
    ("COUNT(x, y, z) == 3", True, True),
    ("LATE_COUNT(x,) == 1", True, False),
    ("PICKED() == 3", True, False),
    ("CAT(1, +) 1 == 2", True, False),
    ("SUM(1) == 1", True, False),
])
def test_the_traditional_preprocessor(project, ask, condition, traditional, conforming):
    project.write({"a.cpp": f'{MACROS}#if {condition}\n#include "yes.h"\n#endif\n', "yes.h": ""})
    found = ["yes.h" in ask("deps", flags=flags)["units"][0]["files"] for flags in ([], ["/Zc:preprocessor"])]
    assert found == [traditional, conforming]


def test_advice_is_not_called_verified(project, ask):
    project.write({"a.cpp": '#include "spare.h"\n', "spare.h": padding("spare")})
    ask("verify")
    [advice] = ask("advise", "--verify", status=None)["advice"]
    assert advice["verified"] is None and "clang-cl" in advice["reason"]


def test_without_cl_its_search_is_followed_and_case_is_checked(project):
    project.write({"src/a.cpp": '#include "..\\Inc\\api.h"\n#include <STDIO.h>\n', "inc/API.h": '#include "local.h"\n',
                   "src/local.h": ""}).database(compiler="cl.exe", flags=["/EHsc", "/std:c++latest"])
    [unit] = project.json("deps")["units"]
    assert not unit["exact"] and {"inc/API.h", "src/local.h"} <= set(unit["files"])
    assert any(path.endswith("/usr/include/stdio.h") for path in unit["files"])
    [finding] = project.json("check", status=1)["findings"]
    assert (finding["rule"], finding["file"], finding["line"]) == ("include-case", "src/a.cpp", 1)
    assert "write '../inc/API.h'" in finding["message"]


def test_a_link_in_another_case_is_no_finding(project):
    project.write({"a.cpp": '#include "Api.h"\n', "api.h": ""}).database()
    (project.root / "Api.h").symlink_to("api.h")
    assert project.json("check")["findings"] == []
