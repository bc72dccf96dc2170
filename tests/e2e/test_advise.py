"""`advise`: its edits are applied to real files here, and compiled by real compilers."""

import json
import subprocess

import pytest
from conftest import require
from traps import padding

ONCE = "#pragma once\n"
BULK = "".join(f"int bulk{number}(int, int, int);\n" for number in range(40))
BIG = ONCE + "namespace app {\nstruct Big { int weight() const; };\n}\n" + BULK
HOLDER = ONCE + '#include "big.h"\nint hold();\n'
USES_HOLDER = '#include "holder.h"\nint (*held)() = hold;\n'
BASE = {"big.h": BIG, "holder.h": HOLDER, "a.cpp": USES_HOLDER, "b.cpp": USES_HOLDER}


def tree(project):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in project.root.rglob("*") if path.is_file()}


def apply_edits(project, edits):
    for edit in sorted(edits, key=lambda edit: -edit["line"]):
        path = project.root / edit["file"]
        lines = path.read_bytes().splitlines(keepends=True)
        lines[edit["line"] - 1:edit["line"] - 1 + edit["remove"]] = [edit["insert"].encode()]
        path.write_bytes(b"".join(lines))


def assert_compiles(project):
    for entry in json.loads((project.root / "compile_commands.json").read_text()):
        subprocess.run([*entry["arguments"], "-fsyntax-only"], cwd=entry["directory"], check=True)


def code_bytes(project):
    return project.json("advise")["build"]["codeBytes"]


def changes(advice):
    """Each removed line as "-file:line" and each added one as "file: text"."""
    return sorted([f"-{edit['file']}:{edit['line']}" for edit in advice["edits"] if edit["remove"]]
                  + [f"{edit['file']}: {line}" for edit in advice["edits"] for line in edit["insert"].splitlines()])


PROPOSALS = {
    "unused": ({}, "remove", ["-holder.h:2"]),
    "moved to its user": ({"b.cpp": USES_HOLDER + "app::Big big;\n"}, "move",
                          ["-holder.h:2", 'b.cpp: #include "big.h"']),
    "moved for a macro in a condition": (
        {"big.h": BIG + "#define FEATURE 1\n", "b.cpp": USES_HOLDER + "#ifdef FEATURE\nint on;\n#endif\n"}, "move",
        ["-holder.h:2", 'b.cpp: #include "big.h"']),
    "forward declared": (
        {"holder.h": HOLDER + "const app::Big& find(app::Big* near);\n",
         "b.cpp": USES_HOLDER + "int weight = find(nullptr).weight();\n"}, "forwardDeclare",
        ["-holder.h:2", 'b.cpp: #include "big.h"', "holder.h: namespace app { struct Big; }"]),
    "narrowed": ({"small.h": ONCE + "struct Small {};\n", "big.h": BIG + '#include "small.h"\nSmall small();\n',
                  "holder.h": HOLDER + "Small tiny();\n"}, "narrow", ["-holder.h:2", 'holder.h: #include "small.h"']),
    "two lines that only save together": (
        {"twin.h": HOLDER.replace("hold", "twin"),
         **{name: '#include "twin.h"\n' + USES_HOLDER + "int t = twin();\n" for name in ("a.cpp", "b.cpp")}},
        "remove", ["-holder.h:2", "-twin.h:2"]),
    "a header that one unit reads first leans on nothing": (
        {"first.h": ONCE + "#define NAMES app::Big\n", "a.cpp": '#include "first.h"\nint a = 1;\n' + USES_HOLDER,
         "b.cpp": USES_HOLDER + '#include "first.h"\n'}, "remove", ["-holder.h:2"]),
    "a header that leant on an earlier include": (
        {"leans.h": ONCE + "app::Big lean();\n", "b.cpp": USES_HOLDER + '#include "leans.h"\nauto* l = lean;\n'},
        "move", ["-holder.h:2", 'leans.h: #include "big.h"']),
}


