"""A patch has to look as if the project's maintainer wrote it."""

import pytest
from test_advise import BIG, BULK, HOLDER, ONCE, USES_HOLDER, assert_compiles, changes

KEEP = "  // IWYU pragma: keep"


def patched(project, files, name):
    project.write({"big.h": BIG, "holder.h": HOLDER, "a.cpp": USES_HOLDER, **files}).database(flags=["-I."])
    project.apply_patch("holder.h")
    assert_compiles(project)
    return (project.root / name).read_text()


def before_and_after(picture):
    """Reads a text in which `+` and `-` start the lines that the patch adds and removes."""
    lines = picture.splitlines(keepends=True)
    return tuple("".join(line.removeprefix(own) for line in lines if not line.startswith(other))
                 for own, other in ("-+", "+-"))


SMALL = {f"{name}.h": ONCE + f"extern int {name};\n" for name in ("alpha", "zeta", "Zed", "b", "config")}
ADDED = {
    "in order": '#include "alpha.h"\n+#include "big.h"\n#include "holder.h"\n#include "zeta.h"\n',
    "after the source's own header": '#include "user.h"\n\n+#include "big.h"\n#include "holder.h"\n',
    "after a configuration header": '#include "config.h"\n+#include "big.h"\n#include "holder.h"\n',
    "in the block of its kind": '#include <cstddef>\n\n#include "alpha.h"\n+#include "big.h"\n#include "holder.h"\n',
    "with the file's own delimiters": "#include <alpha.h>\n+#include <big.h>\n#include <holder.h>\n",
    "above another line's comment": '#include "alpha.h"\n+#include "big.h"\n// This is for hold().\n'
                                    '#include "holder.h"\n',
    "below a heading": '#include <cstddef>\n\n// Our headers\n+#include "big.h"\n#include "holder.h"\n'
                       '#include "zeta.h"\n',
    "outside a condition": '+#include "big.h"\n#include "holder.h"\n#ifdef _WIN32\n#include "alpha.h"\n#endif\n',
    "past a condition within its block": '#include "Zed.h"\n#ifdef _WIN32\n#include "alpha.h"\n#endif\n'
                                         '#include "b.h"\n+#include "big.h"\n#include "holder.h"\n',
    "above a configuration header that is only in order": '#include "alpha.h"\n+#include "big.h"\n'
                                                          '#include "config.h"\n#include "holder.h"\n',
}


@pytest.mark.parametrize("picture", ADDED.values(), ids=ADDED)
def test_an_added_include_goes(project, picture):
    before, after = before_and_after(picture + "\nint (*held)() = hold;\napp::Big big;\n")
    assert patched(project, {**SMALL, "user.h": ONCE, "user.cpp": before}, "user.cpp") == after


STANDARD = {
    "in a block that mixes all kinds": "#include <algorithm>\n#include <holder.h>\n#include <map>\n+#include <set>\n"
                                       "#include <vector>\n",
    "after the C library's": '#include <stdio.h>\n#include <map>\n+#include <set>\n\n#include "holder.h"\n',
    "in a block of its own": '#include "holder.h"\n+\n+#include <set>\n',
}


@pytest.mark.parametrize("picture", STANDARD.values(), ids=STANDARD)
def test_an_added_standard_header_goes(project, picture):
    before, after = before_and_after(picture + "\nint (*held)() = hold;\nstd::set<int> all;\n")
    files = {"holder.h": ONCE + "#include <set>\nint hold();\n", "user.cpp": before}
    assert patched(project, files, "user.cpp") == after


WRAPPED = {
    "in the branch that holds the file":
        '// Copyright 2020\n#ifndef LITE\n#include "user.h"\n\n#include "alpha.h"\n+#include "big.h"\n'
        '#include "holder.h"\n\nint (*held)() = hold;\napp::Big big;\n#else\nint lite;\n#endif\n',
    "below the licence, if two branches have it":
        '// Copyright 2020\n+#include <set>\n#ifndef LITE\n#include "holder.h"\nint (*held)() = hold;\n'
        '#else\n#include "holder.h"\n#endif\nstd::set<int> all;\n',
}


