// What each block of a header needs, among its neighbours and its includes, and which files use it.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "graph/advice/plan/needs.hpp"
#include "graph/advice/split/header_blocks.hpp"

namespace includelens::advice {

struct BlockFacts {
  std::vector<std::string> names;  ///< It declares these, apart from members and enumerators.
  std::uint32_t line = 0;          ///< Its code starts here.
  std::int64_t codeBytes = 0;
  bool definesType = false;
  bool onlyForwards = false;
  bool isStreamOperator = false;
  bool isFixed = false;  ///< It cannot leave the header.
  /// Whoever has this block must have these too: those that it names, and its types' operators.
  std::set<std::size_t> required;
  std::set<std::size_t> requirers;
  std::vector<std::size_t> needs;  ///< These index the header's needs.
  std::set<NodeId> users;          ///< These other files name something in it.
};

/// The graph and the needs must outlive it.
class BlockGraph {
public:
  BlockGraph(const MergedGraph& graph, const Needs& needs, NodeId header);

  NodeId header() const { return header_; }
  const HeaderBlocks& text() const { return text_; }
  std::size_t size() const { return facts_.size(); }
  const BlockFacts& operator[](std::size_t block) const { return facts_[block]; }

  /// Adds the blocks that these require, directly or not.
  BlockSet withRequired(BlockSet blocks) const { return spread(std::move(blocks), &BlockFacts::required); }
  /// Adds the blocks that require one of these, directly or not.
  BlockSet withRequirers(BlockSet blocks) const { return spread(std::move(blocks), &BlockFacts::requirers); }
  /// Returns the blocks that use a name which is credited to this include of the header.
  BlockSet blocksNeeding(NodeId included) const;
  std::set<NodeId> usersOf(const BlockSet& blocks) const;
  /// Counts the units that read the header and one of the files.
  std::int64_t unitsReading(const std::set<NodeId>& files) const;
  /// Counts, for each block, the units that need it or a block that requires it.
  std::vector<std::int64_t> unitsNeedingEach() const;
  /// Each user has the header's names that it mentions.
  const std::map<NodeId, std::vector<std::string>>& namesByUser() const { return namesUsedBy_; }
  /// Returns the names that the blocks declare, in their order.
  std::vector<std::string> namesIn(const BlockSet& blocks) const;

private:
  struct Declared {
    std::size_t block = 0;
    Declaration::Kind kind = Declaration::Kind::type;
  };
  struct Reading;

  BlockSet spread(BlockSet blocks, std::set<std::size_t> BlockFacts::* next) const;
  Reading read(std::size_t block);
  void linkUses(std::size_t block, const Reading& reading);
  void tieExtensions(std::size_t block, const Reading& reading);
  void findUsers();
  void addUser(NodeId user, const std::vector<std::string>& names);

  const MergedGraph& graph_;
  const Needs& needs_;
  NodeId header_;
  HeaderBlocks text_;
  std::vector<BlockFacts> facts_;
  std::map<NameKey, std::vector<Declared>> declared_;
  std::map<NameKey, std::set<std::size_t>> members_;
  std::map<NodeId, std::vector<std::string>> namesUsedBy_;
};

}  // namespace includelens::advice
