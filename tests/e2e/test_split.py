"""`split`. The oracle is the program itself, built and run before and after the patch."""

import random
import subprocess
import time

import pytest
from client import EDITOR, TIMEOUT
from conftest import Project, output_of, require

PRINT = 'extern "C" int printf(const char*, ...);\n'
BULK = "#pragma once\nstruct Bulk { int size = 7; };\n" + "".join(f"int bulk_{n}(int, int);\n" for n in range(400))
LIGHT = "struct Point { int x = 1; };\n"
HEAVY = "struct Mesh { Bulk bulk; };\n"
INCLUDES = '#include "bulk.h"\n\n'
SHAPES = """\
// Copyright 2020 The Shapes Authors.
//
// Points and meshes.

#ifndef ACME_SHAPES_H_
#define ACME_SHAPES_H_

#include "bulk.h"
#include "scalar.h"

namespace acme {

/// A place.
struct Point {
  Scalar x = 1;
};

/* Many points,

   and their bulk. */
struct TriangleMesh {
  Point first;
  Bulk bulk;
};  // It is large.

inline int size(const TriangleMesh& mesh) { return mesh.bulk.size; }

}  // namespace acme

#endif  // ACME_SHAPES_H_
"""


def write_program(project, header, light, heavy, name="shapes.h", flags=(), compiler="g++", **more):
    """Three sources evaluate `light`, and the fourth prints those values and that of `heavy`."""
    files = {f"light{n}.cpp": f'#include "{name}"\n\nint light{n}() {{ return {light}; }}\n' for n in range(3)}
    files["main.cpp"] = (f'#include "{name}"\n\n{PRINT}int light0(), light1(), light2();\n'
                         f'int main() {{ printf("%d %d", light0() + light1() + light2(), int({heavy})); }}\n')
    return project.write({**files, name: header, "bulk.h": BULK, "scalar.h": "#pragma once\nusing Scalar = int;\n",
                          **more}).database(flags=["-std=c++17", *flags], compiler=require(compiler))


def write_shapes(project, header=SHAPES, **options):
    return write_program(project, header, "acme::Point().x", "acme::size(acme::TriangleMesh())", **options)


def apply_split(project, *flags, header="shapes.h"):
    """Returns the answer, once the patched program has printed what it did before."""
    before = output_of(project)
    answer = project.json("split", header, "--diff", *flags)
    patch = bytes(answer["patchBytes"]) if "patchBytes" in answer else answer["patch"].encode()
    assert patch, answer.get("reason")
    subprocess.run([require("git"), "apply"], cwd=project.root, input=patch, check=True)
    assert output_of(project) == before
    return answer


def text_of(project, name):
    return (project.root / name).read_text()


def code_bytes(project):
    return project.json("top")["build"]["codeBytes"]


@pytest.mark.parametrize("compiler", ["g++", "clang++-19"])
def test_the_heavy_declarations_move_with_their_comments(project, compiler):
    before = code_bytes(write_shapes(project, compiler=compiler))
    answer = apply_split(project, "--verify")
    assert answer["verified"] is True and answer["verification"]["unitsPassed"] == 4
    assert answer["parts"] == [{"path": "triangle_mesh.h", "names": ["TriangleMesh", "size"]},
                               {"path": "shapes.h", "names": ["Point"]}]
    assert answer["saves"]["codeBytes"] == before - code_bytes(project) > 3 * 400 * 10
    moved = SHAPES[SHAPES.index("/* Many"):SHAPES.index("}  // namespace")]
    assert text_of(project, "shapes.h") == SHAPES.replace(moved, "").replace('#include "bulk.h"\n', "")
    assert text_of(project, "triangle_mesh.h") == (
        "// Copyright 2020 The Shapes Authors.\n\n#ifndef ACME_TRIANGLE_MESH_H_\n#define ACME_TRIANGLE_MESH_H_\n\n"
        f'#include "shapes.h"\n\n#include "bulk.h"\n\nnamespace acme {{\n\n{moved}}}  // namespace acme\n\n'
        "#endif  // ACME_TRIANGLE_MESH_H_\n")
    assert text_of(project, "main.cpp").startswith('#include "triangle_mesh.h"\n\n')


def test_a_comment_goes_with_all_that_it_is_about(project):
    heavy = ("// Meshes.\n\n" + HEAVY + "\nstruct Grid : Mesh {};\n\n"
             "// These two measure.\nint area(Mesh);\nint area2(int);\n\n/** A solid. */\n\nstruct Solid : Mesh {};\n")
    light = "\n// Mixed.\n\n" + LIGHT
    write_program(project, f"#pragma once\n{INCLUDES}{heavy}{light}struct Cube : Mesh {{}};\n",
                  "Point().x", "sizeof(Cube)")
    new, old = (text_of(project, part["path"]) for part in apply_split(project)["parts"])
    assert old == "#pragma once\n" + light and new.endswith(heavy + "\nstruct Cube : Mesh {};\n")