@pytest.mark.parametrize("picture", WRAPPED.values(), ids=WRAPPED)
def test_in_a_file_whose_includes_are_all_conditional(project, picture):
    before, after = before_and_after(picture)
    files = {**SMALL, "holder.h": HOLDER.replace(ONCE, ONCE + "#include <set>\n"), "user.h": ONCE, "user.cpp": before}
    assert patched(project, files, "user.cpp") == after


def test_a_header_is_spelled_as_files_in_other_folders_spell_it(project):
    beside = {f"lib/{name}.cpp": '#include "big.h"\napp::Big ' + name + ";\n" for name in ("one", "two")}
    project.write({**beside, "lib/big.h": BIG, "holder.h": HOLDER.replace('"big.h"', "<big.h>"), "a.cpp": USES_HOLDER,
                   "tool/b.cpp": USES_HOLDER + "app::Big big;\n"}).database(flags=["-I.", "-Ilib"])
    assert changes(project.json("advise")) == ["-holder.h:2", "tool/b.cpp: #include <big.h>"]


def test_two_pieces_that_need_one_include_add_it_once(project):
    project.write({"big.h": BIG, "holder.h": HOLDER, "twin.h": HOLDER.replace("hold", "twin"), "a.cpp": USES_HOLDER,
                   "c.cpp": '#include "twin.h"\nint c = twin();\n',
                   "b.cpp": '#include "twin.h"\n' + USES_HOLDER + "int b = twin();\napp::Big big;\n"}).database()
    assert changes(project.json("advise")) == ["-holder.h:2", "-twin.h:2", 'b.cpp: #include "big.h"']


HEADERS = {
    "a comment goes with its line": '#pragma once\n#include "b.h"\n-// We need the big things.\n'
                                    '-#include "big.h"  // Big\n\nint hold(int = b);\n',
    "a licence stays": '// Copyright 2020\n-#include "big.h"\nint hold();\n',
    "a heading stays while it heads a line": '#pragma once\n\n// Our headers\n-#include "big.h"\n#include "b.h"\n\n'
                                             "int hold(int = b);\n",
    "no double blank line is left": '#pragma once\n\n-#include "big.h"\n-\nint hold();\n',
    "a declaration goes inside the namespace":
        '#pragma once\n\n-#include "big.h"\n-\nnamespace app {\n\n+struct Big;\n+\nint hold(Big* = nullptr);\n\n}\n'
        "using app::hold;\n",
    "a declaration joins the others":
        '#pragma once\n\n-#include "big.h"\n-\nnamespace app {\nclass Area;\n+struct Big;\nclass Cell;\n\n'
        "int hold(Big* = nullptr, Area* = nullptr, Cell* = nullptr);\n}\nusing app::hold;\n",
    "the project's forward header is used": '#pragma once\n-#include "big.h"\n+#include "big_fwd.h"\n'
                                            "int hold(app::Big* = nullptr);\n",
}


@pytest.mark.parametrize("picture", HEADERS.values(), ids=HEADERS)
def test_in_a_header(project, picture):
    before, after = before_and_after(picture)
    files = {**SMALL, "holder.h": before, "a.cpp": '#include "holder.h"\nint held = hold();\n'}
    if "big_fwd.h" in picture:
        files |= {"big_fwd.h": ONCE + "namespace app { struct Big; }\n",
                  "big.h": BIG.replace(ONCE, ONCE + '#include "big_fwd.h"\n')}
    assert patched(project, files, "holder.h") == after


def test_a_piece_has_to_pay_for_the_files_that_it_edits(project):
    heavy = ONCE + BULK.replace("bulk", "heavy") * 40
    users = {f"user{number}.cpp": '#include "heavy.h"' + KEEP + "\n" + USES_HOLDER + "app::Big big;\n"
             for number in range(8)}
    project.write({"big.h": BIG, "holder.h": HOLDER, "heavy.h": heavy, "a.cpp": USES_HOLDER, **users}).database()
    assert project.json("advise")["advice"] == []
    assert project.json("advise", "holder.h")["saves"]["codeBytes"] > 0
