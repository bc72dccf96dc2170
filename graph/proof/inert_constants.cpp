#include "graph/proof/inert_constants.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "graph/lex/code_tokens.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/text_key.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// A plain number after `=` is left out, since that is how integers are defined.
bool initialisesWithLiterals(std::span<const CodeToken> tokens) {
  if (tokens.size() == 2) return tokens[0].is('=') && tokens[1].text.ends_with('"');
  return tokens.size() > 2 && std::ranges::all_of(tokens, [](const CodeToken& token) {
           return token.kind == CodeToken::Kind::literal || isAmong(token.text, "( ) { } , = - true false");
         });
}

std::string probeName(std::uint32_t line) { return fmt::format("includelens_probe_{}", line); }

const CodeBlock* probeIn(const Compilation& result, const SymbolTable& symbols, std::uint32_t line) {
  const auto found = std::ranges::find_if(result.code.blocks, [&](const CodeBlock& block) {
    return block.name != noSymbol && symbols.text(block.name) == probeName(line);
  });
  return found == result.code.blocks.end() ? nullptr : &*found;
}

}  // namespace

// A candidate has a line to itself, and reads `[static] const Type name` before its initialiser.
const std::vector<InertConstants::Constant>& InertConstants::candidatesIn(NodeId header) {
  const auto [known, added] = candidates_.try_emplace(header);
  if (!added || !graph_.ownership().isProjectFile(graph_.pathOf(header)) || !graph_.isIndexed(header))
    return known->second;
  const std::string text = graph_.textOf(header);
  const std::vector<std::string_view> lines = splitLines(text);
  const TokenizedText tokens = tokenizeCode(text);
  for (const Declaration& declaration : graph_.namesOf(header).declared.declarations) {
    if (declaration.kind != Declaration::Kind::value && declaration.kind != Declaration::Kind::prototype)
      continue;
    const auto onLine = std::ranges::equal_range(tokens.code, declaration.line, {}, &CodeToken::line);
    std::span<const CodeToken> line(onLine.begin(), onLine.end());
    const bool standsAlone = !line.empty() && line.back().is(';') &&
                             withoutBlanks(lines[declaration.line - 1]).starts_with(line[0].text) &&
                             lines[declaration.line - 1].find("/*") == std::string_view::npos &&
                             (line.data() == tokens.code.data() || isAmong(onLine.begin()[-1].text, "; { }"));
    if (!standsAlone) continue;
    line = line.subspan(line[0].is("static") ? 1 : 0);
    const auto name = std::ranges::find_if(
        line, [&](const CodeToken& token) { return keyOf(token.text) == declaration.name; });
    if (!line[0].is("const") || name == line.end() || name - line.begin() < 2) continue;
    const std::span<const CodeToken> type(line.begin() + 1, name);
    const std::span<const CodeToken> initialiser(name + 1, line.end() - 1);
    if (!std::ranges::all_of(type, [](const CodeToken& token) { return token.isName() || token.is("::"); }) ||
        !initialisesWithLiterals(initialiser))
      continue;
    std::string qualified;
    for (const std::string& space : graph_.scopeOf(declaration)) qualified += "::" + space;
    known->second.push_back(
        {declaration.line, std::string(lines[declaration.line - 1]),
         fmt::format("extern const {} {};", textAcross(type), name->text),
         fmt::format("decltype({}::{}) local {};", qualified, name->text, textAcross(initialiser)),
         textAcross(type) == "std::string"});
  }
  return known->second;
}

// The optimiser is the judge: a function that only makes and destroys the value must become an empty one. It
// cannot always see through a long string, which is known to do nothing but allocate.
InertConstants::Lost InertConstants::probe(const Subject& subject) {
  const NodeId header = subject.file;
  const std::vector<Constant>& constants = candidatesIn(header);
  const auto compileProbes = [&](bool optimises) {
    const auto function = [&](std::uint32_t line, std::string_view body) {
      return fmt::format("extern \"C\" {} void {}() {{ {} }}\n",
                         optimises ? "__attribute__((flatten, no_icf))" : "", probeName(line), body);
    };
    std::string code = function(0, "");
    for (const Constant& constant : constants) code += function(constant.line, constant.local);
    return compiler_.compileAfter(subject, code, optimises);
  };
  compiler_.show({});
  const Compilation optimised = compileProbes(true);
  const Compilation plain = compileProbes(false);
  const SymbolTable& symbols = compiler_.symbols();
  const CodeBlock* empty = probeIn(optimised, symbols, 0);
  Lost lost;
  for (const Constant& constant : constants) {
    const CodeBlock* reduced = probeIn(optimised, symbols, constant.line);
    const CodeBlock* whole = probeIn(plain, symbols, constant.line);
    // One that calls nothing needs no initialiser, and constant expressions may read it.
    if (empty == nullptr || reduced == nullptr || whole == nullptr || whole->globals.empty()) continue;
    if (!constant.isString && reduced->hash != empty->hash) continue;
    lost.macros.push_back(
        fmt::format("INCLUDELENS_OMIT_{}_{}", keyOfText(graph_.pathOf(header)), constant.line));
    compiler_.alwaysShow({graph_.pathOf(header), constant.line, 1,
                          fmt::format("#ifdef {}\n{}\n#else\n#line {}\n{}\n#endif\n", lost.macros.back(),
                                      constant.declaration, constant.line, constant.text)});
  }
  for (const CodeBlock& block : plain.code.blocks) {
    if (!lost.macros.empty() && block.linkage == CodeBlock::Linkage::comdat)
      lost.helpers.push_back(block.name);
  }
  return lost;
}

InertConstants::Lost InertConstants::lostBy(const Subject& subject, const Scan& unedited,
                                            const Scan& edited) {
  const UnitIndex unit = subject.variant == nullptr ? subject.unit : subject.variant->scanned;
  const PreprocessorSetup setup = unedited.setups().setupFor(unedited.database().entries[unit]);
  Lost lost;
  if (!setup.toolchain->dialect().cplusplus) return lost;
  for (const FileId read : unedited.filesOf(unit)) {
    if (std::ranges::binary_search(edited.readersOf(read), unit)) continue;
    const NodeId header = graph_.find(unedited.pathOf(read)).value_or(noFile);
    if (header == noFile || !graph_[header].own || candidatesIn(header).empty()) continue;
    const auto [known, added] = probed_.try_emplace({header, setup.toolchain.get(), setup.macroDirectives});
    if (added) known->second = probe({Subject::Kind::header, subject.unit, header, false, subject.variant});
    append(lost.macros, known->second.macros);
    append(lost.helpers, known->second.helpers);
  }
  return lost;
}

}  // namespace includelens
