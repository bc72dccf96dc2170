"""Advice that reaches into libraries: their forward headers, and the parts of their umbrellas."""

import pytest
from conftest import output_of
from traps import padding

ONCE = "#pragma once\n"
PRINT = 'extern "C" int printf(const char*, ...);\n'
USERS = {f"user{number}.cpp": f'#include "api.h"\nApi api{number};\n' for number in range(3)}


def library(umbrella, folder=""):
    """It has a class with a forward header, a light function and a heavy one."""
    files = {"all.hpp": ONCE + umbrella.replace("@", f"lib/{folder}"),
             "box_fwd.hpp": ONCE + "namespace lib { class Box; }\n",
             "box.hpp": ONCE + "#include <lib/box_fwd.hpp>\nnamespace lib { class Box { public: int size = 3; }; }\n"
             + padding("box") * 20,
             f"{folder}trim.hpp": ONCE + "namespace lib { inline int trim(int n) { return n - 1; } }\n",
             f"{folder}split.hpp": ONCE + padding("split") * 20}
    return {f"../system/lib/{name}": text for name, text in files.items()}


UMBRELLA = "#include <@trim.hpp>\n#include <@split.hpp>\n"


def includes_after_advice(project, files, header, main):
    """Those of the header, once the program has been found to do the same."""
    project.write({**files, **USERS, "api.h": f"{ONCE}{header}struct Api {{}};\n",
                   "main.cpp": f'#include "api.h"\n{PRINT}{main}'})
    before = output_of(project.database(flags=["-isystem", "../system"]))
    project.apply_patch("--verify")
    assert before and output_of(project) == before
    return [line.split()[1] for line in (project.root / "api.h").read_text().splitlines() if "#include" in line]


@pytest.mark.parametrize("umbrella, folder, expected", [
    (UMBRELLA, "", "<lib/trim.hpp>"),
    (UMBRELLA, "detail/", "<lib/all.hpp>"),
    (UMBRELLA, "src/", "<lib/all.hpp>"),
    ("#define LIB_INSIDE\n#define LIB_VERSION 2\n" + UMBRELLA, "", "<lib/all.hpp>"),
    (f"#ifndef LIB_OLD\n{UMBRELLA}#endif\n", "", "<lib/all.hpp>"),
], ids=["public", "private", "inner", "prepared", "conditional"])
def test_an_umbrella_gives_way_only_to_its_public_parts(project, umbrella, folder, expected):
    header = "#include <lib/all.hpp>\ninline int less(int n) { return lib::trim(n); }\n"
    main = 'int main() { printf("%d", less(3)); }\n'
    assert includes_after_advice(project, library(umbrella, folder), header, main) == [expected]


def test_a_part_is_included_by_the_name_of_its_class(project):
    files = {"../system/Kit/Kit": '#include "kname.h"\n#include "kbulk.h"\n',
             "../system/Kit/KName": '#include "kname.h"\n',
             "../system/Kit/kname.h": ONCE + "struct KName { int size = 2; };\n",
             "../system/Kit/kbulk.h": ONCE + padding("bulk") * 20}
    header = "#include <Kit/Kit>\nstruct Tag { KName name; };\n"
    main = 'int main() { printf("%d", Tag().name.size); }\n'
    assert includes_after_advice(project, files, header, main) == ["<Kit/KName>"]


@pytest.mark.parametrize("declarations, expected", [
    ("int weigh(const lib::Box& box);\n", "<lib/box_fwd.hpp>"),
    ("inline int weigh(const lib::Box& box) { return box.size; }\n", "<lib/box.hpp>"),
    ("struct Shelf { lib::Box* box; template <class T> T size() { return box->size; } };\n", "<lib/box.hpp>"),
], ids=["declared", "used", "used through a member"])
def test_a_librarys_forward_header(project, declarations, expected):
    main = 'int main() { printf("%d", lib::Box().size); }\n'
    header = "#include <lib/box.hpp>\n" + declarations
    assert includes_after_advice(project, library(UMBRELLA), header, main) == [expected]


def test_a_librarys_class_is_never_declared_by_hand(project):
    files = {"../system/plain.hpp": ONCE + "class Box { public: int size = 3; };\n" + padding("box") * 20}
    header, main = "#include <plain.hpp>\nint weigh(const Box& box);\n", 'int main() { printf("1"); }\n'
    assert includes_after_advice(project, files, header, main) == ["<plain.hpp>"]


@pytest.mark.parametrize("own", ["", "#include <iosfwd>\n"])
def test_a_header_that_only_declares_with_streams_gets_iosfwd(project, own):
    header = f"{own}#include <ostream>\nstruct Point {{ int x; }};\nstd::ostream& operator<<(std::ostream&, Point);\n"
    main = ('std::ostream& operator<<(std::ostream& out, Point point) { return out << point.x; }\n'
            'int main() { printf("1"); }\n')
    assert includes_after_advice(project, {}, header, main) == ["<iosfwd>"]
    assert "#include <ostream>" in (project.root / "main.cpp").read_text()


PASTED = {"../system/lib/vectors.hpp": ONCE + "#include <lib/src/made.hpp>\n" + padding("vectors") * 20,
          "../system/lib/src/made.hpp":
          ONCE + "#define MAKE(type, tag) typedef type Vector3##tag;\nnamespace lib {\nMAKE(double, d)\n}\n"}


@pytest.mark.parametrize("use", ["lib::Vector3d where();\n", "using namespace lib;\nVector3d where();\n",
                                 "namespace l = lib;\nl::Vector3d where();\n"], ids=["qualified", "open", "alias"])
def test_a_name_that_a_librarys_macro_pastes_keeps_its_header(project, use):
    project.write({**PASTED, **USERS, "api.h": f"{ONCE}#include <lib/vectors.hpp>\n{use}struct Api {{}};\n",
                   ".includelens.toml": '[check]\nenable = ["unused-include"]\n'})
    assert project.database(flags=["-isystem", "../system"]).json("advise")["advice"] == []
    assert project.json("check")["findings"] == []
    assert "Vector3d" in project.run("uses", "api.h").stdout


def test_a_user_of_a_pasted_name_gets_the_header_that_it_loses(project):
    project.write({**PASTED, **USERS, "api.h": ONCE + "#include <lib/vectors.hpp>\nstruct Api {};\n",
                   "main.cpp": f'#include "api.h"\n{PRINT}lib::Vector3d v;\nint main() {{ printf("1"); }}\n'})
    project.database(flags=["-isystem", "../system"]).apply_patch()
    assert "vectors.hpp" not in (project.root / "api.h").read_text() and output_of(project)


def test_a_class_that_a_librarys_macro_declares_keeps_its_header(project):
    files = {**library(UMBRELLA), "../system/lib/made.hpp":
             ONCE + "#include <lib/box.hpp>\n#define MAKE(name) struct name {};\nnamespace lib {\nMAKE(Made)\n}\n"}
    project.write({**files, **USERS, "api.h": ONCE + "#include <lib/made.hpp>\ntypedef lib::Made Api;\n"})
    assert project.database(flags=["-isystem", "../system"]).json("advise")["advice"] == []
