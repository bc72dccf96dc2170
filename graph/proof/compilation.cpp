#include "graph/proof/compilation.hpp"

#include <unordered_map>

#include <nlohmann/json.hpp>

#include "graph/support/sorted.hpp"

namespace includelens {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CompilerError, path, line, message, isInInstantiation)

namespace {

/// Replaces each of the code's symbols by what `translate` gives for it.
template <class Translate>
void translateSymbols(EmittedCode& code, Translate translate) {
  for (Symbol& symbol : code.undefined) symbol = translate(symbol);
  for (CodeBlock& block : code.blocks) {
    if (block.name != noSymbol) block.name = translate(block.name);
    for (Symbol& symbol : block.globals) symbol = translate(symbol);
  }
}

/// A unit has thousands of blocks, so theirs are stored without the names of the fields.
auto storedFieldsOf(CodeBlock& block) {
  return std::tie(block.name, block.linkage, block.role, block.isFunction, block.isWritable, block.isAlias,
                  block.hash, block.locals, block.globals);
}

}  // namespace

// The table of symbols differs from run to run, so a result carries its own.
std::string bytesOf(const Compilation& result, const SymbolTable& symbols) {
  EmittedCode code = result.code;
  std::vector<std::string_view> names;
  std::unordered_map<Symbol, Symbol> places;
  translateSymbols(code, [&](Symbol symbol) {
    const auto [place, isNew] = places.try_emplace(symbol, static_cast<Symbol>(names.size()));
    if (isNew) names.emplace_back(symbols.text(symbol));
    return place->second;
  });
  nlohmann::json blocks = nlohmann::json::array();
  for (CodeBlock& block : code.blocks) blocks.emplace_back(storedFieldsOf(block));
  std::string bytes;
  nlohmann::json::to_msgpack({{"errors", result.errors},
                              {"names", names},
                              {"undefined", code.undefined},
                              {"blocks", std::move(blocks)}},
                             bytes);
  return bytes;
}

std::optional<Compilation> compilationIn(std::string_view bytes, SymbolTable& symbols) try {
  const nlohmann::json stored = nlohmann::json::from_msgpack(bytes);
  Compilation result;
  stored.at("errors").get_to(result.errors);
  stored.at("undefined").get_to(result.code.undefined);
  for (const nlohmann::json& fields : stored.at("blocks")) {
    auto field = fields.begin();
    std::apply([&](auto&... value) { ((field++)->get_to(value), ...); },
               storedFieldsOf(result.code.blocks.emplace_back()));
  }
  std::vector<Symbol> used;
  for (const nlohmann::json& name : stored.at("names"))
    used.push_back(symbols.intern(name.get_ref<const std::string&>()));
  translateSymbols(result.code, [&](Symbol place) { return used.at(place); });
  sortUnique(result.code.undefined);
  result.verdict = result.errors.empty() ? Compilation::Verdict::passed : Compilation::Verdict::failed;
  return result;
} catch (const nlohmann::json::exception&) {
  return {};
}

}  // namespace includelens
