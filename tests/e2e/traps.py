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


def declared(name):
    """A base that only declares a class, and gives pointers and references to one."""
    return (f"struct {name}@;\ninline void* room@() {{ alignas(16) static int raw[8] = {{2, 3, 4, 5}}; return raw; }}\n"
            f"inline {name}@* first@() {{ return static_cast<{name}@*>(room@()); }}\n"
            f"inline {name}@& only@() {{ return *first@(); }}\n")


PLAIN = "struct Cell@ { int weight; int twice() const { return 2 * weight; } };"
DERIVED = "struct Cell@ : Other@, Base@ {};"
BASES = "struct Base@ { int id; }; struct Other@ { int id; };\n"

# The loaded build would show each of these needs, so they matter only in text that it does not compile.
NEEDS = {
    "pointer arithmetic": Trap(declared("Cell"), PLAIN, "(first@() + 1 != first@())"),
    "a member of a result": Trap(declared("Cell"), PLAIN, "only@().twice()"),
    "a size": Trap(declared("Cell"), PLAIN, "sizeof(only@())"),
    "a structured binding": Trap(declared("Cell"), PLAIN, "[] { auto [weight] = only@(); return weight; }()"),
    "a loop": Trap(declared("Cell"),
                   "struct Cell@ { int n[2]; int* begin() { return n; } int* end() { return n + 2; } };",
                   "[] { int sum = 0; for (int n : only@()) sum += n; return sum; }()"),
    "a second base": Trap(declared("Cell") + BASES, DERIVED, "((Base@*)first@())->id"),
    "an overload for a base": Trap(declared("Cell") + BASES + "inline int kind@(Base@*) { return 2; }\n"
                                   "inline int kind@(void*) { return 1; }", DERIVED, "kind@(first@())"),
    "a template's call": Trap(declared("Cell") + "template <class T> int audit@(T& t) { return t.twice(); }",
                              PLAIN, "audit@(only@())"),
    "a template's chain": Trap(declared("Cell") + "struct Row@ { Cell@& cell() { return only@(); } };\n"
                               "template <class T> int audit@(T t) { return sizeof(t.cell()); }", PLAIN,
                               "audit@(Row@())"),
    "a member outside its template": Trap(
        declared("Cell") + "struct Row@ { Cell@& cell() { return only@(); } };\n"
        "template <class T> struct Audit@ { int run(); };\n"
        "template <class T> int Audit@<T>::run() { return sizeof(T().cell()); }", PLAIN, "Audit@<Row@>().run()"),
    "a trailing result": Trap(declared("Cell") + "inline auto last@() -> Cell@* { return nullptr; }", PLAIN,
                              "sizeof(*last@())"),
    "a deduced result": Trap(declared("Cell") + "inline auto last@() { return first@(); }", PLAIN, "sizeof(*last@())"),
    "an alias": Trap(declared("Cell") + "typedef Cell@ Item@; using Entry@ = Item@;", PLAIN, "sizeof(Entry@)"),
    "a class declared in passing": Trap("struct Row@ { struct Cell@* cells; };", PLAIN, "sizeof(*Row@().cells)"),
    "a nested class": Trap("struct Row@ { struct Rep; Rep* rep; };", "struct Row@::Rep { int n[3]; };",
                           "sizeof(*Row@().rep)"),
    "an arrow": Trap(declared("Cell") + "struct Handle@ { Cell@* operator->() { return first@(); } };", PLAIN,
                     "Handle@()->weight"),
    "a conversion": Trap("struct Path@; inline int open@(const Path@&) { return 2; }",
                         "struct Path@ { Path@(const char*) {} };", 'open@("a")'),
    "an owned member": Trap("struct Cell@; template <class T> struct Own@ { int n = sizeof(T); };\n"
                            "template <class T> struct Row@ { Own@<Cell@> cell; };", PLAIN, "Row@<int>().cell.n"),
    "a constant with a parameter's name": Trap("inline int half@(int depth@) { return depth@ / 2; }",
                                               "constexpr int depth@ = 8;", "half@(depth@)"),
    "odd spacing": Trap("inline int flags@ = 6;", "constexpr int dirty@ = 2;", "(flags@ &dirty@)"),
    "a function in the argument's namespace": Trap(
        "namespace geo@ { struct Point {}; } template <class T> int valid@(T) { return 1; }",
        "namespace geo@ { inline int valid@(Point) { return 2; } }", "valid@(geo@::Point())"),
    "a literal": Trap("", 'constexpr int operator""_kb@(unsigned long long n) { return int(n); }', "2_kb@"),
    "a macro's body": Trap("#define NOTE@() note@()", "inline int note@() { return 2; }", "NOTE@()"),
    "a pasted name": Trap("#define CAT@(a, b) a##b\n#define PROBE@(what) CAT@(on_, what)()",
                          "inline int on_open@() { return 2; }", "PROBE@(open@)"),
    "a generated name": Trap("#define OPS@(X) X(LOAD@) X(STORE@)\n#define AS_ENUM@(n) OP_##n,",
                             "enum { OPS@(AS_ENUM@) };", "OP_STORE@"),
    "an operator in a macro": Trap(
        "enum Level@ { High@ }; struct Sink@ { int operator<<(int) const { return 1; } };\n"
        "#define PRINT@(x) (Sink@() << (x))\ninline Level@ level@() { return High@; }",
        "inline int operator<<(const Sink@&, Level@) { return 2; }", "PRINT@(level@())"),
    "an operator in a template": Trap(
        "enum Level@ { High@ }; struct Sink@ { int operator<<(int) const { return 1; } };\n"
        "template <class T> int print@(T value) { return Sink@() << value; }",
        "inline int operator<<(const Sink@&, Level@) { return 2; }", "print@(High@)"),
    "an operator that a macro defines": Trap(
        "enum Level@ { High@ }; struct Sink@ { int operator<<(int) const { return 1; } };\n"
        "#define printer@(T) inline int operator<<(const Sink@&, T) { return 2; }", "printer@(Level@)",
        "(Sink@() << High@)"),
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
