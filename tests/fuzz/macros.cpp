// Runs the definitions and conditions of any text through the expander. Touches no file.
#include "graph/scan/condition.hpp"
#include "graph/scan/initial_macros.hpp"
#include "tests/support/invented_toolchain.hpp"

namespace {

using namespace includelens;

class FixedBuiltins : public scan::BuiltinSource {
  bool hasInclude(scan::HeaderName header, bool next) override { return header.angled != next; }
  std::optional<bool> isResourceEmpty(scan::HeaderName resource) override {
    if (resource.angled) return std::nullopt;
    return resource.name % 2 == 0;
  }
  std::int64_t answerQuery(const std::string& query) override { return std::ssize(query); }
  std::string valueOf(NameId builtin) override { return builtin % 2 == 0 ? "1" : "\"a.h\""; }
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const Dialect dialect{.family = size % 2 == 0 ? CompilerFamily::gcc : CompilerFamily::clang};
  NameTable names(lex::knownSpellings);
  scan::MacroTable macros;
  scan::InitialMacros initial(names);
  initial.install(test::inventedSetups(dialect)->setupFor({}), macros);
  lex::LexBuffers buffers{.text = std::string(reinterpret_cast<const char*>(data), size)};
  lex::SourceFile file;
  lex::lexSource(buffers, 0, names, file);

  FixedBuiltins builtins;
  scan::Expander expander(macros, names, builtins);
  for (const lex::Directive& directive : file.directives) {
    if (directive.kind == lex::DirectiveKind::define) {
      macros.bind(directive.name, {&directive});
      continue;
    }
    try {
      expander.start(directive.parsed(names).tokens, dialect);
      if (isInclude(directive.kind)) {
        expander.nextHeaderName();
      } else {
        scan::evaluateCondition(expander);
      }
    } catch (const lex::DirectiveError&) {
      if (expander.work() > 100'000) break;  // One bomb is enough for an input.
    }
  }
  return 0;
}