@pytest.mark.parametrize("name", PROPOSALS)
def test_advice_compiles_and_saves_what_it_says(project, name):
    files, kind, expected = PROPOSALS[name]
    before = project.write({**BASE, **files}).database().json("advise")
    [advice] = before["advice"]
    assert (advice["kind"], changes(advice), advice["verified"]) == (kind, expected, None)
    apply_edits(project, advice["edits"])
    assert_compiles(project)
    assert 0 < advice["saves"]["codeBytes"] == before["build"]["codeBytes"] - code_bytes(project)


def test_a_standard_header_is_repaired_by_its_public_name(project):
    project.write({**BASE, "holder.h": ONCE + "#include <sstream>\n#include <iosfwd>\nint hold();\n",
                   "b.cpp": USES_HOLDER + "std::ostringstream out;\n"}).database()
    assert "b.cpp: #include <sstream>" in changes(project.json("advise")["advice"][0])


def test_a_repair_joins_the_includes_of_its_kind(project):
    project.write({**BASE, "holder.h": ONCE + "#include <sstream>\nint hold();\n",
                   "b.cpp": "#include <cstdio>\n\n" + USES_HOLDER + "std::ostringstream out;\nstd::FILE* in;\n"})
    project.database().apply_patch()
    assert (project.root / "b.cpp").read_text().startswith('#include <cstdio>\n#include <sstream>\n\n#include "holder')


# Pasting hides the name from everything but a compiler.
HIDDEN_USE = USES_HOLDER + "int hidden = HIDDEN(1, 2, 3);\n"
HIDING = ["-DHIDDEN=bulk1"]  # Only a compiler sees through a macro of the command line.


@pytest.mark.parametrize("compiler", ["g++", "clang++-19"])
def test_verify_repairs_from_errors_and_writes_nothing(project, compiler):
    require("clang++-19")  # It is the second compiler for GCC.
    project.write({**BASE, "b.cpp": HIDDEN_USE, "unbuilt.cpp": USES_HOLDER})
    project.database(["a.cpp", "b.cpp"], ["-MD", *HIDING], require(compiler))
    assert changes(project.json("advise")["advice"][0]) == ["-holder.h:2"]
    untouched = tree(project)
    result = project.json("advise", "--verify")
    assert tree(project) == untouched
    [advice] = result["advice"]
    assert advice["verified"]
    assert changes(advice) == ["-holder.h:2", 'b.cpp: #include "big.h" /* IWYU pragma: keep */']
    assert advice["unbuiltAtRisk"] == []
    checks = result["verification"]
    assert [one["units"] for one in checks.pop("alsoTried")] == [1, 2]
    assert checks == {"unitsAtRisk": 2, "unitsPassed": 2, "compilerRuns": 10, "failedBefore": [], "skipped": [],
                      "missingFiles": [], "leftUnchecked": []}


def test_verify_drops_only_what_cannot_be_repaired(project):
    project.write({**BASE, "holder.h": HOLDER + HIDDEN_USE.removeprefix(USES_HOLDER).replace("int", "static int"),
                   "spare.h": ONCE + padding("h"), "a.cpp": '#include "spare.h"\n' + USES_HOLDER})
    project.database(flags=HIDING)
    good, bad = project.json("advise", "--verify")["advice"]
    assert (good["verified"], changes(good)) == (True, ["-a.cpp:1"])
    assert (bad["verified"], changes(bad)) == (False, ["-holder.h:2"])
    assert "bulk1" in bad["reason"]
    project.apply_patch("--verify")
    assert_compiles(project)
    assert "spare.h" not in (project.root / "a.cpp").read_text()


@pytest.mark.parametrize("comment", ["// {}\n", "/* {} */\n"])
def test_a_repair_that_no_name_explains_is_marked_to_stay(project, comment):
    project.write({**BASE, "b.cpp": HIDDEN_USE + comment.format("The end.")}).database(flags=HIDING)
    project.apply_patch("--verify")
    assert '#include "big.h" ' + comment.format("IWYU pragma: keep") in (project.root / "b.cpp").read_text()
    assert project.json("advise")["advice"] == []


