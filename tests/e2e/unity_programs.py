"""Programs that a plain unity build or precompiled header breaks, or silently changes.

A trap is some sources, and perhaps headers. `@` becomes the trap's number. `a@()` and `b@()` give what is printed.
"""

from typing import NamedTuple

LIBRARY = "#pragma once\n" + "".join(f"int spare{number}(int, int);\n" for number in range(8000))
PRINTF = 'extern "C" int printf(const char*, ...);\n'


class Trap(NamedTuple):
    first: str
    second: str
    header: str = ""
    unlinked: str = ""  # Nothing refers to this source.


USES_HEADER = '#include "trap@.h"\n'
TRAPS = {
    "two local constants": Trap("static const int size@ = 1; int a@() { return size@; }",
                                "static const int size@ = 2; int b@() { return size@; }"),
    "a header's static variable": Trap(USES_HEADER + "int a@() { return ++count@; }",
                                       USES_HEADER + "int b@() { return ++count@; }", "static int count@;"),
    "a static function's variable": Trap(USES_HEADER + "int a@() { return next@(); }",
                                         USES_HEADER + "int b@() { return next@(); }",
                                         "static int next@() { static int last; return ++last; }"),
    "a variable that a macro defines": Trap(USES_HEADER + "int a@() { return ++hits@; }",
                                            USES_HEADER + "int b@() { return ++hits@; }",
                                            "#define COUNTER@(name) static int name = 0;\nCOUNTER@(hits@)"),
    "a local overload": Trap("static int scale@(int) { return 1; } int a@() { return scale@(1); }",
                             "static int scale@(double) { return 2; } int b@() { return scale@(1); }"),
    "an operator": Trap(
        USES_HEADER + "static int operator+(Flag@, Flag@) { return 9; } int a@() { return on@ + on@; }",
        USES_HEADER + "int b@() { return on@ + on@; }", "enum Flag@ { on@ = 1 };"),
    "a macro": Trap("#define LIMIT@ 99\nint a@() { return LIMIT@; }",
                    "#ifndef LIMIT@\n#define LIMIT@ 1\n#endif\nint b@() { return LIMIT@; }"),
    "a macro that configures a header": Trap(
        "#define WIDE@\n" + USES_HEADER + "int a@() { return width@; }", USES_HEADER + "int b@() { return width@; }",
        "#ifdef WIDE@\nconst int width@ = 8;\n#else\nconst int width@ = 4;\n#endif"),
    "a using-directive": Trap(
        USES_HEADER + "using namespace fast@; int a@() { return pick@(1); }",
        USES_HEADER + "int b@() { return pick@(1); }",
        "inline int pick@(double) { return 1; } namespace fast@ { inline int pick@(int) { return 2; } }"),
    "a pragma": Trap("#pragma pack(1)\nint a@() { return 1; }",
                     "struct Pair@ { char tag; int value; }; int b@() { return sizeof(Pair@); }"),
    "a specialisation": Trap(
        USES_HEADER + "template <class T> struct Cost@<T*> { enum { value = 5 }; }; int a@() { return 0; }",
        USES_HEADER + "int b@() { return Cost@<int*>::value; }",
        "template <class T> struct Cost@ { enum { value = 1 }; };"),
    "the order of initialisers": Trap(
        PRINTF + 'static int said@ = printf("first@ "); int a@() { return said@; }',
        PRINTF + 'static int told@ = printf("second@ "); int b@() { return told@; }'),
    "an initialiser that reads another's object": Trap(
        "static int seven@() { return 7; } int base@ = seven@(); int a@() { return base@; }",
        "extern int base@; static int copy@ = base@; int b@() { return copy@; }"),
    "a member with an initialiser": Trap("int level@ = 1; int a@() { return level@; }", "int b@() { return 0; }",
                                         unlinked="extern int level@; static int raised@ = level@ = 7;"),
    "a member with an undefined symbol": Trap("int a@() { return 1; }", "int b@() { return 2; }",
                                              unlinked="int absent@(); int optional@() { return absent@(); }"),
    "a clash in Debug": Trap("#ifndef NDEBUG\nstatic int calls@;\n#endif\nint a@() { return 1; }",
                             "#ifndef NDEBUG\nstatic bool calls@;\n#endif\nint b@() { return 2; }"),
    "an overload under an option": Trap(
        "#ifdef EXTRA\nstatic int fit@(int) { return 1; }\n#endif\nint a@() { return 0; }",
        "static int fit@(double) { return 2; } int b@() { return fit@(1); }"),
}


def plain_sources(count, stem="plain"):
    return {f"{stem}{number}.cpp": f"#include <library.h>\nint {stem}{number}() {{ return {number}; }}\n"
            for number in range(count)}


def program(traps, plain=8):
    """Returns the files, and the sources of the static library in the order in which the traps need them."""
    files = plain_sources(plain)
    calls = [name.removesuffix(".cpp") for name in files]
    for number, trap in enumerate(traps):
        for stem, text in (("a", trap.first), ("b", trap.second), ("c", trap.unlinked)):
            if text:
                files[f"{stem}{number}.cpp"] = f"#include <library.h>\n{text}\n".replace("@", str(number))
        calls += [f"a{number}", f"b{number}"]
    sources = list(files)
    files |= {f"trap{number}.h": f"#pragma once\n{trap.header}\n".replace("@", str(number))
              for number, trap in enumerate(traps) if trap.header}
    prints = "".join(f'  int {call}(); printf("%d ", {call}());\n' for call in calls)
    return {**files, "main.cpp": f"{PRINTF}int main() {{\n{prints}}}\n"}, sources
