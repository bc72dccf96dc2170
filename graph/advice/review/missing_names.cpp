#include "graph/advice/review/missing_names.hpp"

#include <algorithm>

#include "graph/advice/plan/header_choice.hpp"

namespace includelens::advice {
namespace {

class ErrorReader {
public:
  ErrorReader(const Review& review, NodeId source)
      : project_(review.project()),
        source_(source),
        untouched_(project_, review.needs()),
        edited_(project_, review.needs()) {
    for (const PlannedItem& item : review.items()) edited_.remove(item.lines);
  }

  /// `place` is the file with the error, and `user` is either `place` or the source.
  std::optional<MissingName> missingNameOf(const CompilerError& error, const std::string& name, NodeId place,
                                           NodeId user) const {
    const std::uint32_t arrival = place == source_ ? anyLine : project_.lineBringing(source_, place);
    const std::pair<NodeId, std::uint32_t> viewpoints[] = {{user, anyLine}, {source_, lineAfter(arrival)}};
    for (const auto& [holder, beforeLine] : viewpoints) {
      std::vector<NodeId> providers = definersOf(name, project_[holder].reach);
      // Many files have overloads, and the missing one is among those that are no longer reached.
      if (name.starts_with("operator") || error.message.starts_with("no matching function")) {
        std::erase_if(providers, [&](NodeId file) { return edited_.sees(holder, beforeLine, {&file, 1}); });
        if (std::ranges::any_of(providers, [&](NodeId file) { return project_[file].own; })) {
          std::erase_if(providers, [&](NodeId file) { return !project_[file].own; });
        }
      }
      const bool lost =
          untouched_.sees(holder, beforeLine, providers) && !edited_.sees(holder, beforeLine, providers);
      if (!lost) continue;
      Need need{.providers = project_.keep(providers),
                .user = user,
                .names = project_.keep(std::vector{name}),
                .beforeLine = beforeLine};
      need.header = headerForName(project_, name, need.providers, holder);
      // A template mostly needs a name only where it is instantiated, so the include keeps to its group.
      const bool mayFollow = error.isInInstantiation && beforeLine == anyLine;
      if (holder == source_ && !mayFollow) need.repairLine = arrival;
      return MissingName{holder, need};
    }
    return {};
  }

private:
  /// Returns the files in `seen` that define a class of that name, or else those that declare anything by it.
  std::vector<NodeId> definersOf(const std::string& name, const NodeSet& seen) const {
    using enum Declaration::Kind;
    std::vector<NodeId> types;
    std::vector<NodeId> others;
    for (const Declaration& declaration : project_.declarationsNamed(keyOf(name))) {
      if (!seen.has(declaration.file) || declaration.kind == member || declaration.kind == forward) continue;
      (declaration.kind == type ? types : others).push_back(declaration.file);
    }
    return types.empty() ? others : types;
  }

  const Project& project_;
  NodeId source_;
  Draft untouched_;
  Draft edited_;
};

}  // namespace

std::vector<MissingName> missingNamesIn(const Review& review, NodeId source,
                                        const std::vector<CompilerError>& errors,
                                        const std::function<bool(NodeId header)>& mayRepair) {
  const Project& project = review.project();
  const ErrorReader reader(review, source);
  std::vector<MissingName> found;
  for (const CompilerError& error : errors) {
    const NodeId place = project.find(error.path).value_or(source);
    const std::string text = project.mayEdit(place) && mayRepair(place) ? project.textOf(place) : "";
    for (const std::string& name : namesQuotedIn(error.message)) {
      std::optional<MissingName> missing =
          reader.missingNameOf(error, name, place, text.find(name) != text.npos ? place : source);
      if (!missing) continue;
      const NodeId user = missing->need.user;
      missing->need.isHidden = project.mayEdit(user) && project.textOf(user).find(name) == std::string::npos;
      // Later errors about one name are mostly echoes of the first.
      const auto repeats = [&](const MissingName& earlier) { return earlier.need.names[0] == name; };
      if (std::ranges::none_of(found, repeats)) found.push_back(*missing);
      break;
    }
  }
  // An undeclared macro or function makes the operators around it fail too.
  const auto isOperator = [](const MissingName& missing) {
    return missing.need.names[0].starts_with("operator");
  };
  if (!std::ranges::all_of(found, isOperator)) std::erase_if(found, isOperator);
  return found;
}

}  // namespace includelens::advice
