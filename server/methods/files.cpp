#include <algorithm>

#include "graph/analysis/reach/lookup.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"
#include "server/methods/registration.hpp"

namespace includelens {
namespace {

struct FilesResult {
  std::size_t total = 0;
  std::vector<std::string> files;
  JSON_FIELDS(total, files)
};

/// A lower rank is better. There is none if the path does not contain the query.
std::optional<int> rankOfMatch(const std::string& path, const std::string& query) {
  if (path.find(query) == std::string::npos) return std::nullopt;
  if (hasPathSuffix(path, query)) return 0;
  const std::size_t inName = baseNameOf(path).find(query);
  return inName == 0 ? 1 : inName != std::string::npos ? 2 : 3;
}

/// People type a header as they include it, and may not have come to the closing delimiter yet.
std::string_view withoutDelimiters(std::string_view query) {
  if (!query.starts_with('<') && !query.starts_with('"')) return query;
  query.remove_prefix(1);
  if (query.ends_with('>') || query.ends_with('"')) query.remove_suffix(1);
  return query;
}

FilesResult answerFiles(const MethodContext& context, const Params& params) {
  const std::string query = inLowerCase(withoutDelimiters(params.optionalText("query").value_or("")));
  std::vector<std::tuple<int, bool, std::size_t, std::string_view>> matches;
  for (const std::string_view file : knownFiles(context.snapshot, context.control)) {
    const std::string_view path = displayPath(context.snapshot.root(), file);
    if (const auto rank = rankOfMatch(inLowerCase(path), query))
      matches.emplace_back(*rank, isAbsolutePath(path), query.empty() ? 0 : baseNameOf(path).size(), path);
  }
  std::ranges::sort(matches);
  FilesResult result{matches.size()};
  for (const auto& [rank, outside, length, path] : firstOf(std::move(matches), params.limit()))
    result.files.emplace_back(path);
  return result;
}

void renderFiles(const FilesResult& result, const Params& /*params*/, Printer& out) {
  for (const std::string& path : result.files) out.line(path);
}

const MethodRegistration<answerFiles, renderFiles> filesMethod({
    .name = "files",
    .command = "files",
    .group = Method::Group::includes,
    .summary = "Find known files by a part of their path",
    .details = "Case is ignored. The best matches come first, and the project's files before others.",
    .examples = {"includelens files layer --limit 10"},
    .arguments = {{"QUERY", "query", Argument::Kind::text, "A part of the path"},
                  limitArgument("List only this many files")},
    .scope = Method::Scope::wholeProject,
});

}  // namespace
}  // namespace includelens
