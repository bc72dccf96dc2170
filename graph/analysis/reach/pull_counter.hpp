// How many files each include pulls in, for a file that no unit reads.
//
// `summariseInclude` gives the same counts, with their names. Lenses need every line's after each keystroke,
// and the lines of one file reach mostly the same headers, so here each header is looked at once.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include <tsl/robin_map.h>

#include "graph/project/snapshot.hpp"
#include "graph/unbuilt/name_matcher.hpp"

namespace includelens {

struct PullCount {
  std::string target;  ///< It is empty if no file is known by that name.
  Origin origin = Origin::text;
  std::size_t files = 0;  ///< This excludes the target, and includes a map's unlabelled boxes.
  bool complete = false;
};

/// A counter is not thread-safe. The snapshot must outlive it.
class PullCounter {
public:
  explicit PullCounter(const Snapshot& snapshot);

  PullCount count(const std::string& includer, const IncludeLine& include);

private:
  using NodeIndex = std::uint32_t;
  struct Node {
    std::string path;
    std::optional<FileId> scanned;
    /// First use fills this with what the file includes, or for a scanned file all that it pulls in.
    std::optional<std::vector<NodeIndex>> onward;
    std::uint32_t countedIn = 0;  ///< This is the last walk that counted it.
    std::uint32_t coveredIn = 0;  ///< This is the last walk in which a scanned file pulled it in.
  };

  NodeIndex nodeAt(std::string_view path);
  NodeIndex nodeOf(FileId file);
  const std::vector<NodeIndex>& onwardFrom(NodeIndex index);
  std::size_t countFrom(NodeIndex start);

  const Snapshot& snapshot_;
  const UnbuiltFileGraph& unbuilt_;
  NameMatcher matcher_;
  std::deque<Node> nodes_;
  tsl::robin_map<std::string_view, NodeIndex> byPath_;
  tsl::robin_map<FileId, NodeIndex> byId_;
  std::uint32_t walk_ = 0;
};

}  // namespace includelens