def test_it_shows_who_uses_what_and_writes_nothing(project):
    answer = write_shapes(project).json("split", "shapes.h")
    assert [(one["names"], one["line"], one["includes"], one["files"], one["units"])
            for one in answer["declarations"]] == [
        (["Point"], 14, ['"scalar.h"'], 3, 4), (["TriangleMesh"], 21, ['"bulk.h"', '"scalar.h"'], 1, 1),
        (["size"], 26, ['"bulk.h"', '"scalar.h"'], 1, 1)]
    assert answer["dependents"][2:] == [{"path": "light2.cpp", "names": ["Point"]},
                                        {"path": "main.cpp", "names": ["TriangleMesh", "size"]}]
    assert answer["verified"] is None and "patch" not in answer
    assert "Move `TriangleMesh`, `size` from shapes.h to triangle_mesh.h." in project.run("split", "shapes.h").stdout
    assert text_of(project, "shapes.h") == SHAPES and not (project.root / "triangle_mesh.h").exists()


def test_a_header_keeps_its_namesake_and_the_light_part_moves(project):
    write_shapes(project, name="triangle_mesh.h")
    answer = apply_split(project, "--verify", header="triangle_mesh.h")
    assert answer["parts"][0] == {"path": "triangle_mesh_point.h", "names": ["Point"]}
    assert text_of(project, "light0.cpp").startswith('#include "triangle_mesh_point.h"\n\n')
    assert text_of(project, "main.cpp").startswith('#include "triangle_mesh.h"\n\n')
    assert '#include "bulk.h"\n#include "triangle_mesh_point.h"\n\n' in text_of(project, "triangle_mesh.h")
    assert "bulk.h" not in text_of(project, "triangle_mesh_point.h")


def test_a_class_that_is_named_above_its_definition_keeps_its_declaration(project):
    write_program(project, f'#pragma once\n#include "bulk.h"\n#include "all.h"\n\nstruct Point {{ Line* line; }};\n'
                           f"struct Line {{ Point end; }};\n{HEAVY}", "sizeof(Line)", "Mesh().bulk.size", name="mesh.h",
                  **{"all.h": "#pragma once\nstruct Line;\n"})
    assert [name["name"] for name in project.json("uses", "mesh.h")["includes"][1]["names"]] == ["Line"]
    assert "all.h" in text_of(project, apply_split(project, header="mesh.h")["parts"][0]["path"])


def test_files_that_leaned_on_the_header_are_repaired_built_or_not(project):
    write_shapes(project, **{"leans.cpp": '#include "shapes.h"\n\nacme::Point point;\nBulk bulk;\n'})
    project.write({"unbuilt.cpp": '#include "shapes.h"\n\nacme::Point p;\nacme::TriangleMesh mesh;\n'})
    assert apply_split(project, "--verify")["unbuiltAtRisk"] == []
    assert text_of(project, "leans.cpp").startswith('#include "bulk.h"\n#include "shapes.h"\n\n')
    subprocess.run(["g++", "-fsyntax-only", "unbuilt.cpp"], cwd=project.root, check=True)