@pytest.mark.parametrize("compiler", ["g++", "clang++-19"])
@pytest.mark.parametrize("qualifier, order", [("", ["b.h", "big.h"]), ("app::", ["big.h", "b.h"])])
def test_a_repair_for_a_template_precedes_it_only_if_it_has_to(project, compiler, qualifier, order):
    # Only an unqualified call finds a function that is declared after the template.
    project.write({"key.h": ONCE + "namespace app {\nstruct Key {};\n}\n",
                   "big.h": BIG + '#include "key.h"\nnamespace app {\nint weigh(Key);\n}\n', "holder.h": HOLDER,
                   "b.h": ONCE + '#include "holder.h"\n#include "key.h"\n#include <hide.h>\n'
                   f"template <class T> int call(T key) {{ return hold() + {qualifier}HIDDEN(key); }}\n",
                   "system/hide.h": "#define HIDDEN weigh\n",
                   "a.cpp": USES_HOLDER, "b.cpp": '#include "b.h"\n\nint weight = call<app::Key>({});\n'})
    project.database(["a.cpp", "b.cpp"], ["-isystem", "system"], require(compiler)).apply_patch("holder.h", "--verify")
    assert "big.h" not in (project.root / "holder.h").read_text()
    assert [line.split('"')[1] for line in (project.root / "b.cpp").read_text().splitlines() if '"' in line] == order


@pytest.mark.parametrize("use", ["Maker::Ptr made;", "void drop(Maker& maker) { maker.make(); }"])
def test_an_unbuilt_source_keeps_the_class_that_a_unique_ptr_destroys(project, use):
    project.write({**BASE, "big.h": BIG + BULK * 200,
                   "maker.h": ONCE + "#include <memory>\nnamespace app { struct Big; }\n"
                   "struct Maker { using Ptr = std::unique_ptr<app::Big>; Ptr make(); };\n",
                   "unbuilt.cpp": f'#include "maker.h"\n{USES_HOLDER}{use}\n'}).database(["a.cpp", "b.cpp"])
    [kept] = project.json("advise", "holder.h")["kept"]
    assert kept["reason"].startswith("unbuilt.cpp may need big.h for the unchecked code around")


def test_a_line_that_must_stay_does_not_sink_the_rest_of_its_piece(project):
    rare = HOLDER.replace("int hold();", "using Rare = app::HIDDEN;")
    both = '#include "rare.h"\n' + USES_HOLDER + "Rare* rare;\n"
    # Each line saves little while the other one stays.
    project.write({**BASE, "rare.h": rare, **{f"{name}.cpp": both for name in "bcdef"}})
    project.database(flags=["-DHIDDEN=Big"])
    [planned] = project.json("advise")["advice"]
    assert changes(planned) == ["-holder.h:2", "-rare.h:2"]
    good, *_ = project.json("advise", "--verify")["advice"]
    assert (good["verified"], changes(good)) == (True, ["-holder.h:2"])


def test_a_class_that_another_include_declares_is_not_called_unused(project):
    holder = ONCE + '#include "big.h"\n#include "scale.h"\nint hold();\nvoid put(app::Big&, Scale);\n'
    project.write({**BASE, "holder.h": holder, "scale.h": ONCE + "namespace app { struct Big; }\nstruct Scale {};\n"})
    [advice] = project.database().json("advise")["advice"]
    assert advice["evidence"][0]["text"] == 'remove "big.h": the file needs only `app::Big` from it'


def test_verify_bisects_when_the_error_names_nothing(project):
    project.write({**BASE, "big.h": BIG + "PACK\n", "spare.h": ONCE + "int spare();\n",
                   "b.cpp": '#include "spare.h"\n' + USES_HOLDER
                   + "struct P { char c; int i; };\nint packed[5 / int(sizeof(P)) * 2 - 1];\n"})
    project.database(flags=['-DPACK=_Pragma("pack(1)")'])
    project.apply_patch("--verify")
    assert_compiles(project)
    assert "big.h" not in (project.root / "holder.h").read_text()


