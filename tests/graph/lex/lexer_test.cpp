#include <algorithm>
#include <random>

#include <doctest/doctest.h>

#include "graph/lex/byte_index.hpp"
#include "graph/lex/include_lines.hpp"
#include "graph/lex/source_file.hpp"
#include "graph/support/input_error.hpp"

namespace includelens {

TEST_CASE("vector and plain classification agree on every byte") {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    char bytes[64];
    for (char& byte : bytes) byte = static_cast<char>(random());
    REQUIRE((lex::classifyBytes(bytes) == lex::classifyBytesPlainly(bytes)));
  }
}

TEST_CASE("the byte index agrees with counting, at every length around a block's end") {
  lex::ByteIndex index;
  for (std::size_t length = 130; length-- > 0;) {
    std::string text;
    while (text.size() < length) text += "a \n/b"[text.size() * text.size() % 7 % 5];
    index.build(text);
    for (std::size_t at = 0; at <= length; ++at) {
      const std::string_view before(text.data(), at);
      REQUIRE(index.nextSpecial(at) == std::min(text.find('/', at), length));
      REQUIRE(index.nextNewline(at) == std::min(text.find('\n', at), length));
      REQUIRE(index.lineAt(at) == 1 + std::ranges::count(before, '\n'));
      REQUIRE(index.nonBlankBetween(0, at) == std::ranges::count_if(before, [](char c) { return c > ' '; }));
    }
  }
}

TEST_CASE("different files to which a volume gives one number are two files to #pragma once") {
  const auto identityOf = [](std::size_t contentHash, CompilerFamily family) {
    lex::SourceFile file;
    file.hasPragmaOnce = true;
    file.stamp.inode = 7;
    file.contentHash = contentHash;
    return file.onceIdentity(family);
  };
  for (const CompilerFamily family : {CompilerFamily::gcc, CompilerFamily::clang, CompilerFamily::msvc})
    CHECK(identityOf(1, family) != identityOf(2, family));
}

TEST_CASE("include lines know their place, style and condition") {
  const std::string text =
      "\xEF\xBB\xBF#ifndef G\r\n#define G\r#include <a b.h> /* c\n*/\n#if X\n# include_next \"d.h\"\n#endif\n"
      "// #include <no.h>\n#include NAME(x)\n#endif\n";
  const std::vector<IncludeLine> lines = includeLinesOf(text);
  REQUIRE(lines.size() == 3);
  const auto at = [&](std::string_view name) { return static_cast<std::uint32_t>(text.find(name)); };
  CHECK(
      (lines[0] == IncludeLine{3, 4, "a b.h", IncludeStyle::angled, false, false, at("a b.h"), at("> /*")}));
  CHECK((lines[1] == IncludeLine{6, 6, "d.h", IncludeStyle::quoted, true, true, at("d.h"), at("d.h") + 3}));
  CHECK((lines[2] ==
         IncludeLine{9, 9, "NAME(x)", IncludeStyle::computed, false, false, at("NAME"), at("NAME") + 7}));
}

TEST_CASE("a module directive starts its line, wherever that lies in a block") {
  const std::pair<const char*, const char*> cases[] = {
      {"import a.b;", "import a.b;"},
      {"export  import :part; // c", "import :part;"},
      {"/* c */ import /* d */ <a b>;", "import <a b>;"},
      {"import \\\na;", "import a;"},
      {"export module m:p;", "module m:p;"},
      {"module m;", "module m;"},
      {"module;", ""},
      {"module :private;", ""},
      {"import\na;", ""},
      {"import::name();", ""},
      {"import << 1;", ""},
      {"import = 1;", ""},
      {"imported a;", ""},
      {"export int a;", ""},
      {"int a; import b;", ""},
      {"int a; /*\n*/ import b;", ""},
      {"int a; \\\nimport b;", ""},
      {"// \\\nimport b;", ""},
      {"/*\nimport b;\n*/", ""},
      {"auto a = R\"(\nimport b;\n)\";", ""},
      {"#define A \\\nimport b;", ""},
  };
  for (const auto& [text, expected] : cases) {
    for (std::size_t blanks = 0; blanks < 140; ++blanks) {
      std::string found;
      for (const ModuleLine& line : moduleLinesOf("int first;\n" + std::string(blanks, ' ') + text))
        found += (line.isImport ? "import " : "module ") + line.written;
      INFO(std::string(text), " after ", blanks, " blanks");
      REQUIRE(found == expected);
    }
  }
}

TEST_CASE("deleting an include keeps the comment before it") {
  CHECK(withIncludesDeleted("/*\n*/ #include \\\r\n<a>\n#include <b>", {2}) == "/*\n*/\r\n\n#include <b>");
  CHECK_THROWS_AS(withIncludesDeleted("int a;\n", {1}), InputError);
}

}  // namespace includelens