LAYOUTS = {
    "windows line ends": f"#pragma once\n\n{INCLUDES}{LIGHT}\n{HEAVY}".replace("\n", "\r\n"),
    "byte-order mark": f"\ufeff#pragma once\n{INCLUDES}{LIGHT}{HEAVY}",
    "latin-1": f"#pragma once\n{INCLUDES}{LIGHT}// Caf\xe9\n{HEAVY}".encode("latin-1"),
    "no final line end": f"#pragma once\n{INCLUDES}{HEAVY}{LIGHT}".rstrip(),
    "heavy without a line end": f"#pragma once\n{INCLUDES}{LIGHT}{HEAVY}".rstrip(),
    "trailing comment": f"#ifndef S\n#define S\n{INCLUDES}{HEAVY}{LIGHT}// The end.\n#endif",
    "condition": f"#pragma once\n{INCLUDES}{LIGHT}#ifdef OLD\nstruct Mesh {{}};\n#else\n{HEAVY}#endif\n",
    "extern C": f'#pragma once\n{INCLUDES}#ifdef __cplusplus\nextern "C" {{\n#endif\n{LIGHT}{HEAVY}'
                "#ifdef __cplusplus\n}\n#endif\n",
    "shared braces": f"#pragma once\n{INCLUDES}inline namespace a {{ inline namespace b {{\n{LIGHT}}}\n{HEAVY}}}\n",
    "macro": f"#pragma once\n{INCLUDES}{LIGHT}#define FIELD \\\n  Bulk bulk;\nstruct Mesh {{ FIELD }};\n",
    "braces in a constructor": f"#pragma once\n{INCLUDES}struct Mesh {{ Mesh(); int a; Bulk bulk; }};\n"
                               f"inline Mesh::Mesh()\n  : a{{1}},\n    bulk{{}}\n{{}}\n{LIGHT}",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_headers_as_people_write_them(project, layout):
    write_program(project, LAYOUTS[layout], "Point().x", "Mesh().bulk.size")
    new, old = ((project.root / part["path"]).read_bytes() for part in apply_split(project, "--verify")["parts"])
    assert b"Mesh" in new and b"Mesh" not in old and b"bulk.h" not in old and b"Point" not in new
    assert new.count(b"\n") == new.count(b"\r\n") or layout != "windows line ends"
    assert (b"Caf\xe9" in new) == (layout == "latin-1") and (b"The end." in old) == (layout == "trailing comment")


# In each, moving the heavy declaration away from `Point` would compile, and print something else.
UNNAMED_USES = {
    "overload": ("inline int f(long) { return 1; }\ninline int f(int) { return Bulk().size; }\n", "f(0)"),
    "operator": ("struct Point { operator int() const { return 1; } };\n"
                 "inline int operator-(Point) { return Bulk().size; }\n", "-Point()"),
    "specialisation": (f"{LIGHT}template <class T> struct Size {{ int value = 1; }};\n"
                       "template <> struct Size<Point> { int value = Bulk().size; };\n", "Size<Point>().value"),
    "packing": (f"#pragma pack(push, 1)\n{LIGHT}struct Mesh {{ char c; Bulk bulk; }};\n#pragma pack(pop)\n",
                "Point().x"),
}


@pytest.mark.parametrize("kind", UNNAMED_USES)
def test_what_code_depends_on_without_naming_it_stays_together(project, kind):
    declarations, light = UNNAMED_USES[kind]
    heavy = "sizeof(Mesh)" if kind == "packing" else light
    answer = write_program(project, f"#pragma once\n{INCLUDES}{declarations}", light, heavy).json("split", "shapes.h")
    assert (answer["parts"], answer["edits"], answer["saves"]["codeBytes"]) == ([], [], 0)
    reason = "line 6 needs \"bulk.h\" and cannot move" if kind == "packing" else "uses a declaration that needs"
    assert reason in project.run("split", "shapes.h").stdout


def test_no_split_takes_the_credit_for_plain_advice(project):
    write_program(project, f"#pragma once\n{INCLUDES}{LIGHT}{HEAVY}", "1", "Point().x", name="mesh.h")
    project.write({"main.cpp": '#include "mesh.h"\nPoint p;\n',
                   **{f"light{n}.cpp": '#include "mesh.h"\n' for n in range(9)}})
    assert project.database().json("advise")["advice"] and project.json("split", "mesh.h")["parts"] == []


def test_a_stream_operator_may_leave_its_type(project):
    write_program(project, f"#pragma once\n#include <ostream>\n\n{LIGHT}\n"
                           "inline std::ostream& operator<<(std::ostream& out, Point p) { return out << p.x; }\n",
                  "Point().x", "0", **{"print.cpp": '#include "shapes.h"\n\n#include <iostream>\n\n'
                                                    "void print(Point point) { std::cout << point; }\n"})
    assert apply_split(project, "--verify")["parts"][0] == {"path": "shapes_io.h", "names": ["operator<<"]}
    assert "shapes_io.h" in text_of(project, "print.cpp") and "shapes_io.h" not in text_of(project, "light0.cpp")


def test_a_moved_line_number_is_no_change_of_the_program(project):
    write_program(project, f"#pragma once\n{INCLUDES}inline int where() {{ return Bulk().size + __LINE__; }}\n"
                           "inline int line() { return __LINE__ + __FILE__[0]; }\n", "line() > 0", "where() > 0")
    assert apply_split(project, "--verify")["verified"] is True


def test_verification_adds_an_include_that_no_name_shows(project):
    write_program(project, f"#pragma once\n{INCLUDES}{LIGHT}{HEAVY}", "Point().x", "Mesh().bulk.size",
                  flags=["-DHIDDEN=Mesh"], **{"hidden.cpp": '#include "shapes.h"\n\nPoint point;\nHIDDEN hidden;\n'})
    assert "hidden.cpp" not in project.run("split", "shapes.h", "--diff").stdout
    assert "shapes_mesh.h" in apply_split(project, "--verify")["patch"].split("+++ b/hidden.cpp")[1].split("---")[0]


def test_a_split_that_its_repairs_make_pointless_gives_no_patch(project):
    write_program(project, f"#pragma once\n{INCLUDES}{LIGHT}inline int spare() {{ return 1 + 2 + 3; }}\n"
                           "inline int large() { return Bulk().size + spare() + spare() + spare() + spare(); }\n",
                  "Point().x + HIDDEN().size", "large()", flags=["-DHIDDEN=Bulk"])
    assert project.json("split", "shapes.h", "--diff")["patch"]
    answer = project.json("split", "shapes.h", "--verify", "--diff")
    assert (answer["verified"], answer["patch"]) == (False, "") and "saves too little" in answer["reason"]


def test_a_split_that_changes_the_program_gives_no_patch(project):
    write_program(project, f"#pragma once\n{INCLUDES}struct Mesh {{ Bulk bulk; int id = __COUNTER__; }};\n"
                           "struct Point { int x = __COUNTER__; };\n", "Point().x", "Mesh().id")
    assert project.json("split", "shapes.h", "--diff")["patch"]
    answer = project.json("split", "shapes.h", "--verify", "--diff")
    assert (answer["verified"], answer["patch"], answer["edits"]) == (False, "", [])
    assert "compiles to different code" in answer["reason"]


def test_a_unit_that_does_not_compile_leaves_the_split_unverified(project):
    write_shapes(project, **{"broken.cpp": '#include "shapes.h"\nacme::Point p = 1 +;\n'})
    answer = project.json("split", "shapes.h", "--verify", "--diff")
    assert (answer["verified"], answer["patch"]) == (None, "") and "fails without the edits too" in answer["reason"]


def test_a_public_header_needs_the_flag(project):
    write_shapes(project, name="include/acme/shapes.h", flags=["-I.", "-Iinclude"])
    answer = project.json("split", "shapes.h", "--diff")
    assert (answer["parts"], answer["patch"]) == ([], "") and "--public" in answer["reason"]
    assert project.json("advise")["splits"] == []
    answer = apply_split(project, "--verify", "--public")
    assert answer["parts"][0]["path"] == "include/acme/triangle_mesh.h"
    [change] = answer["downstream"]
    assert change["header"] == "include/acme/shapes.h" and any("triangle_mesh.h" in one for one in change["includes"])


def test_the_new_header_never_takes_an_existing_name(project):
    write_shapes(project, **{"triangle_mesh.h": "// Mine.\n"})
    assert project.json("split", "shapes.h")["parts"][0]["path"] == "shapes_triangle_mesh.h"
    assert "already" in project.run("split", "shapes.h", "--name", "triangle_mesh.h", status=2).stderr
    assert "not a header's file name" in project.run("split", "shapes.h", "--name", "../mesh.h", status=2).stderr
    assert "already" in project.run("split", "scalar.h", "--name", "bulk.h", status=2).stderr  # No split pays here.
    apply_split(project, "--name", "mesh.h")
    assert "#define ACME_MESH_H_" in text_of(project, "mesh.h")


@pytest.mark.parametrize("file, cause", [("main.cpp", "a source file"), ("table.h", "no include guard"),
                                         ("stddef.h", "not a project file")])
def test_only_a_header_of_the_project_is_split(project, file, cause):
    project.write({"main.cpp": '#include <stddef.h>\n#include "table.h"\n', "table.h": "int f();\n"}).database()
    assert cause in project.run("split", file, status=2).stderr


def test_a_guard_that_cannot_be_copied_prevents_the_split(project):
    write_program(project, f"#ifdef __GNUC__\n#pragma once\n#endif\n{INCLUDES}{LIGHT}{HEAVY}",
                  "Point().x", "sizeof(Mesh)")
    assert project.json("split", "shapes.h")["parts"] == []


def test_a_header_that_is_reached_through_a_link_says_so_and_does_not_stop_advice(project):
    write_shapes(project, flags=["-I."])
    (project.root / "real").mkdir()
    (project.root / "shapes.h").rename(project.root / "real/shapes.h")
    (project.root / "shapes.h").symlink_to("real/shapes.h")
    assert "through a link" in project.run("split", "real/shapes.h", status=2).stderr
    assert project.json("advise")["splits"] == []


def test_an_inline_body_gets_a_remark_with_what_moving_it_really_saves(project):
    header = f"#pragma once\n{INCLUDES}struct Point {{\n  int size() const {{ return Bulk().size; }}\n}};\n"
    source = '#include "shapes.h"\n'
    before = code_bytes(write_program(project, header, "Point().size()", "Point().size()", **{"shapes.cpp": source}))
    answer = project.json("split", "shapes.h", "--diff")
    assert answer["patch"] == ""
    bodies = answer["inlineBodies"]
    assert (bodies["functions"], bodies["includes"]) == ([{"name": "size", "line": 5}], ['"bulk.h"'])
    project.write({"shapes.h": header.replace("struct", "template <class T> struct")})
    assert "inlineBodies" not in project.json("split", "shapes.h")
    project.write({"shapes.h": header.replace(INCLUDES, "").replace(" { return Bulk().size; }", ";"),
                   "shapes.cpp": source + INCLUDES + "int Point::size() const { return Bulk().size; }\n"})
    assert bodies["saves"]["codeBytes"] == pytest.approx(before - code_bytes(project), rel=0.01)


def test_advise_names_the_split(project):
    saves = write_shapes(project).json("split", "shapes.h")["saves"]
    assert project.json("advise")["splits"] == [
        {"header": "shapes.h", "names": ["TriangleMesh", "size"], "saves": saves}]
    assert "Splitting these headers" in project.run("advise").stdout


def indexed_actions(client, path, line):
    """Until the names are indexed in the background, the title of an edit is a general one."""
    deadline = time.monotonic() + TIMEOUT
    while "if possible" in str(actions := client.actions(path, line)) and time.monotonic() < deadline:
        time.sleep(0.02)
    return actions


def test_only_an_editor_that_can_create_files_is_offered_the_split(project):
    write_shapes(project)
    able = {**EDITOR, "workspace": {"applyEdit": True, "workspaceEdit": {"documentChanges": True,
                                                                         "resourceOperations": ["create"]}}}
    for capabilities, count in [(EDITOR, 0), (able, 2)]:
        client = project.editor("shapes.h", capabilities=capabilities)
        offers = [action for action in indexed_actions(client, "shapes.h", 8) if "Split" in action["title"]]
        assert len(offers) == count
    assert not any("Split" in action["title"] for action in client.actions("shapes.h", 9))
    client.answers["workspace/applyEdit"] = lambda _: {"applied": True}
    client.execute(offers[0]["command"])
    changes = client.expect("workspace/applyEdit")["edit"]["documentChanges"]
    assert changes[0] == {"kind": "create", "uri": client.uri("triangle_mesh.h")} and len(changes) == 4
    assert "Verified" in client.expect("window/showMessage")["message"]


def random_header(rng):
    """Returns declarations that build on each other in nested namespaces, and an expression for each."""
    text, values = "#pragma once\n" + INCLUDES, []
    for n in range(rng.randrange(6, 12)):
        value = " + ".join([str(n), *rng.sample(values, min(len(values), rng.randrange(2))),
                            *["Bulk().size"] * (n > 0 and rng.random() < 0.3)])
        space = rng.choice(["", "a", "a::b", "c"])
        declaration, use = rng.choice([
            (f"struct Type{n} {{\n  int get() const {{ return {value}; }}\n}};", f"Type{n}().get()"),
            (f"inline int call{n}()\n{{\n  return {value};\n}}", f"call{n}()"),
            (f"template <class T>\nT make{n}() {{ return {value}; }}", f"make{n}<int>()"),
            (f"enum class Kind{n} {{ one = {n} }};", f"Kind{n}::one")])
        comment = rng.choice(["", f"// About {n}.\n", f"/** About {n}.\n\n    More. */\n"])
        text += (f"namespace {space} {{\n{comment}{declaration}\n}}\n" if space else f"{comment}{declaration}\n")
        text += rng.choice(["", "\n"])
        values.append(f"int({space and '::' + space}::{use})")
    return text, values


def test_random_splits_keep_every_line_and_the_program(project):
    applied = 0
    for seed in range(12):
        rng = random.Random(seed)
        header, values = random_header(rng)
        name = rng.choice(["shapes.h", f"type{len(values) - 1}.h"])
        one = Project(project.root / str(seed))
        write_program(one, header, values[rng.randrange(2)], " + ".join(values), name=name)
        if not one.json("split", name)["parts"]:
            continue
        applied += 1
        parts = "".join(text_of(one, part["path"]) for part in apply_split(one, header=name)["parts"])
        assert set(header.splitlines()) - set(parts.splitlines()) <= {'#include "bulk.h"'}, seed
        assert parts.count("About") == header.count("About") and "\n\n\n" not in parts, seed
    assert applied >= 6
