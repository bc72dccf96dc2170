"""What advice may remove and add: used names, IWYU pragmas, public headers, settings and chosen pieces."""

import subprocess

import pytest
from conftest import PROGRAM, require
from test_advise import BASE, BIG, BULK, HOLDER, ONCE, USES_HOLDER, assert_compiles, changes


def advised(project, files, *arguments):
    return changes(project.write(files).database(flags=["-I.", "-Iinclude"]).json("advise", *arguments))


def test_the_owner_of_a_used_name_stays_although_another_header_leaks_it(project):
    source = "#include <algorithm>\n#include <cstring>\n#include <regex>\n" \
             "std::regex pattern;\nint most = std::max(1, 2);\nauto size = strlen(\"\");\n"
    kept = project.write({"a.cpp": source}).database().json("advise", "a.cpp")["kept"]
    assert [(include["line"], include["names"]) for include in kept] == [
        (1, ["std::max"]), (2, ["strlen"]), (3, ["std::regex"])]


NOT_USES = {
    "a member of a standard class": ("struct Row { void push_back(int); };",
                                     "#include <vector>\nvoid add(std::vector<int>& all) { all.push_back(1); }"),
    "the file's own nested class": ("struct Iterator {};", "struct List { struct Iterator {}; Iterator first(); };"),
    "a function's own alias": ("struct Status {};", "int get() { using Status = int; return Status(1); }"),
    "an operator for other types": ("struct Id {};\nbool operator==(Id, Id);", "bool same(int a) { return a == 1; }"),
}


@pytest.mark.parametrize("declaration, code", NOT_USES.values(), ids=NOT_USES)
def test_nothing_is_added_for(project, declaration, code):
    files = {**BASE, "big.h": BIG + declaration + "\n" + BULK * 20, "b.cpp": USES_HOLDER + code + "\n"}
    assert advised(project, files) == ["-holder.h:2"]


def test_an_argument_that_a_macro_may_only_paste_adds_nothing(project):
    code = "#define LAYER(name) struct name##Layer;\nLAYER(Pad)\n"
    changed = advised(project, {**BASE, "big.h": BIG + "int Pad(int);\n", "b.cpp": USES_HOLDER + code})
    assert not any("#include" in change for change in changed)


@pytest.mark.parametrize("code", [
    "int get() { using Status = int; return Status(1); }\nStatus last;",
    "void set() { using Status = Status; Status fresh; }",
    "void set() { using Status = int; ::Status outer; }",
    "void set() {\n#ifdef SMALL\nusing Status = int;\n#endif\nStatus fresh; }",
])
def test_an_alias_hides_a_name_only_within_its_scope(project, code):
    files = {**BASE, "big.h": BIG + "struct Status {};\n" + BULK * 20, "b.cpp": USES_HOLDER + code + "\n"}
    assert advised(project, files) == ["-holder.h:2", 'b.cpp: #include "big.h"']


@pytest.mark.parametrize("folder, pragma", [("detail/", ""), ("internal/", ""),
                                            ("", '// IWYU pragma: private, include "lib/api.h"\n')])
def test_a_private_header_is_not_added_from_outside(project, folder, pragma):
    files = {**BASE, f"lib/{folder}core.h": pragma + BIG, "holder.h": HOLDER.replace("big.h", "lib/api.h"),
             "lib/api.h": ONCE + f'#include "{folder}core.h"\nint api();\n', "b.cpp": USES_HOLDER + "app::Big big;\n"}
    assert advised(project, files, "holder.h") == ["-holder.h:2", 'b.cpp: #include "lib/api.h"']


LINE = '#include "big.h"'
KEPT = {
    "keep": {"holder.h": HOLDER.replace(LINE, LINE + "  // IWYU pragma: keep")},
    "begin_keep": {"holder.h": HOLDER.replace(LINE, f"// IWYU pragma: begin_keep\n{LINE}\n// IWYU pragma: end_keep")},
    "export": {"holder.h": HOLDER.replace(LINE, LINE + "  /* IWYU pragma: export */")},
    "begin_exports": {"holder.h": HOLDER.replace(
        LINE, f"// IWYU pragma: begin_exports\n{LINE}\n// IWYU pragma: end_exports")},
    "always_keep": {"big.h": "// IWYU pragma: always_keep\n" + BIG},
    "associated": {"holder.h": ONCE + "int hold();\n", "c.cpp": LINE + "  // IWYU pragma: associated\n"},
    "no_include": {"b.cpp": '// IWYU pragma: no_include "big.h"\n' + USES_HOLDER + "app::Big big;\n"},
    "no_forward_declare": {"holder.h": HOLDER + "// IWYU pragma: no_forward_declare app::Big\napp::Big* find();\n"},
}


@pytest.mark.parametrize("files", KEPT.values(), ids=KEPT)
def test_a_pragma_is_obeyed(project, files):
    assert advised(project, {**BASE, **files}) == []
    assert advised(project, {name: text.replace("IWYU", "Other") for name, text in files.items()}) != []


PARTS = {f"parts/part{number:02}.h": ONCE + f"struct Part{number} {{}};\n" + BULK for number in range(16)}
WRAPPERS = {
    "one include": ONCE + LINE + "\n",
    "a guard": f"#ifndef WRAPPER_H\n#define WRAPPER_H\n{LINE}\n#endif\n",
    "a long list and some code": ONCE + "".join(f'#include "{name}"\n' for name in PARTS) + "int version();\n",
}


