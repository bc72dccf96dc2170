#include "graph/scan/initial_macros.hpp"

namespace includelens::scan {
namespace {

const Directive builtinMacro = [] {
  Directive directive;
  directive.kind = DirectiveKind::builtin;
  return directive;
}();

void applyDefinitions(const SourceFile& text, MacroTable& macros) {
  for (const Directive& directive : text.directives) {
    if (directive.kind == DirectiveKind::define) macros.bind(directive.name, {&directive});
    if (directive.kind == DirectiveKind::undef) macros.bind(directive.name, {});
  }
}

}  // namespace

LexRules lexRulesOf(const Dialect& dialect) {
  return static_cast<LexRules>(
      (dialect.rawStrings ? 0 : rule::noRawStrings) |
      (dialect.digitSeparators ? 0 : rule::noDigitSeparators) | (dialect.trigraphs ? rule::trigraphs : 0) |
      (dialect.digraphs ? 0 : rule::noDigraphs) | (dialect.lineComments ? 0 : rule::noLineComments) |
      (dialect.elifdef ? 0 : rule::noElifdef));
}

void InitialMacros::install(const PreprocessorSetup& setup, MacroTable& macros) {
  macros.clear();
  const Predefined& predefined = predefinedOf(setup.toolchain);
  for (const NameId name : predefined.builtins) macros.bind(name, {&builtinMacro});
  applyDefinitions(*predefined.macros, macros);
  for (const std::string& flag : setup.macroDirectives) {
    std::unique_ptr<SourceFile>& text = flags_[flag];
    if (!text) text = lexed(flag);
    applyDefinitions(*text, macros);
  }
}

const InitialMacros::Predefined& InitialMacros::predefinedOf(
    const std::shared_ptr<const Toolchain>& toolchain) {
  Predefined& predefined = predefined_[toolchain];
  if (predefined.macros) return predefined;
  for (NameId name = known("__FILE__"); name <= known("_Pragma"); ++name) predefined.builtins.push_back(name);
  for (const std::string& name : toolchain->operators()) predefined.builtins.push_back(names_.intern(name));
  predefined.macros = lexed(toolchain->predefinedMacros());
  return predefined;
}

std::unique_ptr<SourceFile> InitialMacros::lexed(const std::string& text) {
  auto file = std::make_unique<SourceFile>();
  buffers_.text = text;
  lexSource(buffers_, 0, names_, *file);
  return file;
}

}  // namespace includelens::scan
