"""Generates small projects whose includes hang on every feature of the preprocessor.

Each condition chooses between two files of its own, so the set of files read shows how it came out.
"""

import random

VALUES = ["A", "B", "C", "D"]
FOLDERS = ["one", "two", "three"]
PRELUDE = """\
#define CAT_(a, b) a##b
#define CAT(a, b) CAT_(a, b)
#define TEXT_(x) #x
#define TEXT(x) TEXT_(x)
#define SAME(x) x
#define AGAIN(x) x
#define NOTHING
#define LATER(f) f NOTHING
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define FOURTH(a, b, c, d, ...) d
#define COUNT(...) FOURTH(__VA_ARGS__, 3, 2, 1, 0)
#define ONE_MORE(first, rest...) COUNT(first, ##rest)
#define ANY(...) (0 __VA_OPT__(+ 1))
#define JOINED(a, ...) a##__VA_OPT__(1)##0
#define ANGLED(folder,name) <folder/name.h>
#define PICK_0 7
#define PICK_1 (PICK_1 + 3)
#define HAS_A defined(A)
"""
LITERALS = ["0", "1", "2", "7", "-1", "010", "0x1F", "0b11", "1u", "3UL", "0xFFFFFFFFFFFFFFFF", "'a'", r"'\n'",
            r"'\377'", "L'z'", "'ab'", "true", "unknown", "__INCLUDE_LEVEL__", "PICK_1", "HAS_A"]
OPERATORS = ["+", "-", "*", "&", "|", "^", "&&", "||", "<", ">", "<=", ">=", "==", "!="]
CODE = ["int x = 4 / 2 % 3;", 'const char *s = "/* \\" #include";', "char c = '\"';", "// a comment \\\n#error joined",
        "/* a comment\n#error hidden\n*/", "int y; /*\n*/ int z;", "char q = '\\''; /* it's\n#error hidden */", "",
        "int spl\\\niced;", "#", "#pragma unknown it's"]
CXX_CODE = ['auto r = R"x(\n#error raw )"\n)x";', "int n = 1'000; /* '\n#error hidden */", "auto u = u8\"/*\";"]


class Program:
    CXX_STANDARDS = ["-std=c++17", "-std=gnu++20"]
    C_STANDARDS = ["-std=gnu11", "-std=c17"]
    prelude = PRELUDE

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.cxx = self.random.random() < 0.7
        self.files = {}
        self.headers = [f"h{index}.h" for index in range(7)]
        for index, header in enumerate(self.headers):
            self.files[f"three/{header}"] = self.header(index, last=True)
            for folder in FOLDERS[:2]:
                if self.random.random() < 0.4:
                    self.files[f"{folder}/{header}"] = self.header(index, last=False)
        self.sources = [f"main{index}.{'cpp' if self.cxx else 'c'}" for index in range(3)]
        for source in self.sources:
            self.files[source] = self.saved(self.prelude + self.block(-1, 2, 9))

    def flags(self):
        choose = self.random.choice
        standard = choose(self.CXX_STANDARDS if self.cxx else self.C_STANDARDS)
        search = [choose(["-I", "-I", "-isystem"]) + folder for folder in FOLDERS[:2]]
        defines = [f"-D{name}={self.random.randrange(3)}" for name in VALUES if self.random.random() < 0.4]
        return [standard, *search, "-idirafter", "three", "-I.", *defines, *choose([[], ["-funsigned-char"]])]

    def saved(self, text):
        return text.replace("\n", self.random.choice(["\n", "\n", "\n", "\r\n", "\r"]))

    def marker(self):
        name = f"m{len(self.files)}"
        self.files[f"marks/{name}.h"] = ""
        return self.directive("include", self.random.choice([
            f"<marks/{name}.h>", f'"marks/{name}.h"', f"<marks//{name}.h>", f"TEXT(marks/{name}.h)",
            f"ANGLED(marks,{name})", f"TEXT(marks/CAT(m, {name[1:]}).h)", f'SAME("marks/{name}.h")']))

    def directive(self, keyword, rest=""):
        lead = self.random.choice(["#"] * 6 + ["  #  ", "%:", "/* a\n b */ #", "# /**/ ", "#\\\n"])
        return f"{lead}{keyword} {rest}{self.random.choice([''] * 4 + [' // why', ' /* a */'])}\n"

    def expression(self, depth):
        choose, inner = self.random.choice, lambda: self.expression(depth - 1)
        if depth == 0:
            return choose([choose(LITERALS[:-1]), choose(VALUES)])
        return choose([
            lambda: f"{inner()} {choose(OPERATORS)} {inner()}",
            lambda: f"({inner()}) {choose(OPERATORS)} \\\n {inner()}",
            lambda: f"{choose('!~-+')} {inner()}",
            lambda: f"({inner()} ? {inner()} : {inner()})",
            lambda: f"(({inner()}) {choose(['/', '%'])} {choose(['3', '-2', '2u'])})",
            lambda: f"(({inner()}) {choose(['<<', '>>'])} {choose(['1', '5', '63', '70'])})",
            lambda: f"MAX({inner()}, {inner()})",
            lambda: f"AGAIN(LATER(SAME)({inner()}))",
            lambda: f"CAT(PICK_, {choose(['0', '1', 'ANY_NAME'])})",
            lambda: f"{choose(['COUNT', 'ONE_MORE', 'ANY'])}({choose(['', 'x', 'NOTHING', 'x, y', '(x, y), z'])})",
            lambda: f"JOINED(2, {choose(['', 'x', 'NOTHING'])})",
        ])()

    def condition(self):
        choose = self.random.choice
        test = choose([f"defined {choose(VALUES)}", f"!defined({choose(VALUES)})", "HAS_A", "1", "1",
                       f"__has_include(<{choose(FOLDERS)}/{choose(self.headers)}>)",
                       f'__has_include("{choose(self.headers)}")', "__has_attribute(noreturn)"])
        joint, value = choose(["&&", "&&", "^"]), self.expression(self.random.randrange(4))
        return f"{test} {joint} ({value}) {choose(['> 1', '& 1', ''])}"

    def conditional(self, index, depth):
        def branch():
            return self.marker() + self.block(index, depth - 1, 2)

        keyword = self.random.choice(["if", "if", "if", "ifdef", "ifndef"])
        text = self.directive(keyword, self.condition() if keyword == "if" else self.random.choice(VALUES)) + branch()
        while self.random.random() < 0.3:
            text += self.directive("elif", self.condition()) + branch()
        return text + self.directive("else") + branch() + self.directive("endif")

    def statement(self, index, depth):
        choose = self.random.choice
        name, roll = choose(VALUES), self.random.random()
        if roll < 0.35 and depth > 0:
            return self.conditional(index, depth)
        if roll < 0.6 and index + 1 < len(self.headers):
            header = choose(self.headers[index + 1:])
            return self.directive("include", choose([f'"{header}"', f"<{header}>", f'"../three/{header}"'
                                                     if index >= 0 else f'"three/{header}"']))
        if roll < 0.75:
            return self.directive("undef", name) + self.directive("define", f"{name} ({self.expression(1)})")
        if roll < 0.8:
            return self.directive("undef", choose([name, f"GUARD_{self.random.randrange(len(self.headers))}"]))
        if roll < 0.88:
            return self.directive("pragma", f'{choose(["push_macro", "pop_macro"])}("{name}")')
        if roll < 0.9:
            return f"#if __LINE__ % 2\n{self.marker()}#endif\n"
        return choose(CODE + (CXX_CODE if self.cxx else [])) + "\n"

    def block(self, index, depth, length):
        return "".join(self.statement(index, depth) for _ in range(length))

    def header(self, index, last):
        body = self.marker() + self.block(index, 1, 3)
        if not last:
            header = f"<{self.headers[index]}>"
            # Reached by another path, it would find itself again.
            body += f"#if __INCLUDE_LEVEL__ < 12 && __has_include_next({header})\n#include_next {header}\n#endif\n"
        guard = f"GUARD_{index}" if last else f"GUARD_{len(self.files)}_EARLY"
        return self.saved(self.random.choice([
            body,
            f"#pragma once\n{body}",
            f"#ifndef {guard}\n#define {guard}\n{body}#endif\n",
            f"#if !defined({guard})\n#define {guard}\n{body}#endif\n{self.conditional(index, 1)}",
            f"#ifndef {guard}\n#define {guard}\n{body}#else\n{self.marker()}#endif",
        ]))


