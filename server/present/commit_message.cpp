#include "server/present/commit_message.hpp"

#include <fmt/format.h>

#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"
#include "server/present/wording.hpp"

namespace includelens {
namespace {

constexpr std::size_t messageWidth = 72;
constexpr std::size_t maxReasonsInMessage = 12;

std::string wrappedForGit(std::string_view text, std::string_view indent = "") {
  std::string lines;
  std::size_t lineStart = 0;
  for (const std::string_view word : fieldsOf(text, " ")) {
    // Git would take a line that starts with `#` for a comment, and one with dashes for the message's end.
    if (!lines.empty() && lines.size() - lineStart + word.size() >= messageWidth && word[0] != '#' &&
        word[0] != '-') {
      lines += '\n';
      lineStart = lines.size();
      lines += indent;
    } else if (!lines.empty()) {
      lines += ' ';
    }
    lines += word;
  }
  return lines + '\n';
}

}  // namespace

std::string commitMessageOf(const Advice& piece, const Size& build) {
  const std::string file = printable(baseNameOf(piece.evidence[0].file));
  const std::string include = printable(piece.include);
  std::string message = fmt::format("Stop including {} in {}\n\n", include, file);
  message += wrappedForGit(fmt::format(
      "On its own, this saves the compiler {}, which is {} of the build.{}", savingText(piece.saves),
      percentOf(piece.saves.codeBytes, build.codeBytes),
      piece.verified == true ? " With the whole series applied, each unit compiles to the same code." : ""));
  message += '\n';
  for (const Evidence& evidence : firstOf(piece.evidence, maxReasonsInMessage))
    message += wrappedForGit(printable(fmt::format("* {}: {}", evidence.file, evidence.text)), "  ");
  if (piece.evidence.size() > maxReasonsInMessage)
    message += fmt::format("* and {}\n", counted(piece.evidence.size() - maxReasonsInMessage, "more edit"));
  return message;
}

std::string asMail(std::string_view message, std::string_view patch, std::size_t number, std::size_t total) {
  return fmt::format(
      "From {:040} Mon Sep 17 00:00:00 2001\nFrom: includelens <includelens@localhost>\nSubject: [PATCH "
      "{}/{}] {}---\n{}\n",
      0, number, total, message, patch);
}

}  // namespace includelens
