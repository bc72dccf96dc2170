// What the project's macros may expand to in any build: all their definitions, and the names that they paste.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <unordered_map>

#include "graph/names/text/declaration_head.hpp"
#include "graph/names/visibility.hpp"

namespace includelens {

class MacroExpansions {
public:
  /// The operands of `a ## b ## c`. A parameter is empty.
  using Paste = std::vector<std::string_view>;

  /// Hears once of each thing that an invocation may bring in.
  struct Listener {
    std::function<void(const MacroDefinition&)> readBody;
    std::function<void(const std::string&)> readPasted;  ///< The name is declared somewhere.
  };

  MacroExpansions(const Visibility& visible, NameLookup& lookup, Listener listener)
      : visible_(visible), lookup_(lookup), listener_(std::move(listener)) {}

  /// Follows the macros that the tokens invoke. Returns the outermost invocations with arguments.
  std::vector<Tokens> invocationsIn(Tokens tokens, const MacroDefinition* macro = nullptr);

  bool isOwnMacro(std::string_view name, bool isCalled);
  /// A macro from the command line, or from a library that is not installed, is known only by its capitals.
  bool takesArguments(std::string_view name);
  bool pastes(std::string_view name);
  /// Such a word may only be pasted, and so needs no declaration.
  bool isPiece(std::string_view word) const { return pieces_.contains(word); }

private:
  /// What the project's definitions of a macro come to, with those of the macros in them.
  struct Expansion {
    std::vector<Paste> pastes;
    std::vector<std::string_view> words;
    std::vector<std::string_view> arguments;  ///< Each of these words is all of an argument.
  };

  /// Returns null unless the project defines such a macro.
  const Expansion* expand(std::string_view name, bool isCalled);
  /// Reads the bodies of the macros of this name, once, without those of the macros in them.
  const Expansion& definitionsOf(std::string_view name);
  /// Any word of the arguments, or of a macro on the way, may stand for any parameter.
  void addPasted(const Expansion& expansion, Tokens arguments);

  const Visibility& visible_;
  NameLookup& lookup_;
  Listener listener_;
  std::set<std::string_view> pieces_;
  std::set<std::string> pastedNames_;
  std::unordered_map<NameKey, Expansion> definitions_;
  std::unordered_map<NameKey, Expansion> expansions_;
};

}  // namespace includelens
