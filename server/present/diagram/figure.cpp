#include "server/present/diagram/figure.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/process.hpp"

namespace includelens {
namespace {

constexpr std::array<std::string_view, 5> fillsByWeight = {"#ffffff", "#fff4e0", "#ffe2b3", "#ffc980",
                                                           "#ffab52"};

std::size_t shadeOf(double weight) {
  return static_cast<std::size_t>(std::lround(std::clamp(weight, 0.0, 1.0) * (fillsByWeight.size() - 1)));
}

/// Graphviz reads both backslash escapes and entities in a label.
std::string dotText(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') escaped += '\\';
    escaped += letter;
    if (letter == '&') escaped += "amp;";
  }
  return escaped;
}

bool isWordByte(char letter) {
  return static_cast<unsigned char>(letter) >= 0x80 || (letter >= '0' && letter <= '9') ||
         (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

/// Mermaid reads a label as HTML and as Markdown, so all that could mean something there becomes an entity.
std::string mermaidText(std::string_view text) {
  std::string escaped;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool isInside = at > 0 && at + 1 < text.size();
    const bool isInWord = isInside && isWordByte(text[at - 1]) && isWordByte(text[at + 1]);
    const bool isPlain = isWordByte(text[at]) || text[at] == '/' || text[at] == ',' ||
                         (isInside && text[at] == ' ') || (at > 0 && (text[at] == '+' || text[at] == '-')) ||
                         (isInWord && (text[at] == '_' || text[at] == '.'));
    escaped += isPlain ? std::string(1, text[at]) : fmt::format("#{};", static_cast<int>(text[at]));
    // Even as entities these open a formula and an icon, unless a zero-width space parts them.
    if (text.substr(at, 2) == "$$" || text.substr(at, 4) == ":fa-") escaped += "#8203;";
  }
  return escaped;
}

std::string dotBox(const Figure::Box& box) {
  std::string attributes = "label=\"" + dotText(box.title);
  if (!box.detail.empty()) attributes += "\\n" + dotText(box.detail);
  attributes += "\", tooltip=\"" + dotText(box.tooltip) + '"';
  if (const std::size_t shade = shadeOf(box.weight); shade > 0)
    attributes += fmt::format(", fillcolor=\"{}\"", fillsByWeight[shade]);
  if (box.isFaint) attributes += R"(, style="rounded,filled,dashed", fontcolor="#57606a")";
  if (box.isMissing) attributes += R"(, color="#cf222e", fontcolor="#cf222e")";
  if (box.isFocus) attributes += R"(, color="#0969da", penwidth=2.5)";
  return attributes;
}

std::string dotArrow(const Figure& figure, const Figure::Arrow& arrow) {
  std::string attributes;
  if (!arrow.label.empty()) attributes += fmt::format("label=\"{}\", ", dotText(arrow.label));
  if (arrow.isDashed) attributes += "style=dashed, ";
  if (shadeOf(arrow.weight) > 0)
    attributes += fmt::format("color=\"#bc4c00\", penwidth={:.1f}, ", 1 + 3 * arrow.weight);
  return fmt::format("{}tooltip=\"{} → {}\"", attributes, dotText(figure.boxes[arrow.from].tooltip),
                     dotText(figure.boxes[arrow.to].tooltip));
}

}  // namespace

std::string toDot(const Figure& figure) {
  std::string dot = fmt::format(R"(digraph includes {{
  graph [label="{0}", tooltip="{0}", labelloc=t, labeljust=l, rankdir=LR, fontname=Helvetica, fontsize=12, nodesep=0.15, ranksep=0.4, pad=0.2];
  node [shape=box, style="rounded,filled", fillcolor=white, color="#8c959f", fontname=Helvetica, fontsize=10, height=0.3];
  edge [color="#afb8c1", fontcolor="#57606a", fontname=Helvetica, fontsize=9, arrowsize=0.6];
)",
                                dotText(figure.caption));
  for (std::size_t box = 0; box < figure.boxes.size(); ++box)
    dot += fmt::format("  n{} [{}];\n", box, dotBox(figure.boxes[box]));
  for (const Figure::Arrow& arrow : figure.arrows)
    dot += fmt::format("  n{} -> n{} [{}];\n", arrow.from, arrow.to, dotArrow(figure, arrow));
  return dot + "}\n";
}

std::string toMermaid(const Figure& figure) {
  std::string text = "flowchart LR\n  %% " + mermaidText(figure.caption) + "\n";
  std::string styles;
  for (std::size_t index = 0; index < figure.boxes.size(); ++index) {
    const Figure::Box& box = figure.boxes[index];
    text += fmt::format("  n{}[\"{}{}{}\"]\n", index, mermaidText(box.title),
                        box.detail.empty() ? "" : "<br>", mermaidText(box.detail));
    std::string style;
    if (const std::size_t shade = shadeOf(box.weight); shade > 0)
      style += fmt::format(",fill:{},color:#1f2328", fillsByWeight[shade]);
    if (box.isFaint) style += ",stroke-dasharray:4";
    if (box.isMissing) style += ",stroke:#cf222e,color:#cf222e";
    if (box.isFocus) style += ",stroke:#0969da,stroke-width:3px";
    if (!style.empty()) styles += fmt::format("  style n{} {}\n", index, style.substr(1));
  }
  for (const Figure::Arrow& arrow : figure.arrows) {
    const std::string_view shaft = arrow.isDashed ? "-.->" : shadeOf(arrow.weight) > 1 ? "==>" : "-->";
    const std::string label = arrow.label.empty() ? "" : "|\"" + mermaidText(arrow.label) + "\"|";
    text += fmt::format("  n{} {}{} n{}\n", arrow.from, shaft, label, arrow.to);
  }
  return text + styles;
}

std::string toPicture(const Figure& figure, std::string_view format, const TrustPolicy& policy,
                      const TaskControl& control) {
  const LocatedProgram dot = locateTool(policy, "dot");
  if (dot.path.empty()) {
    throw InputError(
        fmt::format("a picture needs Graphviz: {}. Install the package graphviz, or ask for DOT or Mermaid",
                    dot.refusal));
  }
  platform::ProcessResult result = platform::runProcess({.arguments = {dot.path, fmt::format("-T{}", format)},
                                                         .environment = trustedEnvironment(policy),
                                                         .directory = std::string(rootOf(dot.path)),
                                                         .input = toDot(figure),
                                                         .timeLimit = std::chrono::seconds(60),
                                                         .maxBytes = 64 << 20,
                                                         .stop = control.stop});
  control.throwIfCancelled();
  if (!result.succeeded()) {
    throw InputError(fmt::format("Graphviz's dot {}; draw less with --limit or --depth", result.failure()));
  }
  return std::move(result.output);
}

}  // namespace includelens