class OldGccProgram(Program):
    """For GCC 5, which has no __VA_OPT__."""

    CXX_STANDARDS = ["-std=c++14", "-std=gnu++14"]
    C_STANDARDS = ["-std=gnu11", "-std=c11"]
    prelude = PRELUDE.replace("__VA_OPT__(+ 1)", "+ 1").replace("__VA_OPT__(1)", "1")


class MicrosoftProgram(Program):
    """For clang-cl, with its search through open includers, aliases, backslashes and commas."""

    prelude = PRELUDE + """\
#define COMMA ,
#define LAST(first, ...) COUNT(first, __VA_ARGS__)
#define FORWARD(x) COUNT(a x b)
"""

    def flags(self):
        choose = self.random.choice
        search = [*choose([["/I", "one"], ["-Ione"], ["/external:Ione"], ["-imsvc", "one"]]),
                  *choose([["/Itwo"], ["-imsvctwo"], ["/clang:-iquote", "/clang:two"]])]
        defines = [f"{choose('/-')}D{name}{choose('=#')}{self.random.randrange(3)}" for name in VALUES
                   if self.random.random() < 0.4]
        return [choose(["/std:c++17", "-std:c++20"] if self.cxx else ["/std:c11"]), *search, "/imsvc", "three", "/I.",
                *defines, *choose([[], ["/J"], ["/UA"], ["/FIforced.h"], ["-O2", "-Ob1", "-MD"]])]

    def marker(self):
        self.files["forced.h"] = "#undef B\n#define B 2\n"
        roll, name = self.random.random(), f"m{len(self.files)}.h"
        if roll < 0.5:
            return super().marker()
        self.files[f"marks/{name}"] = ""
        if roll < 0.6:
            return f'#include "marks\\{name}"\n'
        if roll < 0.7:
            opening, closing = self.random.choice(['""', "<>"])
            return (f"#pragma include_alias( {opening}alias{closing}, {opening}marks/{name}{closing} )\n"
                    f"#include {opening}alias{closing}\n")
        # Which of these is found depends on the files that are open.
        for folder in self.random.sample(["", "one/", "two/", "three/"], 2):
            self.files[f"{folder}near/{name}"] = ""
        self.files[f"near/{name}"] = ""
        return f'#include "near/{name}"\n'

    def expression(self, depth):
        if self.random.random() < 0.15:
            return self.random.choice(["LAST(x)", "LAST(x,)", "LAST(x, y)", "FORWARD(COMMA)", "2i64", "1ui8"])
        return super().expression(depth)