@pytest.mark.parametrize("text", WRAPPERS.values(), ids=WRAPPERS)
def test_a_wrapper_is_never_emptied(project, text):
    files = {"big.h": BIG, **PARTS, "wrapper.h": text, "a.cpp": '#include "wrapper.h"  // IWYU pragma: keep\n'}
    assert advised(project, files, "--public") == []


LIBRARY = {"include/lib/big.h": BIG, "include/lib/api.h": HOLDER.replace('"big.h"', "<lib/big.h>"),
           "a.cpp": "#include <lib/api.h>\nint a = hold();\n"}


def test_a_public_header_loses_includes_only_on_request(project):
    assert advised(project, LIBRARY) == []
    public = project.json("advise", "--public")
    assert changes(public) == ["-include/lib/api.h:2"]
    assert public["downstream"] == [{"header": "include/lib/api.h", "includes": ["<lib/big.h>"]}]
    assert project.json("advise")["publicWouldAdd"]["codeBytes"] == public["saves"]["codeBytes"]
    assert "--public would save" in project.run("advise").stdout
    assert "may now have to include <lib/big.h>" in project.run("advise", "--public", "--diff").stderr
    assert "public header" in project.json("advise", "api.h")["kept"][0]["reason"]


def test_downstream_code_is_told_a_spelling_that_works_outside_the_folder(project):
    advised(project, {**LIBRARY, "include/lib/api.h": HOLDER})
    assert project.json("advise", "--public")["downstream"][0]["includes"] == ["<lib/big.h>"]


POINTS = {"holder.h": HOLDER + "app::Big* find();\n"}
SETTINGS = {
    "no public headers": ("public = []", LIBRARY, ["-include/lib/api.h:2"]),
    "other public headers": ('public = "holder.h"', BASE, []),
    "an ignored header": ('ignore = ["holder.h"]', BASE, []),
    "an ignored folder that would need a repair": (
        'ignore = ["old"]', {**BASE, "old/c.cpp": USES_HOLDER + "app::Big big;\n"}, []),
    "no forward declarations": ('disable = ["forwardDeclare"]', {**BASE, **POINTS}, []),
    "no removals": ('disable = ["remove"]', BASE, []),
    "no moves, where none is needed": ('disable = ["move"]', BASE, ["-holder.h:2"]),
    "no moves": ('disable = ["move"]', {**BASE, "b.cpp": USES_HOLDER + "app::Big big;\n"}, []),
}


@pytest.mark.parametrize("setting, files, expected", SETTINGS.values(), ids=SETTINGS)
def test_settings(project, setting, files, expected):
    assert advised(project, {**files, ".includelens.toml": f"[advise]\n{setting}\n"}) == expected


@pytest.mark.parametrize("text, message", [
    ('[advise]\nignored = ["a"]\n', ":2: unknown setting 'ignored'; did you mean 'ignore'?"),
    ('[advise]\ndisable = ["forwardDeclar"]\n', "did you mean 'forwardDeclare'?"),
    ("[advise]\npublic = true\n", ":2: 'public' must be a string or a list of strings"),
    ("[advice]\n", "did you mean 'advise'?"),
    ('[advise]\nignore = ["a"\n', ".includelens.toml:"),
])
def test_a_mistake_in_the_settings_stops_advice(project, text, message):
    done = project.write({**BASE, ".includelens.toml": text}).database().run("advise", "--diff", status=2)
    assert message in done.stderr and done.stdout == ""


TWO_PIECES = {**BASE, "b.cpp": USES_HOLDER + "app::Big big;\n", "spare.h": ONCE + BULK.replace("bulk", "spare"),
              "c.cpp": '#include "spare.h"\n' + USES_HOLDER + "app::Big other;\n"}


def test_only_picks_pieces_by_ids_that_outlast_other_edits(project):
    pieces = {piece["id"]: changes(piece) for piece in project.write(TWO_PIECES).database().json("advise")["advice"]}
    assert len(pieces) == 2
    for name, expected in pieces.items():
        assert changes(project.json("advise", "--only", name)) == expected
    assert changes(project.json("advise", "--only", *pieces)) == changes(project.json("advise"))
    assert "no piece of advice has the id 'absent'" in project.run("advise", "--only", "absent", status=2).stderr
    project.write({name: "// A new first line.\n" + text for name, text in TWO_PIECES.items()})
    assert {piece["id"] for piece in project.json("advise")["advice"]} == set(pieces)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_git_am_takes_the_series_and_each_commit_compiles(project, line_end):
    def git(*arguments, **options):
        return subprocess.run([require("git"), "-c", "user.name=Test", "-c", "user.email=test@localhost", *arguments],
                              cwd=project.root, check=True, capture_output=True, **options).stdout.decode()

    project.write({name: text.replace("\n", line_end) for name, text in TWO_PIECES.items()}).database()
    git("init")
    git("add", ".")
    git("commit", "-m", "Start")
    series = subprocess.run([PROGRAM, "advise", "--verify", "--series"], cwd=project.root, capture_output=True).stdout
    project.apply_patch("--verify")
    whole = git("diff")
    git("checkout", ".")
    git("am", "--keep-cr", input=series)
    assert git("diff", "HEAD~2") == whole
    assert sorted(git("log", "-2", "--format=%s").splitlines()) == [
        'Stop including "big.h" in holder.h', 'Stop including "spare.h" in c.cpp']
    assert "of the build" in " ".join(git("log", "-1", "--format=%b").split())
    for _ in range(2):
        assert_compiles(project)
        git("checkout", "HEAD~")
