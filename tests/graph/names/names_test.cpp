#include <algorithm>
#include <string>

#include <doctest/doctest.h>

#include "graph/names/text/declarations.hpp"
#include "graph/names/text/layout.hpp"
#include "graph/names/text/uses.hpp"
#include "graph/proof/compiler_errors.hpp"
#include "graph/support/platform/files.hpp"

namespace includelens::advice {
namespace {

/// "type a::B" for each declaration but namespaces, with a `!` if one line can declare it.
std::string declaredIn(std::string_view text) {
  static constexpr const char* kinds[] = {"macro",  "type",      "forward",    "specialisation",
                                          "alias",  "prototype", "function",   "value",
                                          "member", "space",     "spaceAlias", "macroArgument"};
  const TokenizedText tokens = tokenizeCode(text);
  std::vector<CodeToken> all = tokens.code;
  for (const CodeDirective& directive : tokens.directives)
    all.insert(all.end(), directive.tokens.begin(), directive.tokens.end());
  const FileDeclarations found = declarationsOf(tokens);
  std::string listed;
  for (const Declaration& one : found.declarations) {
    if (one.kind == Declaration::Kind::space) continue;
    listed.append(listed.empty() ? "" : ", ").append(kinds[static_cast<int>(one.kind)]).append(" ");
    for (const std::string& space : found.scopes[one.scope]) listed += space + "::";
    const auto token = std::ranges::find(all, one.name, [](const CodeToken& t) { return keyOf(t.text); });
    listed += token == all.end() ? "?" : token->text;
    if (one.classKey != Declaration::ClassKey::none) listed += '!';
  }
  return listed;
}

TEST_CASE("declarations are found with their kind and namespace") {
  const std::pair<std::string_view, std::string> cases[] = {
      {"#define A(x) x\nclass B;", "macro A, forward B"},
      {"namespace a::b { struct C final : D<E> { int f(); }; }", "type a::b::C!, member a::b::f"},
      {"class API_EXPORT C {};", "type C!"},
      {"template <class T, int N = (1 > 2)> class C {};", "type C"},
      {"template <> struct hash<Key> {};", "specialisation hash"},
      {"inline namespace v1 { class C {}; }", "type v1::C"},
      {"namespace { class C {}; }", "type C"},
      {"QT_BEGIN_NAMESPACE class C {};", "type C"},
      {"namespace std VISIBLE(default) { extern ostream cout; }", "value std::cout"},
      {"enum E { a = f(1), b }; enum class F : int { c };", "type E, value a, value b, type F, member c"},
      {"typedef struct { int x; } P, *Q;", "member x, alias P, alias Q"},
      {"typedef std::map<A, B> M; typedef void (*F)(int); using U = V;", "alias M, alias F, alias U"},
      {"extern \"C\" { struct S* f(void); int g(int) NOTHROW; }", "prototype f, prototype g"},
      {"struct S make(void) { int local; } int C::method() { return 1; }", "function make"},
      {"C::C() : a{1}, b{2} {} const int n = 3;", "value n"},
      {"DECLARE(Thing) void f();", "macroArgument Thing, prototype f"},
      {"namespace fs = boost::filesystem; using namespace std;", "spaceAlias fs"},
      {"#if A\nvoid f() {\n#else\nvoid f(int) {\n#endif\n}\nint g();", "function f, prototype g"},
      {"#if 0\n{\n#endif\n/* class A; */ auto s = R\"x(\nclass B; )\" )x\"; // \\\nclass C;", "value s"},
  };
  for (const auto& [text, expected] : cases) CHECK(declaredIn(text) == expected);
}

TEST_CASE("an object that acts by being constructed is noticed") {
  const auto acts = [](std::string_view text) { return declarationsOf(tokenizeCode(text)).definesObjects; };
  for (const char* text : {"static Registrar r;", "static Registrar r(\"x\");", "const bool done = enrol();",
                           "struct { int x; } object;", "REGISTER_PLUGIN(Mine)"}) {
    CHECK_MESSAGE(acts(text), text);
  }
  for (const char* text :
       {"extern Registrar r;", "const int n = 3;", "constexpr int n = f();", "struct S { int x; };"}) {
    CHECK_FALSE_MESSAGE(acts(text), text);
  }
}

TEST_CASE("a class is used indirectly only if every mention is a pointer or a reference") {
  const auto indirect = [](std::string_view text) {
    const FileUses found = usesOf(tokenizeCode(text));
    return std::ranges::find(found.uses, "C", &Use::name)->onlyIndirect;
  };
  for (const char* text :
       {"C* p;", "void f(const C& a, C const* b, C&& c);", "friend class C;", "std::vector<C*> v;"}) {
    CHECK_MESSAGE(indirect(text), text);
  }
  for (const char* text :
       {"C* p; C q;", "C::Inner* p;", "unique_ptr<C> p;", "struct D : C {};", "#define N sizeof(C)"}) {
    CHECK_FALSE_MESSAGE(indirect(text), text);
  }
}

TEST_CASE("new lines go after the opening includes, inside the guard and outside conditions") {
  const std::pair<std::string_view, std::uint32_t> cases[] = {
      {"int x;\n", 1},
      {"// c\n#pragma once\n\nint x;\n", 3},
      {"#ifndef G\n#define G\nint x;\n#endif\n", 3},
      {"#ifndef N\n#define N 1\n#endif\nint x;\n", 1},
      {"#include <a>\n#if X\n#include <b>\n#endif\nint x;\n#include <c>\n", 2},
      {"#ifndef G\r#define G\r#include <a> /* \r */\rint x;\r#endif", 5},
  };
  for (const auto& [text, line] : cases) CHECK(layoutOf(text, tokenizeCode(text)).preambleEnd == line);
}

TEST_CASE("no prefix of a text, and no depth of brackets, upsets the readers") {
  const std::string text =
      "#if A\nnamespace a { template <class T> struct B : C<T> { enum { d }; using e = f; } g;\n"
      "#else\ntypedef int (*h)(); extern \"C\" { void operator<<(); R\"x( '\\' /* \\";
  for (std::size_t size = 0; size <= text.size(); ++size) {
    const std::string prefix = text.substr(0, size);
    CHECK(usesOf(tokenizeCode(prefix)).uses.size() <= size);
    CHECK(declarationsOf(tokenizeCode(prefix)).declarations.size() <= size);
  }
  std::string deep;
  for (int level = 0; level < 20'000; ++level) deep += "namespace a {";
  CHECK(declarationsOf(tokenizeCode(deep)).scopes.size() < 200);
}

TEST_CASE("errors are read as GCC and Clang write them") {
  const std::vector<CompilerError> errors = errorsIn(
      "In file included from a.cpp:1:\n"
      "no/b.h:3:14: error: 'cast' is not a member of 'boost'; did you mean 'last'?\n"
      "    3 | x: error: y\n"
      "/no/c d.h:7: fatal error: incomplete type ‘const a::B<int>’\n"
      "cc1plus: error: bad flag\n",
      "/none");
  REQUIRE(errors.size() == 3);
  CHECK(errors[0].path == platform::realPath("/none/no/b.h"));
  CHECK(errors[0].line == 3);
  CHECK(namesQuotedIn(errors[0].message) == std::vector<std::string>{"cast", "boost"});
  CHECK(errors[1].path == platform::realPath("/no/c d.h"));
  CHECK(namesQuotedIn(errors[1].message) == std::vector<std::string>{"B"});
  CHECK(errors[2].path.empty());
  CHECK(errors[2].message == "bad flag");
}

TEST_CASE("an error in a template's instantiation is told from the others") {
  std::vector<bool> inInstantiation;
  for (const CompilerError& error : errorsIn("a.h: In instantiation of 'void f(T) [with T = A]':\n"
                                             "a.cpp:3:4:   required from here\n"
                                             "a.h:1:2: error: first\n"
                                             "a.h:1:9: error: second\n"
                                             "a.cpp: At global scope:\n"
                                             "a.cpp:7:1: error: third\n"
                                             "a.h:1:2: error: fourth\n"
                                             "a.cpp:3:4: note: in instantiation of function template 'f<A>'\n"
                                             "a.cpp:7:1: error: fifth\n",
                                             "/none")) {
    inInstantiation.push_back(error.isInInstantiation);
  }
  CHECK(inInstantiation == std::vector{true, true, false, true, false});
}

}  // namespace
}  // namespace includelens::advice
