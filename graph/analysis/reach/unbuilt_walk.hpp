// A breadth-first walk over the maps and the text index, for reach.hpp.
#pragma once

#include <unordered_map>

#include "graph/analysis/reach/reach.hpp"
#include "graph/unbuilt/unbuilt_file_graph.hpp"

namespace includelens {

/// The graph, and the paths given to the walk, must outlive it.
class UnbuiltWalk {
public:
  struct Visit {
    std::string_view path;
    std::string_view via;  ///< It is empty at the start, and where no route is known.
    std::uint32_t line = 0;
    Origin origin = Origin::scan;
    bool routed = true;  ///< Known edges lead all the way here.
  };

  UnbuiltWalk(const UnbuiltFileGraph& graph, std::string_view start, Direction direction);

  /// Adds a file that the scan reached, from which the walk goes on.
  void seed(std::string_view path) { arrive({.path = path}); }
  /// The walk may arrive at this file, but does not leave it.
  void stopAt(std::string_view path) { stop_ = path; }
  /// The start's include on this line is not followed.
  void skipLine(std::uint32_t line) { skippedLine_ = line; }
  void followStart() { follow(0); }
  /// Follows known edges as far as they go.
  void followEdges();
  /// Follows known edges, and then also the reach that maps prove without a route.
  void followAll();

  /// The visits are in order of arrival, with the start and the seeds first.
  const std::vector<Visit>& visits() const { return visits_; }
  const Visit* find(std::string_view path) const;
  /// Returns the chain from the start to a routed visit, when walking along includes.
  Chain routeTo(const Visit& visit) const;
  /// Returns a chain to `target` through each of its direct includers, shortest first.
  std::vector<std::pair<Chain, Origin>> routesInto(std::string_view target) const;

private:
  bool leaves(std::size_t index) const;
  std::vector<Neighbour> edgesOf(std::size_t index) const;
  void follow(std::size_t index);
  void arrive(const Visit& visit);

  const UnbuiltFileGraph& graph_;
  Direction direction_;
  std::string_view stop_;
  std::optional<std::uint32_t> skippedLine_;
  std::vector<Visit> visits_;
  std::unordered_map<std::string_view, std::size_t> positions_;
  std::size_t followed_ = 0;
};

}  // namespace includelens
