// Assembles a SourceFile from the directive lines and code sizes that the lexer finds, in order.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/lex/source_file.hpp"

namespace includelens::lex {

class SourceBuilder {
public:
  SourceBuilder(SourceFile& file, LexRules rules, NameTable& names)
      : file_(file), rules_(rules), names_(names) {}

  void addCode(std::uint32_t bytes) { file_.regions[region_].codeBytes += bytes; }
  /// `rest` is the line after the keyword, less comments, splices and outer blanks.
  void addDirective(std::uint32_t line, std::string_view keyword, std::string_view rest);
  void addInclude(std::uint32_t line, DirectiveKind kind, IncludeStyle style, std::string_view name);
  void addModuleLine(std::uint32_t line, DirectiveKind kind, std::string_view rest) { add(line, kind, rest); }
  void addProblem(std::uint32_t line, std::string message);
  void finish();

private:
  Directive& add(std::uint32_t line, DirectiveKind kind, std::string_view body = {});
  void addNamed(std::uint32_t line, DirectiveKind kind, std::string_view rest);
  void noteOwnGuards(NameId name, std::string_view spelling);
  bool conditionMentions(std::uint32_t region, NameId name, std::string_view spelling) const;
  void addPragma(std::uint32_t line, std::string_view rest);
  void addBranch(std::uint32_t line, DirectiveKind kind, std::string_view rest);
  void closeBranch(bool hasLaterBranch);
  NameId findGuard() const;

  SourceFile& file_;
  LexRules rules_;
  NameTable& names_;
  std::uint32_t region_ = 0;
  std::vector<std::size_t> conditionOffsets_{0};  ///< By region, into the file's bodies.
};

}  // namespace includelens::lex
