#include "graph/advice/split/inline_bodies.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "graph/advice/plan/keep_reason.hpp"
#include "graph/advice/review/review.hpp"
#include "graph/cost/build_costs.hpp"
#include "graph/names/text/declaration_head.hpp"
#include "graph/support/words.hpp"

namespace includelens::advice {
namespace {

struct FunctionBody {
  InlineBodies::Function function;
  Tokens tokens;
};

/// Returns the name before the parameters, or nothing if the head is not a function's.
std::optional<InlineBodies::Function> functionIn(const Head& head) {
  const Tokens tokens = head.tokens;
  for (std::size_t at = 0; at + 1 < tokens.size() && !tokens[at].is('='); at = nextOutside(tokens, at)) {
    if (tokens[at].is("operator")) {
      std::string name;
      for (std::size_t next = at; next < tokens.size() && (next < at + 2 || !tokens[next].is('(')); ++next)
        name += tokens[next].text;
      return InlineBodies::Function{name, tokens[at].line};
    }
    if (tokens[at].isName() && tokens[at + 1].is('(') && !looksLikeMacro(tokens[at].text))
      return InlineBodies::Function{std::string(tokens[at].text), tokens[at].line};
  }
  return {};
}

/// Callers have to see the body of a template, and of a function that is constant or deduces its type.
std::vector<FunctionBody> movableBodiesIn(Tokens code) {
  std::vector<FunctionBody> bodies;
  for (std::size_t at = 0; at < code.size();) {
    const Head head = readHead(code, at);
    const bool opensScope = head.opensNamespace() || head.definesType();
    if (!head.hasBody || (opensScope && !head.has("template"))) {
      ++at;
      continue;
    }
    const std::size_t open = std::exchange(at, afterGroup(code, at));
    const auto pins = [&](std::string_view keyword) { return head.has(keyword); };
    const std::optional<InlineBodies::Function> function = functionIn(head);
    if (function && std::ranges::none_of(fieldsOf("template constexpr consteval auto", " "), pins))
      bodies.push_back({*function, code.subspan(open, at - open)});
  }
  return bodies;
}

/// Returns the bodies that mention the names, or nothing if any other part of the header does.
std::set<std::size_t> bodiesAloneUsing(std::span<const std::string> names, const TokenizedText& text,
                                       const std::vector<FunctionBody>& bodies) {
  std::set<std::string_view> words;
  for (const std::string_view name : names) words.insert(withoutQualifier(name));
  const auto isMention = [&](const CodeToken& token) { return words.contains(token.text); };
  std::ptrdiff_t mentions =
      std::ranges::count_if(text.code, isMention) + std::ranges::count_if(text.otherCode, isMention);
  for (const CodeDirective& directive : text.directives) {
    if (directive.name != "include") mentions += std::ranges::count_if(directive.tokens, isMention);
  }
  std::set<std::size_t> found;
  for (std::size_t at = 0; at < bodies.size(); ++at) {
    const std::ptrdiff_t inBody = std::ranges::count_if(bodies[at].tokens, isMention);
    mentions -= inBody;
    if (inBody > 0) found.insert(at);
  }
  return mentions == 0 ? found : std::set<std::size_t>();
}

}  // namespace

std::optional<InlineBodies> costlyBodiesIn(const Project& project, Needs needs, NodeId header,
                                           const HeaderBlocks& text, const TaskControl& control) {
  const std::vector<FunctionBody> bodies = movableBodiesIn(text.tokens.code);
  const Scan& scan = project.scan();
  const NodeId source = scan.sourceOf(scan.nearestReaderOf(project.scanned(header)));
  const bool hasSource = pathSimilarity(project.pathOf(source), project.pathOf(header)).sameStem;
  std::map<NodeId, std::set<std::size_t>> bodiesByInclude;
  std::vector<Need> staying = needs[header];
  std::vector<Need> leaving;
  std::erase_if(staying, [&](const Need& need) {
    // A doubt may come from any of the bodies, and this is only an estimate.
    if (need.isOfGuard) return true;
    std::set<std::size_t> users = bodiesAloneUsing(need.names, text.tokens, bodies);
    if (users.empty()) return false;
    bodiesByInclude[need.header].merge(users);
    leaving.push_back({need.providers, need.header, source, need.names});
    return true;
  });
  needs.set(header, std::move(staying));
  if (hasSource) needs.add(source, leaving);
  Removal lines;
  for (const NodeLink& link : project[header].links) {
    if (bodiesByInclude.contains(link.target) && !reasonToKeep(project, needs, {header, link.line}, true))
      lines.push_back({header, link.line});
  }
  lines = withoutLinesThatDoNotPay(project, needs, {}, lines, control);
  if (lines.empty()) return {};
  const Review review(project, std::move(needs), {lines}, false, control);
  if (review.items().empty()) return {};
  InlineBodies result{.saves = savingBetween(scan, review.editedScan(), control)};
  std::set<std::size_t> moved;
  for (const NodeLine line : review.items()[0].lines) {
    result.includes.push_back(writtenAt(project, line));
    moved.merge(bodiesByInclude[project.targetAt(line)]);
  }
  for (const std::size_t body : moved) result.functions.push_back(bodies[body].function);
  return result.saves.codeBytes > 0 ? std::optional(result) : std::nullopt;
}

}  // namespace includelens::advice
