#include "graph/advice/split/block_graph.hpp"

#include <algorithm>
#include <utility>

#include "graph/names/text/declaration_head.hpp"
#include "graph/names/text/uses.hpp"
#include "graph/support/words.hpp"

namespace includelens::advice {
namespace {

NameKey keyOfUnqualified(std::string_view name) { return keyOf(withoutQualifier(name)); }

/// Code that calls one has a stream at hand, so it is the one kind of operator that may leave its type.
bool isStreamOperator(const Extension& extension) {
  return isAmong(extension.name, "operator<< operator>>") &&
         std::ranges::any_of(extension.subjects, isStream);
}

}  // namespace

struct BlockGraph::Reading {
  FileDeclarations declared;
  FileUses uses;
};

BlockGraph::BlockGraph(const MergedGraph& graph, const Needs& needs, NodeId header)
    : graph_(graph),
      needs_(needs),
      header_(header),
      text_(graph.textOf(header)),
      facts_(text_.blocks.size()) {
  std::vector<Reading> readings;
  for (std::size_t block = 0; block < size(); ++block) readings.push_back(read(block));
  for (std::size_t block = 0; block < size(); ++block) {
    linkUses(block, readings[block]);
    tieExtensions(block, readings[block]);
    // A using-directive can change the meaning of any name below it.
    for (std::size_t later = block + 1; readings[block].declared.usesNamespace && later < size(); ++later)
      facts_[later].required.insert(block);
  }
  for (std::size_t block = 0; block < size(); ++block) {
    for (const std::size_t required : facts_[block].required) facts_[required].requirers.insert(block);
  }
  findUsers();
}

BlockGraph::Reading BlockGraph::read(std::size_t block) {
  using enum Declaration::Kind;
  const TokenizedText tokens = text_.tokensOf(text_.blocks[block]);
  Reading reading{declarationsOf(tokens), usesOf(tokens)};
  const FileDeclarations& declared = reading.declared;
  BlockFacts& facts = facts_[block];
  facts.isFixed = text_.blocks[block].isFixed || declared.definesObjects || declared.definesSymbols ||
                  declared.usesNamespace;
  facts.line = UINT32_MAX;
  std::map<NameKey, std::string_view> spellings;
  const auto take = [&](const std::vector<CodeToken>& code) {
    for (const CodeToken& token : code) {
      facts.line = std::min(facts.line, token.line);
      facts.codeBytes += std::ssize(token.text);
      spellings.emplace(keyOf(token.text), token.text);
      // Qt's moc has to be told of each header with such a class.
      facts.isFixed |= isAmong(token.text, "Q_OBJECT Q_GADGET Q_NAMESPACE");
    }
  };
  take(tokens.code);
  for (const CodeDirective& directive : tokens.directives) take(directive.tokens);
  facts.line = facts.line == UINT32_MAX ? text_.blocks[block].lines.first : facts.line;

  facts.onlyForwards = true;
  for (const Declaration& one : declared.declarations) {
    if (one.kind == member) members_[one.name].insert(block);
    if (one.kind == member || one.kind == space || !spellings.contains(one.name)) continue;
    declared_[one.name].push_back({block, one.kind});
    const bool isAttribute = one.kind == prototype && looksLikeMacro(spellings[one.name]);
    if (one.kind != macroArgument && !isAttribute && (one.kind != value || !facts.definesType))
      facts.names.emplace_back(spellings[one.name]);
    facts.definesType |= one.kind == type;
    facts.onlyForwards &= one.kind == forward;
  }
  for (const Extension& extension : declared.extensions) {
    if (facts.names.empty() || extension.name.starts_with("operator")) facts.names.push_back(extension.name);
  }
  facts.onlyForwards &= !facts.names.empty() && declared.extensions.empty();
  return reading;
}

void BlockGraph::linkUses(std::size_t block, const Reading& reading) {
  using enum Declaration::Kind;
  BlockFacts& facts = facts_[block];
  std::set<std::string> spellings;
  for (const Use& use : reading.uses.uses) {
    spellings.insert(use.spelling());
    const auto found = declared_.find(keyOf(use.name));
    if (found == declared_.end() || use.qualifier == memberAccess || use.qualifier == "std") continue;
    const bool declaresIt = std::ranges::any_of(
        found->second, [&](const Declared& one) { return one.block == block && one.kind != forward; });
    for (const Declared& other : found->second) {
      // Overloads and specialisations stay together, or a call could compile and mean something else.
      const bool isRequired = declaresIt || (!use.onlyDeclared && !facts.onlyForwards &&
                                             (other.block < block || !use.onlyPointedTo));
      if (isRequired && other.block != block) facts.required.insert(other.block);
    }
  }
  const std::vector<Need>& needs = needs_[header_];
  for (std::size_t at = 0; at < needs.size(); ++at) {
    const auto isUsed = [&](const std::string& name) { return spellings.contains(name); };
    if (needs[at].user == header_ && std::ranges::any_of(needs[at].names, isUsed)) facts.needs.push_back(at);
  }
}

// Code can depend on an operator or a specialisation without naming it, so those go wherever their type does.
void BlockGraph::tieExtensions(std::size_t block, const Reading& reading) {
  using enum Extension::Kind;
  BlockFacts& facts = facts_[block];
  const auto tieToLatest = [&](const std::set<std::size_t>& subjects) {
    if (subjects.empty()) {
      facts.isFixed = true;
    } else if (*subjects.rbegin() != block) {
      facts_[*subjects.rbegin()].required.insert(block);
    }
  };
  for (const Extension& extension : reading.declared.extensions) {
    const bool isNamed = extension.kind == overload && !extension.name.starts_with("operator") &&
                         !isCustomisationPoint(extension.name);
    facts.isStreamOperator |= isStreamOperator(extension);
    if (isNamed || extension.kind == completion || isStreamOperator(extension)) continue;
    std::set<std::size_t> subjects;
    for (const NameKey subject : extension.subjects) {
      const auto found = declared_.find(subject);
      if (found == declared_.end()) continue;
      for (const Declared& one : found->second) {
        if (one.kind == Declaration::Kind::type || one.kind == Declaration::Kind::alias)
          subjects.insert(one.block);
      }
    }
    // A macro before a declaration is mostly an attribute of it.
    if (extension.kind == invocation && subjects.empty() && facts.names != std::vector{extension.name})
      continue;
    tieToLatest(subjects);
  }
  if (facts.names.empty()) tieToLatest(facts.required);
}

void BlockGraph::findUsers() {
  std::map<NodeId, std::vector<std::string>> names;
  for (const NodeId holder : graph_.files()) {
    if (!graph_[holder].reach.has(header_)) continue;
    for (const Need& need : needs_[holder]) {
      if (need.user != header_ && std::ranges::count(need.providers, header_) > 0)
        std::ranges::copy(need.names, std::back_inserter(names[need.user]));
    }
  }
  for (const auto& [user, used] : names) addUser(user, used);
}

void BlockGraph::addUser(NodeId user, const std::vector<std::string>& names) {
  BlockSet used(size());
  std::set<std::string_view> written;
  for (const std::string& name : names) {
    written.insert(withoutQualifier(name));
    if (const auto found = declared_.find(keyOfUnqualified(name)); found != declared_.end()) {
      for (const Declared& one : found->second) used[one.block] = true;
    }
  }
  // Several classes may have a member of one name. One that the file has anyway is taken to be meant.
  const BlockSet had = withRequired(used);
  for (const std::string& name : names) {
    const auto found = members_.find(keyOfUnqualified(name));
    if (found == members_.end() || declared_.contains(found->first) ||
        std::ranges::any_of(found->second, [&](std::size_t block) { return had[block]; }))
      continue;
    for (const std::size_t block : found->second) used[block] = true;
  }
  for (std::size_t block = 0; block < size(); ++block) {
    if (!used[block]) continue;
    facts_[block].users.insert(user);
    const std::vector<std::string>& declared = facts_[block].names;
    std::vector<std::string>& shown = namesUsedBy_[user];
    const std::size_t earlier = shown.size();
    std::ranges::copy_if(declared, std::back_inserter(shown),
                         [&](const std::string& name) { return written.contains(name); });
    // A member or an enumerator stands for its type.
    if (shown.size() == earlier && !declared.empty()) shown.push_back(declared[0]);
    if (facts_[block].onlyForwards) shown.resize(earlier);
  }
}

BlockSet BlockGraph::spread(BlockSet blocks, std::set<std::size_t> BlockFacts::* next) const {
  std::vector<std::size_t> pending;
  for (std::size_t block = 0; block < size(); ++block) {
    if (blocks[block]) pending.push_back(block);
  }
  while (!pending.empty()) {
    const std::size_t block = pending.back();
    pending.pop_back();
    for (const std::size_t other : facts_[block].*next) {
      if (!blocks[other]) pending.push_back(other);
      blocks[other] = true;
    }
  }
  return blocks;
}

// Blocks mostly require earlier ones, so one pass from the back settles nearly all.
std::vector<std::int64_t> BlockGraph::unitsNeedingEach() const {
  const std::span<const UnitIndex> readers = graph_.readersOf(header_);
  std::map<NodeId, IdSet<UnitIndex>> ofUser;
  std::vector<IdSet<UnitIndex>> units(size());
  std::set<std::size_t, std::greater<>> pending;
  for (std::size_t block = 0; block < size(); ++block) {
    for (const NodeId user : facts_[block].users) {
      const auto [known, isNew] = ofUser.try_emplace(user);
      for (const UnitIndex unit : isNew ? readers : readers.first(0)) {
        if (graph_[graph_.scan().sourceOf(unit)].reach.has(user)) known->second.add(unit);
      }
      units[block].addAll(known->second);
      pending.insert(block);
    }
  }
  while (!pending.empty()) {
    const std::size_t block = pending.extract(pending.begin()).value();
    for (const std::size_t required : facts_[block].required) {
      const std::size_t before = units[required].size();
      units[required].addAll(units[block]);
      if (units[required].size() != before) pending.insert(required);
    }
  }
  std::vector<std::int64_t> counts;
  for (const IdSet<UnitIndex>& needing : units) counts.push_back(std::ssize(needing));
  return counts;
}

BlockSet BlockGraph::blocksNeeding(NodeId included) const {
  BlockSet blocks(size());
  for (std::size_t block = 0; block < size(); ++block) {
    blocks[block] = std::ranges::any_of(facts_[block].needs, [&](std::size_t at) {
      return needs_[header_][at].header == included && needs_[header_][at].forwardOf == nullptr;
    });
  }
  return blocks;
}

std::set<NodeId> BlockGraph::usersOf(const BlockSet& blocks) const {
  std::set<NodeId> users;
  for (std::size_t block = 0; block < size(); ++block) {
    if (blocks[block]) users.insert(facts_[block].users.begin(), facts_[block].users.end());
  }
  return users;
}

std::int64_t BlockGraph::unitsReading(const std::set<NodeId>& files) const {
  const Scan& scan = graph_.scan();
  const std::vector<NodeId> listed(files.begin(), files.end());
  return std::ranges::count_if(graph_.readersOf(header_), [&](UnitIndex unit) {
    return graph_[scan.sourceOf(unit)].reach.hasAny(listed);
  });
}

std::vector<std::string> BlockGraph::namesIn(const BlockSet& blocks) const {
  std::vector<std::string> names;
  std::set<std::string_view> seen;
  for (std::size_t block = 0; block < size(); ++block) {
    if (!blocks[block] || facts_[block].onlyForwards) continue;
    for (const std::string& name : facts_[block].names) {
      if (seen.insert(name).second) names.push_back(name);
    }
  }
  return names;
}

}  // namespace includelens::advice
