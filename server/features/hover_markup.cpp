#include "server/features/hover_markup.hpp"

#include <fmt/format.h>

#include "graph/support/paths.hpp"
#include "server/present/wording.hpp"

namespace includelens {
namespace {

/// Names are users' text. A code span is the only form in which every editor leaves them alone.
std::string codeSpan(std::string_view name) {
  const std::string text = printable(name);
  std::string fence = "`";
  while (text.find(fence) != std::string::npos) fence += '`';
  const char* padding = fence.size() > 1 ? " " : "";
  return fence + padding + text + padding + fence;
}

}  // namespace

std::string HoverMarkup::code(std::string_view text) const {
  return context_.editor.capabilities.markdown ? codeSpan(text) : printable(text);
}

std::string HoverMarkup::link(std::string_view text, const std::string& path, std::uint32_t line) const {
  const Editor& editor = context_.editor;
  if (!editor.settings.hoverLinks || !editor.capabilities.markdown || !isAbsolutePath(path))
    return code(text);
  std::string target;
  // The client's own spelling of a URI may leave these bare, and they would end the link.
  for (const char c : editor.uriOf(path)) {
    target += c == '(' || c == ')' || c == ' ' ? fmt::format("%{:02X}", int{c}) : std::string(1, c);
  }
  return fmt::format("[{}]({}{})", code(text), target, line == 0 ? "" : fmt::format("#L{}", line));
}

std::string HoverMarkup::place(const std::string& path, std::uint32_t line) const {
  const std::string name(baseNameOf(path));
  return link(line == 0 ? name : fmt::format("{}:{}", name, line), path, line);
}

std::string HoverMarkup::unitEvidence() const {
  const ShownUnit& unit = *context_.figures.unit;
  return fmt::format(
      "From a scan of the {}translation unit {}{}{}{}.", unit.chosen ? "chosen " : "",
      place(unit.shownSource), unit.shownSource == unit.source ? "" : ", as part of a unity build",
      unit.configuration.empty() ? "" : ", in " + code(unit.configuration),
      unit.exact ? "" : ", which is inexact: see the problems in " + code("includelens status"));
}

protocol::Hover HoverMarkup::hover(std::string heading, const std::vector<std::string>& points,
                                   const std::string& evidence, protocol::Range range) const {
  std::string text = std::move(heading) + (points.empty() ? "" : "\n");
  for (const std::string& point : points) text += "\n- " + point;
  return {text + "\n\n" + evidence + (context_.figures.stale ? " Updating…" : ""),
          context_.editor.capabilities.markdown, range};
}

}  // namespace includelens
