#include "graph/advice/plan/effect_needs.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include <fmt/format.h>

#include "graph/advice/plan/needs.hpp"
#include "graph/model/file_kinds.hpp"
#include "graph/support/paths.hpp"

namespace includelens::advice {
namespace {

using KeepHeader = std::function<void(NodeId header, const std::string& reason)>;

// With only `class Shape;`, both `delete shape` and `(Base*)shape` compile, and do something else.
void keepCompletions(const IndexedGraph& graph, NodeId source, const NodeSet& named, const KeepHeader& keep) {
  for (const NodeLink& link : graph[source].links) {
    for (const Extension& extension : graph.effectsOf(link.target).extensions) {
      if (extension.kind != Extension::Kind::completion) continue;
      for (const Declaration& other : graph.declarationsNamed(keyOf(extension.name))) {
        if (other.kind != Declaration::Kind::forward || !named.has(other.file) || !graph[other.file].own)
          continue;
        keep(link.target, fmt::format("it defines `{}`, which {} only forward-declares", extension.name,
                                      graph.shownPath(other.file)));
      }
    }
  }
}

// `#define STB_IMAGE_IMPLEMENTATION` asks a header for its function bodies.
void keepConfiguredHeaders(const IndexedGraph& graph, NodeId source, const KeepHeader& keep) {
  for (const MacroSetting& macro : graph.namesOf(source).macros) {
    if (!macro.isDefined || macro.name.starts_with('_')) continue;
    for (const MacroTest& test : graph.testsOf(macro.name)) {
      if (graph[source].reach.has(test.file))
        keep(test.file, fmt::format("it tests `{}`, which the source defines", macro.name));
    }
  }
}

// `#ifdef HAVE_ZLIB` needs config.h, even if the generator left no trace there of an option that is off.
void keepConfigurations(const Project& project, NodeId file, const TokenizedText& text,
                        const KeepHeader& keep) {
  const NodeSet& reach = project[file].reach;
  const std::vector<std::string_view> tested = directiveEffectsOf(text).tested;
  const auto unset = std::ranges::find_if(tested, [&](std::string_view name) {
    const auto defines = [&](const Declaration& one) {
      return one.kind == Declaration::Kind::macro && reach.has(one.file);
    };
    return !name.starts_with('_') && name != "NDEBUG" &&
           std::ranges::none_of(project.declarationsNamed(keyOf(name)), defines);
  });
  if (unset == tested.end()) return;
  reach.forEachNotIn({}, [&](NodeId header) {
    const std::string_view name = baseNameOf(project.pathOf(header));
    const bool configures = name.find("conf") != name.npos || name.find("Conf") != name.npos;
    const bool isGenerated =
        project[header].own && !project.mayEdit(header) && !project.isIgnoredBySettings(header);
    if (project[header].mayExtend() && (configures || isGenerated))
      keep(header, fmt::format("another configuration of it may set `{}`", *unset));
  });
}

}  // namespace

EffectNeeds::EffectNeeds(const Project& project, bool speaksForIncluders, const TaskControl& control)
    : project_(project), speaksForIncluders_(speaksForIncluders), effects_(project.capacity()) {
  findMentioners();
  parallelFor(control, {}, project.files().size(), [&](std::size_t item, unsigned) {
    effects_[project.files()[item]] = effectsOf(project.files()[item]);
  });
  for (const NodeId header : project.files()) {
    if (effects_[header].empty()) withoutEffects_.add(header);
  }
}

// `#undef RGB` and `#define __declspec(x)` change nothing for a file that never writes those names.
void EffectNeeds::findMentioners() {
  std::vector<NodeId> own = project_.files();
  std::erase_if(own, [this](NodeId file) { return !project_[file].own || !project_.isIndexed(file); });
  for (const NodeId file : own) {
    for (const MacroSetting& macro : project_.effectsOf(file).macros) {
      if (macro.overrides && (!macro.isDefined || macro.name.starts_with("__")))
        mentioners_.try_emplace(macro.name);
    }
  }
  if (mentioners_.empty()) return;
  for (const NodeId file : own) {
    const std::string text = project_.textOf(file);
    for (auto& [name, files] : mentioners_) {
      if (text.find(name) != text.npos) files.push_back(file);
    }
  }
}

std::vector<EffectNeeds::Effect> EffectNeeds::effectsOf(NodeId header) const {
  using enum Effect::Kind;
  const FileEffects& facts = project_.effectsOf(header);
  std::vector<Effect> effects;
  if (facts.definesObjects) {
    effects.push_back(
        {definition, noFile, "it defines an object whose initialisation may have side effects"});
  } else if (facts.definesSymbols) {
    effects.push_back(
        {definition, noFile, "it defines a function that other units, or the loader, may call"});
  } else if (facts.usesNamespace) {
    effects.push_back({usingDirective, noFile, "its `using namespace` affects name lookup"});
  }
  for (const MacroSetting& setting : facts.macros) addMacroEffects(header, setting, effects);
  return effects;
}

void EffectNeeds::addMacroEffects(NodeId header, const MacroSetting& macro,
                                  std::vector<Effect>& effects) const {
  // `#ifndef __has_feature` only stands in for what the compiler lacks.
  if (!macro.overrides && macro.name.starts_with("__")) return;
  const auto affect = [&](NodeId file, const std::string& reason) {
    // A library's changes to its own macros do not concern the project.
    const bool counts = file == noFile || ((project_[header].own || project_[file].own) &&
                                           !project_.areConfiguredApart(file, header));
    const auto isKnown = [&](const Effect& one) {
      return one.kind == Effect::Kind::macro && one.affected == file;
    };
    if (counts && file != header && std::ranges::none_of(effects, isKnown))
      effects.push_back({Effect::Kind::macro, file, project_.keep(reason)});
  };
  for (const MacroTest& test : project_.testsOf(macro.name)) {
    affect(test.file,
           fmt::format("it may set `{}`, which {} tests", macro.name, project_.shownPath(test.file)));
  }
  if (!macro.overrides) return;
  const std::string reason = fmt::format("it redefines or undefines `{}`", macro.name);
  // The earlier meaning may come from the command line, or be a keyword's, as in `#define private public`.
  const bool replaces = macro.isUndefinedFirst || !tokenizeCode(macro.name).code[0].isName();
  if (replaces && project_[header].own && hasHeaderName(project_.pathOf(header))) {
    const auto mentioners = mentioners_.find(macro.name);
    for (const NodeId file :
         mentioners == mentioners_.end() ? std::vector<NodeId>{noFile} : mentioners->second)
      affect(file, reason);
  }
  for (const Declaration& other : project_.declarations().find(keyOf(macro.name)).all()) {
    const bool isLibraryMember = other.kind == Declaration::Kind::member && !project_[other.file].own;
    if (other.kind != Declaration::Kind::macroArgument && !isLibraryMember) affect(other.file, reason);
  }
}

// Without a definition the unit certainly emits something else, so a repair may add the header.
Need EffectNeeds::needOfSource(NodeId source, NodeId header, const Effect& effect) const {
  Need need{.providers = project_.keep(header),
            .user = effect.affected == noFile ? source : effect.affected,
            .reason = effect.reason,
            .isDoubt = effect.kind != Effect::Kind::definition};
  // A condition or a macro could make the header define more in a configuration that was not compiled.
  need.mayBeWaived =
      !need.isDoubt &&
      std::ranges::none_of(project_.namesOf(header).declared.declarations, [](const Declaration& one) {
        return one.isConditional || one.kind == Declaration::Kind::macroArgument;
      });
  if (effect.kind == Effect::Kind::macro) {
    need.repairLine = project_.lineBringing(source, header);
    need.beforeLine = lineAfter(need.repairLine);
  }
  return need;
}

void EffectNeeds::addTo(std::vector<Need>& needs, NodeId file, const TokenizedText& text) const {
  const Node& node = project_[file];
  NodeSet named;
  for (const Need& need : needs) {
    for (const NodeId provider : need.providers) named.add(provider);
  }
  std::set<NodeId> kept{file};
  const KeepHeader keep = [&](NodeId header, const std::string& reason) {
    if (kept.insert(header).second)
      needs.push_back({.providers = project_.keep(header),
                       .user = file,
                       .reason = project_.keep(reason),
                       .isDoubt = true});
  };
  node.reach.forEachNotIn(withoutEffects_, [&](NodeId header) {
    for (const Effect& effect : effects_[header]) {
      const NodeId affected = effect.affected;
      if (affected == file) {
        keep(header, std::string(effect.reason));
        continue;
      }
      // An affected file that reaches the header has the need itself.
      if (header == file || (affected != noFile && project_[affected].reach.has(header))) continue;
      if (affected == noFile || node.reach.has(affected)) {
        if (node.isSource || speaksForIncluders_) needs.push_back(needOfSource(file, header, effect));
      } else if (speaksForIncluders_ && !node.isSource) {
        keep(header, std::string(effect.reason));
      }
    }
  });
  if (node.isSource) {
    keepCompletions(project_, file, named, keep);
    keepConfiguredHeaders(project_, file, keep);
  }
  keepConfigurations(project_, file, text, keep);
}

}  // namespace includelens::advice