def test_no_surviving_file_takes_other_branches(project):
    """A library header reads a macro of the configuration, so the edit would compile and change the program."""
    project.write({"wide.h": ONCE + "#define WIDE 1\n" + BULK,
                   "system/lib.h": ONCE + "#if IS_WIDE\ntypedef long word;\n#else\ntypedef int word;\n#endif\n",
                   "a.cpp": '#include "wide.h"\n#include <lib.h>\nword size;\n'})
    project.database(flags=["-isystem", "system", "-DIS_WIDE=WIDE"])
    assert project.json("advise")["advice"] == []
    [advice] = project.json("advise", "--verify")["advice"]
    assert advice["verified"] is False and "which #if branch system/lib.h takes" in advice["reason"]


def test_a_unit_that_failed_before_leaves_its_advice_unverified(project):
    project.write({**BASE, "b.cpp": USES_HOLDER + "broken\n", "c.cpp": '#include "big.h"\nint c;\n'}).database()
    result = project.json("advise", "--verify")
    assert [(changes(advice), advice["verified"]) for advice in result["advice"]] == [
        (["-c.cpp:1"], True), (["-holder.h:2"], None)]
    assert "b.cpp fails without the edits too" in result["advice"][1]["reason"]
    assert [unit["file"] for unit in result["verification"]["failedBefore"]] == ["b.cpp"]


MISSING = {
    "a source": ({}, ["made.cpp"], "made.cpp"),
    "an include": ({"d.cpp": '#include "made.h"\n'}, ["d.cpp"], "made.h"),
    "a forced include": ({"d.cpp": ""}, [("d.cpp", ["-include", "made.h"])], "made.h"),
}


@pytest.mark.parametrize("files, units, name", MISSING.values(), ids=MISSING)
def test_a_file_that_is_yet_to_be_generated_may_read_any_header(project, files, units, name):
    project.write({**BASE, **files, "twin.h": HOLDER.replace("hold", "twin"),
                   "b.cpp": '#include "twin.h"\nint t = twin();\n', "spare.h": BULK,
                   "c.cpp": '#include "spare.h"\nint c;\n'})
    result = project.database(["a.cpp", "b.cpp", "c.cpp", *units]).json("advise", "--verify")
    assert {change: advice["verified"] for advice in result["advice"] for change in changes(advice)} == {
        "-c.cpp:1": True, "-holder.h:2": None, "-twin.h:2": None}
    assert result["verification"]["missingFiles"] == [name]
    for flags in [], ["--diff"]:
        done = project.run("advise", "--verify", *flags)
        assert (done.stdout + done.stderr).count(f"build first; these files are generated or missing: `{name}`") == 1


def test_what_cannot_be_compiled_is_not_called_verified(project):
    project.write(BASE).database(["a.cpp", ("b.cpp", ["-fplugin=./plugin.so"])])
    result = project.json("advise", "--verify")
    assert [(advice["verified"], "-fplugin" in advice["reason"]) for advice in result["advice"]] == [(None, True)]
    assert result["edits"] == []


def test_absolute_includes_lead_into_the_mirror_or_leave_the_advice_unverified(project):
    holder = project.root / "holder.h"
    project.write({**BASE, "b.cpp": HIDDEN_USE.replace("holder.h", str(holder))}).database(flags=HIDING)
    [advice] = project.json("advise", "--verify")["advice"]
    assert advice["verified"] is True and any(edit["file"] == "b.cpp" for edit in advice["edits"])
    project.write({"../outside.h": f'#include "{holder}"\nextern int outside;\n',
                   "b.cpp": HIDDEN_USE.replace("holder.h", "../outside.h") + "int seen = outside;\n"})
    [advice] = project.json("advise", "--verify")["advice"]
    assert advice["verified"] is None and "mirror" in advice["reason"]


def test_the_mirror_follows_links_and_parent_folders(project):
    project.write({"lib/big.h": BIG, "lib/holder.h": HOLDER,
                   "src/a.cpp": USES_HOLDER.replace("holder", "../lib/holder"),
                   "src/b.cpp": HIDDEN_USE, "src/c.cpp": USES_HOLDER})
    (project.root / "include").symlink_to(project.root / "lib")
    project.database(flags=["-Iinclude", *HIDING])
    project.apply_patch("--verify")
    assert "big.h" not in (project.root / "lib/holder.h").read_text()
    assert_compiles(project)


