#include "graph/lex/include_lines.hpp"

#include <algorithm>
#include <mutex>

#include "graph/lex/lexer.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// Where each line starts, and lastly the text's end.
std::vector<std::size_t> lineStartsOf(std::string_view text) {
  std::vector<std::size_t> starts{0};
  for (const std::string_view line : splitLines(text)) starts.push_back(starts.back() + line.size());
  starts.push_back(text.size());
  return starts;
}

/// Making a table of names costs more than lexing a small file, so tables are used again. They are not kept
/// by thread, since MinGW corrupts a `thread_local` before it destroys it.
struct SpareTables {
  struct Table {
    NameTable names{lex::knownSpellings};
    std::size_t directivesSeen = 0;
  };
  std::mutex mutex;
  std::vector<std::unique_ptr<Table>> tables;

  std::unique_ptr<Table> take() {
    const std::scoped_lock lock(mutex);
    if (tables.empty()) return std::make_unique<Table>();
    std::unique_ptr<Table> table = std::move(tables.back());
    tables.pop_back();
    return table;
  }

  void giveBack(std::unique_ptr<Table> table) {
    constexpr std::size_t directivesPerTable = 20'000;
    const std::scoped_lock lock(mutex);
    if (table->directivesSeen <= directivesPerTable) tables.push_back(std::move(table));
  }
};

/// The ids of the names in `file` mean nothing afterwards.
void lexAlone(std::string_view text, lex::SourceFile& file, std::vector<IncludeLine>* includes) {
  // It is never destroyed, since a worker may still be lexing when the program exits.
  static auto* const spare = new SpareTables;
  std::unique_ptr<SpareTables::Table> table = spare->take();
  lex::LexBuffers buffers{.text = std::string(text)};
  lex::lexSource(buffers, 0, table->names, file, includes);
  table->directivesSeen += file.directives.size();
  spare->giveBack(std::move(table));
}

}  // namespace

std::vector<IncludeLine> includeLinesOf(std::string_view text) {
  lex::SourceFile file;
  std::vector<IncludeLine> includes;
  lexAlone(text, file, &includes);
  const std::uint32_t outermost = file.guard == noName ? 0 : 1;
  auto include = includes.begin();
  for (const lex::Directive& directive : file.directives) {
    if (isInclude(directive.kind)) (include++)->conditional = directive.region != outermost;
  }
  return includes;
}

std::vector<ModuleLine> moduleLinesOf(std::string_view text) {
  lex::SourceFile file;
  lexAlone(text, file, nullptr);
  std::vector<ModuleLine> lines;
  for (const lex::Directive& directive : file.directives) {
    if (isModuleLine(directive.kind))
      lines.push_back({directive.line, std::string(directive.body()),
                       directive.kind == lex::DirectiveKind::moduleImport});
  }
  return lines;
}

std::string withIncludesDeleted(std::string_view text, const std::set<std::uint32_t>& lines) {
  const std::vector<IncludeLine> includes = includeLinesOf(text);
  const std::vector<std::size_t> starts = lineStartsOf(text);
  std::vector<bool> deleted(text.size());
  for (const std::uint32_t line : lines) {
    const auto include = std::ranges::find(includes, line, &IncludeLine::line);
    if (include == includes.end()) throw InputError("line " + std::to_string(line) + " holds no #include");
    // A comment that began earlier may end on this line, before the directive.
    const std::string_view lead = text.substr(starts[line - 1], include->nameBegin - starts[line - 1]);
    const std::size_t commentEnd = lead.find("*/");
    const std::size_t begin = starts[line - 1] + (commentEnd < lead.find("/*") ? commentEnd + 2 : 0);
    for (std::size_t at = begin; at < starts[include->lastLine]; ++at) deleted[at] = true;
  }
  std::string kept;
  for (std::uint32_t number = 1; number < starts.size(); ++number) {
    std::string line;
    for (std::size_t at = starts[number - 1]; at < starts[number]; ++at) {
      if (!deleted[at] || text[at] == '\n' || text[at] == '\r') line += text[at];
    }
    if (!lines.contains(number) || !withoutBlanks(line).empty()) kept += line;
  }
  return kept;
}

}  // namespace includelens
