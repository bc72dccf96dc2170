// The headers that a file depends on for what they do, although it names nothing in them.
//
// A header may define an object or a symbol, open a namespace, or set a macro that another file tests:
//   #include "settings.h"  // #define USE_THREADS
//   #include "queue.h"     // #ifdef USE_THREADS
// Overloads and specialisations, which code also uses unnamed, are left to the guard.
#pragma once

#include <map>
#include <vector>

#include "graph/advice/plan/need.hpp"

namespace includelens::advice {

class EffectNeeds {
public:
  /// With `speaksForIncluders`, a header needs each file that may have an effect on whatever includes it.
  EffectNeeds(const Project& project, bool speaksForIncluders, const TaskControl& control);

  /// `needs` already has the needs of `file` for names. Any thread may call this.
  void addTo(std::vector<Need>& needs, NodeId file, const TokenizedText& text) const;

private:
  struct Effect {
    enum class Kind : std::uint8_t { definition, usingDirective, macro };

    Kind kind = Kind::definition;
    NodeId affected = noFile;  ///< It is `noFile` if the header affects every unit that reads it.
    std::string_view reason;
  };

  void findMentioners();
  std::vector<Effect> effectsOf(NodeId header) const;
  void addMacroEffects(NodeId header, const MacroSetting& macro, std::vector<Effect>& effects) const;
  Need needOfSource(NodeId source, NodeId header, const Effect& effect) const;

  const Project& project_;
  bool speaksForIncluders_;
  std::vector<std::vector<Effect>> effects_;  ///< It is indexed by header.
  NodeSet withoutEffects_;
  /// Each macro that an own header undefines, or that stands in for a compiler's word, has the own files
  /// whose text has its name.
  std::map<std::string_view, std::vector<NodeId>> mentioners_;
};

}  // namespace includelens::advice
