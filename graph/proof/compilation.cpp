#include "graph/proof/compilation.hpp"

#include <algorithm>
#include <unordered_map>

#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

constexpr std::uint64_t moreFollows = 0x80;

/// A number takes a byte for every seven bits.
struct Packer {
  std::string bytes;

  void number(std::uint64_t value) {
    for (; value >= moreFollows; value >>= 7) bytes += static_cast<char>(value | moreFollows);
    bytes += static_cast<char>(value);
  }
  void text(std::string_view value) {
    number(value.size());
    bytes += value;
  }
};

struct Unpacker {
  struct Damaged {};
  std::string_view rest;

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64 && !rest.empty(); shift += 7) {
      const auto byte = static_cast<unsigned char>(rest[0]);
      rest.remove_prefix(1);
      value |= (byte & ~moreFollows) << shift;
      if (byte < moreFollows) return value;
    }
    throw Damaged();
  }
  std::size_t below(std::size_t end) {
    const std::uint64_t value = number();
    if (value >= end) throw Damaged();
    return value;
  }
  /// Each item of a list takes at least a byte.
  std::size_t count() { return below(std::max<std::size_t>(rest.size(), 1)); }
  std::string_view text() {
    const std::size_t size = count();
    const std::string_view value = rest.substr(0, size);
    rest.remove_prefix(value.size());
    return value;
  }
};

/// Mangled names are long and alike, so each is written as what follows its likeness to the one before.
std::unordered_map<Symbol, std::size_t> packSymbols(const EmittedCode& code, const SymbolTable& symbols,
                                                    Packer& out) {
  std::vector<Symbol> used = code.undefined;
  for (const CodeBlock& block : code.blocks) {
    used.push_back(block.name);
    append(used, block.globals);
  }
  sortUnique(used);
  std::erase(used, noSymbol);
  std::ranges::sort(used, {}, [&](Symbol symbol) { return std::string_view(symbols.text(symbol)); });
  std::unordered_map<Symbol, std::size_t> places{{noSymbol, 0}};
  out.number(used.size());
  std::string_view previous;
  for (const Symbol symbol : used) {
    const std::string_view name = symbols.text(symbol);
    const std::size_t shared = std::ranges::mismatch(name, previous).in1 - name.begin();
    out.number(shared);
    out.text(name.substr(shared));
    places.emplace(symbol, places.size());
    previous = name;
  }
  return places;
}

void packCode(const EmittedCode& code, const SymbolTable& symbols, Packer& out) {
  const std::unordered_map<Symbol, std::size_t> places = packSymbols(code, symbols, out);
  const auto list = [&](const std::vector<Symbol>& listed) {
    out.number(listed.size());
    for (const Symbol symbol : listed) out.number(places.at(symbol));
  };
  list(code.undefined);
  out.number(code.blocks.size());
  for (const CodeBlock& block : code.blocks) {
    out.number(places.at(block.name));
    out.number(static_cast<std::uint8_t>(block.linkage));
    out.number(static_cast<std::uint8_t>(block.role));
    for (const bool flag : {block.isFunction, block.isWritable, block.isAlias}) out.number(flag ? 1 : 0);
    out.number(block.hash);
    out.number(block.locals.size());
    for (const std::uint32_t local : block.locals) out.number(local);
    list(block.globals);
  }
}

EmittedCode unpackCode(Unpacker& in, SymbolTable& symbols) {
  std::vector<Symbol> used{noSymbol};
  std::string name;
  for (std::size_t left = in.count(); left > 0; --left) {
    name.resize(in.below(name.size() + 1));
    used.push_back(symbols.intern(name += in.text()));
  }
  const auto list = [&] {
    std::vector<Symbol> listed(in.count());
    for (Symbol& symbol : listed) symbol = used[in.below(used.size())];
    return listed;
  };
  EmittedCode code{.undefined = sortedUnique(list())};
  code.blocks.resize(in.count());
  for (CodeBlock& block : code.blocks) {
    block.name = used[in.below(used.size())];
    block.linkage = static_cast<CodeBlock::Linkage>(in.number());
    block.role = static_cast<CodeBlock::Role>(in.number());
    for (bool* flag : {&block.isFunction, &block.isWritable, &block.isAlias}) *flag = in.number() != 0;
    block.hash = in.number();
    block.locals.resize(in.count());
    for (std::uint32_t& local : block.locals)
      local = static_cast<std::uint32_t>(in.below(code.blocks.size()));
    block.globals = list();
  }
  return code;
}

}  // namespace

std::string bytesOf(const Compilation& result, const SymbolTable& symbols) {
  Packer out;
  out.number(result.errors.size());
  for (const CompilerError& error : result.errors) {
    out.text(error.path);
    out.number(error.line);
    out.text(error.message);
    out.number(error.isInInstantiation ? 1 : 0);
  }
  packCode(result.code, symbols, out);
  return std::move(out.bytes);
}

std::optional<Compilation> compilationIn(std::string_view bytes, SymbolTable& symbols) {
  Unpacker in{bytes};
  Compilation result;
  try {
    result.errors.resize(in.count());
    for (CompilerError& error : result.errors) {
      error.path = in.text();
      error.line = static_cast<std::uint32_t>(in.number());
      error.message = in.text();
      error.isInInstantiation = in.number() != 0;
    }
    result.code = unpackCode(in, symbols);
  } catch (const Unpacker::Damaged&) {
    return {};
  }
  result.verdict = result.errors.empty() ? Compilation::Verdict::passed : Compilation::Verdict::failed;
  return result;
}

}  // namespace includelens
