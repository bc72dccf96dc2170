#include "graph/proof/coff_assembly.hpp"

#include <set>
#include <span>

#include <fmt/format.h>

#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// `.text$f` is GCC's section for the symbol f. In other sections, what follows the `$` sets the order.
std::string elfNameOf(std::string_view section) {
  const std::size_t dollar = std::min(section.find('$'), section.size());
  const std::string_view base = section.substr(0, dollar);
  if (base == ".CRT") return fmt::format(".init_array{}", section);
  std::string name(base == ".rdata"   ? ".rodata"
                   : base == ".xdata" ? ".gcc_except_table"
                   : base == ".tls"   ? ".tdata"
                                      : base);
  if (name == base && !base.starts_with(".text") && !isAmong(base, ".data .bss")) return std::string(section);
  return dollar + 1 < section.size() ? fmt::format("{}.{}", name, section.substr(dollar + 1)) : name;
}

class CoffTranslator {
public:
  std::string translate(std::string_view assembly) {
    const std::vector<std::string_view> lines = fieldsOf(assembly, "\r\n");
    for (std::size_t at = 0; at < lines.size(); ++at) {
      const std::string_view line = withoutBlanks(lines[at]);
      const std::string_view operation = line.substr(0, line.find_first_of(" \t"));
      const std::string_view operands = withoutBlanks(line.substr(operation.size()));
      if (operation == ".def") {
        at += describeSymbol(std::span(lines).subspan(at)) - 1;
      } else if (operation == ".section") {
        const bool isLinkedOnce =
            at + 1 < lines.size() && withoutBlanks(lines[at + 1]).starts_with(".linkonce");
        enterSection(operands, isLinkedOnce);
        at += isLinkedOnce ? 1 : 0;
      } else {
        (elf_ += line) += '\n';
      }
    }
    return std::move(elf_);
  }

private:
  /// `.def f; .scl 2; .type 32; .endef` declares a function. Returns how many lines it takes.
  std::size_t describeSymbol(std::span<const std::string_view> lines) {
    std::string text;
    std::size_t count = 0;
    while (count < lines.size() && !withoutBlanks(text).ends_with(".endef")) text += lines[count++];
    const std::vector<std::string_view> words = fieldsOf(text, " \t;");
    if (words.size() > 3 && words[words.size() - 2] == "32")
      elf_ += fmt::format(".type {},@function\n", words[1]);
    return count;
  }

  /// Clang writes `NAME,"FLAGS",SELECTION,SYMBOL` for a section of one symbol's.
  void enterSection(std::string_view operands, bool isLinkedOnce) {
    std::vector<std::string_view> fields = fieldsOf(operands, ",");
    fields.resize(4);
    std::string name = elfNameOf(fields[0]);
    if (!fields[3].empty()) name += fmt::format(".{}", fields[3]);
    if (isLinkedOnce || isAmong(fields[2], "discard largest newest same_size same_contents"))
      mergedByLinker_.insert(name);
    elf_ +=
        fmt::format(".section {},{}{}\n", name, fields[1], mergedByLinker_.contains(name) ? ",comdat" : "");
  }

  std::string elf_;
  std::set<std::string> mergedByLinker_;
};

}  // namespace

std::string coffAsElf(std::string_view assembly) { return CoffTranslator().translate(assembly); }

}  // namespace includelens