SAVED_AS = {
    "CRLF": lambda text: text.replace(b"\n", b"\r\n"),
    "CR": lambda text: text.replace(b"\n", b"\r"),
    "no final newline": lambda text: text.rstrip(b"\n"),
    "byte-order mark": lambda text: b"\xef\xbb\xbf" + text,
    "Latin-1": lambda text: text.replace(b"int", b"/* \xe9 */ int"),
}


@pytest.mark.parametrize("style", SAVED_AS)
def test_git_takes_the_patch(project, style):
    odd = 'odd dir/é "q" #%.cpp'
    before = {**BASE, "b.cpp": USES_HOLDER + "app::Big big;\n", odd: '#include "big.h"\nint odd;\n',
              "with space.cpp": 'int last;\n#include "big.h"\n'}
    after = {"holder.h": HOLDER.replace('#include "big.h"\n', ""), odd: "int odd;\n",
             "b.cpp": '#include "big.h"\n' + before["b.cpp"]}
    project.write({name: SAVED_AS[style](text.encode()) for name, text in before.items()}).database(flags=["-I."])
    subprocess.run([require("git"), "init", "-q", project.root.parent], check=True)
    project.apply_patch("--verify")
    for name, text in after.items():
        assert (project.root / name).read_bytes() == SAVED_AS[style](text.encode())
    assert b"big.h" not in (project.root / "with space.cpp").read_bytes()


def test_a_daemon_gives_the_same_patch(project):
    project.write({**BASE, "holder.h": SAVED_AS["Latin-1"](HOLDER.encode())}).database().daemon()
    project.apply_patch("--socket", project.socket_path())
    assert b"big.h" not in (project.root / "holder.h").read_bytes()


def test_a_library_that_guards_its_own_definitions_does_not_block_advice(project):
    default = "#ifndef LIMIT\n#define LIMIT 9\n#endif\n"
    project.write({"system/first.h": ONCE + default + BULK,
                   "system/second.h": ONCE + default + "typedef int word;\n",
                   "a.cpp": "#include <first.h>\n#include <second.h>\nword size;\n"})
    [advice] = project.database(flags=["-isystem", "system"]).json("advise", "--verify")["advice"]
    assert (advice["verified"], changes(advice)) == (True, ["-a.cpp:1"])


def test_c_is_not_verified_by_an_implicit_declaration(project):
    project.write({"big.h": ONCE + BULK, "holder.h": HOLDER, "a.c": USES_HOLDER,
                   "b.c": HIDDEN_USE.replace("int hidden =", "int hidden(void) { return") + "}\n"})
    [advice] = project.database(flags=HIDING, compiler="gcc").json("advise", "--verify")["advice"]
    assert advice["verified"]
    assert changes(advice) == ["-holder.h:2", 'b.c: #include "big.h" /* IWYU pragma: keep */']


def test_unbuilt_files_are_repaired_and_counted(project):
    unbuilt = {"example/main.cpp": '#include <lib/api.h>\n#include "own.h"\nstd::vector<int> all;\n',
               "example/own.h": "#include <lib/api.h>\napp::Big big;\n", "example/idle.cpp": "#include <lib/api.h>\n"}
    project.write({**unbuilt, "include/lib/big.h": BIG, "a.cpp": "#include <lib/api.h>\nint a = hold();\n",
                   "include/lib/api.h": HOLDER + "#include <vector>\n"}).database(["a.cpp"], ["-Iinclude"])
    assert project.json("advise", "--public")["unbuiltAtRisk"] == sorted(unbuilt)
    assert "3 unbuilt files could not be checked" in project.run("advise", "--public").stdout.splitlines()[-1]
    messages = project.apply_patch("api.h", "--verify", "--public")
    assert "2 unbuilt files" in messages.split("Also tried:")[1] and "could not be checked" not in messages
    assert "#include" not in (project.root / "include/lib/api.h").read_text()
    assert "#include <lib/big.h>" in (project.root / "example/own.h").read_text()
    assert (project.root / "example/idle.cpp").read_text() == unbuilt["example/idle.cpp"]
    subprocess.run(["g++", "-Iinclude", "-fsyntax-only", "example/main.cpp"], cwd=project.root, check=True)
