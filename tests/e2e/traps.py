"""Headers that a program depends on without naming anything in them.

Each trap has a `base` header that its `call` names, and an `extra` header that changes what the call prints. `@` makes
the names unique. Behind the macros of `HIDE`, the extra is invisible to all but a compiler.
"""

from typing import NamedTuple

HIDE = ["-Dhide(...)=__VA_ARGS__", "-Dattribute=__attribute__", "-Dpragma=_Pragma"]
SAY = 'extern "C" int printf(const char*, ...);\n'


class Trap(NamedTuple):
    base: str
    extra: str
    call: str
    symbol: str = ""  # What verification names when the extra is lost. Empty if it cannot be hidden.


TRAPS = {
    "specialisation": Trap(
        "struct Point@ {}; template <class T> struct Codec@ { static int id() { return 1; } };\n"
        "template <class T> int codec@(T) { return Codec@<T>::id(); }",
        "template <> struct Codec@<Point@> { static int id() { return 2; } };",
        "codec@(Point@{})", "`Codec0<Point0>::id()`"),
    "variable specialisation": Trap(
        "struct Item@ {}; template <class T> constexpr int rank@ = 1;\n"
        "template <class T> int rankOf@(T) { return rank@<T>; }",
        "template <> constexpr int rank@<Item@> = 2;", "rankOf@(Item@{})", "0<Item0>"),
    "operator": Trap(
        "enum Level@ { High@ }; struct Sink@ { int operator<<(int) const { return 1; } };",
        "inline int operator<<(const Sink@&, Level@) { return 2; }",
        "(Sink@() << High@)", "`operator<<(Sink0 const&, Level0)`"),
    "overload for a template": Trap(
        "struct Key@ {}; template <class T> int describe@(const T&) { return 1; }\n"
        "template <class T> int show@(T value) { return describe@(value); }",
        "inline int describe@(Key@) { return 2; }", "show@(Key@{})", "`describe0(Key0)`"),
    "member body": Trap(
        "template <class T> struct Ring@ { T twice() const; };",
        "template <class T> T Ring@<T>::twice() const { return 2; }",
        "Ring@<int>().twice()", "`Ring0<int>::twice() const`"),
    "function body": Trap("int crc@();\ninline int check@() { return crc@(); }", "int crc@() { return 2; }",
                          "check@()", "`crc0()`"),
    "registrar": Trap("inline int& count@() { static int count = 1; return count; }",
                      "static const int registered@ = ++count@();", "count@()", "static initialisation"),
    "constructor function": Trap(
        "inline int& started@() { static int started = 1; return started; }",
        "__attribute__((constructor)) static void start@() { started@() = 2; }", "started@()", "`start0()`"),
    "destructor": Trap(
        "inline int& flushes@() { static int flushes = 1; return flushes; }\nstruct Journal@; Journal@* open@();\n"
        "#pragma GCC system_header\ntemplate <class T> int drop@(T* owned) { delete owned; return flushes@(); }",
        "struct Journal@ { ~Journal@() { ++flushes@(); } };",
        "drop@(reinterpret_cast<decltype(open@())>(::operator new(1)))", "`Journal0::~Journal0()`"),
    "redefined macro": Trap("inline int plain@() { return 1; } inline int checked@() { return 2; }",
                            "#define plain@ checked@", "plain@()"),
    "using directive": Trap("inline int pick@(long) { return 1; } namespace n@ { inline int pick@(int) { return 2; } }",
                            "using namespace n@;", "pick@(0)", "`n0::pick0(int)`"),
    "undefined macro": Trap("inline int least@() { return 2; }\n#define least@() 1", "#undef least@", "least@()"),
}


def hide(code):
    return "hide({})".format(code.replace("__attribute__", "attribute").replace("_Pragma", "pragma"))


def padding(name):
    """Declarations that nobody uses, so that a header is worth advice."""
    return "".join(f"int spare_{name}_{number}(int, int);\n" for number in range(10))


def headers(trap, number, hidden):
    extra = hide(trap.extra) if hidden else trap.extra
    texts = {"base@.h": f"#pragma once\n{trap.base}\n",
             "extra@.h": f'#pragma once\n#include "base@.h"\n{padding("extra@")}{extra}\n'}
    return {name.replace("@", str(number)): text.replace("@", str(number)) for name, text in texts.items()}
