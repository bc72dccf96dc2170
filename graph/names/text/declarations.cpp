#include "graph/names/text/declarations.hpp"

#include <algorithm>

#include "graph/names/text/conditions.hpp"
#include "graph/names/text/declaration_head.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

using Kind = Declaration::Kind;

constexpr int deepestScope = 100;
constexpr std::size_t maxTypesOfDeclaration = 12;

std::vector<NameKey> allNamesIn(Tokens tokens) {
  std::vector<NameKey> names;
  for (const CodeToken& token : tokens) {
    if (token.isName()) names.push_back(keyOf(token.text));
  }
  return names;
}

/// Any one or two signs may be an operator.
std::vector<NameKey> operatorsIn(Tokens tokens) {
  std::vector<NameKey> names;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    if (tokens[at].kind != CodeToken::Kind::mark || isAmong(tokens[at].text, "( ) { } ; , . ::")) continue;
    std::string name(tokens[at].text);
    names.push_back(keyOf(name));
    if (tokens[at + 1].kind == CodeToken::Kind::mark)
      names.push_back(keyOf(name.append(tokens[at + 1].text)));
  }
  return names;
}

/// Leaves out the classes that are only pointed to: `f(nullptr)` makes no `Node`, but `f({})` makes a `Path`
/// for `void f(const Path&)`.
std::vector<NameKey> valueTypesIn(Tokens tokens) {
  std::vector<NameKey> pointedTo;
  int depth = 0;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    depth += static_cast<int>(tokens[at].is('<')) - static_cast<int>(tokens[at].is('>'));
    if (depth == 0 && tokens[at].isName() && tokens[at + 1].is('*'))
      pointedTo.push_back(keyOf(tokens[at].text));
  }
  std::vector<NameKey> all = typeNamesIn(tokens);
  std::ranges::sort(all);
  std::ranges::sort(pointedTo);
  std::vector<NameKey> names;
  std::ranges::set_difference(all, pointedTo, std::back_inserter(names));
  return names;
}

/// Returns the types that a class's inline or implicit destructor may destroy, as `Node` for a member
/// `std::unique_ptr<Node> root;`.
std::vector<NameKey> typesDestroyedBy(Tokens body) {
  std::vector<NameKey> names;
  for (std::size_t at = 1; at < body.size();) {
    const Head head = readHead(body, at);
    at = head.hasBody ? afterGroup(body, at) : at + 1;
    const Tokens tokens = head.tokens;
    const auto has = [&](char mark) {
      return std::ranges::any_of(tokens, [mark](const CodeToken& t) { return t.is(mark); });
    };
    if (has('~') && has('(') && !head.hasBody && !has('=')) return {};
    const auto equals = std::ranges::find_if(tokens, [](const CodeToken& token) { return token.is('='); });
    const Tokens declarator(tokens.begin(), equals);
    if (head.has("using") || head.has("typedef") || head.has("friend") || head.has("operator") ||
        std::ranges::any_of(declarator, [](const CodeToken& token) { return token.is('('); }))
      continue;
    for (std::size_t name = 0; name + 1 < declarator.size(); ++name) {
      if (declarator[name].isName() && !isAmong(declarator[name + 1].text, "* & ::"))
        names.push_back(keyOf(declarator[name].text));
    }
  }
  return names;
}

class DeclarationReader {
public:
  DeclarationReader(const TokenizedText& text, bool isLibrary)
      : code_(text.code), conditions_(text), isLibrary_(isLibrary) {
    result_.scopes.emplace_back();
    for (const CodeDirective& directive : text.directives) readDirective(directive);
    while (at_ < code_.size()) readScope({});
    for (std::size_t at = 1; at + 1 < code_.size(); ++at) {
      // `typedef struct node Node;` is such a mention too.
      if (code_[at].isName() && code_[at - 1].kind == CodeToken::Kind::keyword &&
          isAmong(code_[at - 1].text, "struct class union") &&
          (code_[at + 1].is('*') || code_[at + 1].is('&') || code_[at + 1].isName()))
        result_.elaboratedNames.push_back(keyOf(code_[at].text));
    }
    sortUnique(result_.elaboratedNames);
    for (std::size_t at = 1; at + 1 < code_.size(); ++at) {
      if (code_[at].isName() && (code_[at + 1].is("::") || code_[at - 1].is("namespace")))
        result_.qualifiers.push_back(keyOf(code_[at].text));
    }
    sortUnique(result_.qualifiers);
    result_.qualifiers.shrink_to_fit();
  }
  FileDeclarations take() { return std::move(result_); }

private:
  struct Scope {
    std::uint32_t index = 0;
    int depth = 0;
    NameKey owner = 0;
    bool inClass = false;
    bool inTemplate = false;
    bool anonymous = false;
    bool reopenable = true;  ///< `namespace a {` elsewhere means the same namespace.
  };

  void readDirective(const CodeDirective& directive) {
    if (directive.tokens.empty()) return;
    const CodeToken& first = directive.tokens[0];
    if (directive.name == "define") readMacro(directive);
    if (directive.name == "pragma" && isAmong(first.text, "comment weak")) result_.definesObjects = true;
  }

  void readMacro(const CodeDirective& definition) {
    Declaration& macro = declare(definition.tokens[0], Kind::macro, {});
    const MacroDefinition parts(definition.tokens);
    macro.takesArguments = !parts.parameters.empty();
    if (isLibrary_) return;
    macro.pastes = parts.pastes();
    std::vector<NameKey> names = allNamesIn(parts.body);
    for (const CodeToken& parameter : parts.parameters) std::erase(names, keyOf(parameter.text));
    relate(macro, std::move(names));
  }

  void relate(Declaration& declaration, std::vector<NameKey> names) {
    if (isLibrary_) return;
    sortUnique(names);
    names = firstOf(std::move(names), UINT16_MAX);
    declaration.firstRelated = static_cast<std::uint32_t>(result_.typeNames.size());
    declaration.relatedCount = static_cast<std::uint16_t>(names.size());
    append(result_.typeNames, names);
  }

  /// Reads the declarators, and relates them to the rest of their head and to `body`.
  void readRelated(const Head& head, const Scope& scope, Tokens body = {}) {
    const std::size_t declarations = result_.declarations.size();
    const std::size_t extensions = result_.extensions.size();
    readDeclarators(head, scope);
    if (isLibrary_) return;
    std::vector<NameKey> names = valueTypesIn(head.tokens);
    const bool isTemplate = head.isGeneric();
    if (scope.inTemplate || isTemplate) {
      append(names, allNamesIn(head.tokens));
      append(names, allNamesIn(body));
      append(names, operatorsIn(body));
    }
    // A trailing return type is none of the types before the name.
    const auto arrow = std::ranges::find_if(
        head.tokens, [](const CodeToken& token) { return token.is("->") || token.is("operator"); });
    append(names, typeNamesIn({arrow, head.tokens.end()}));
    for (const std::string_view parameter : templateParametersOf(head.tokens))
      std::erase(names, keyOf(parameter));
    // A table of macro calls is one head with thousands of declarators, so they share what they have in
    // common.
    const Declaration* first = nullptr;
    for (Declaration& declared : std::span(result_.declarations).subspan(declarations)) {
      declared.isGeneric = scope.inTemplate || isTemplate;
      if (declared.kind == Kind::macroArgument) continue;
      if (first == nullptr) {
        relate(declared, names);
        first = &declared;
      }
      declared.firstRelated = first->firstRelated;
      declared.relatedCount = first->relatedCount;
    }
    for (Extension& extension : std::span(result_.extensions).subspan(extensions)) {
      if (extension.kind == Extension::Kind::body && isTemplate) extension.related = sortedUnique(names);
    }
  }

  /// A head that starts with a call, or is one name, can only be a macro's.
  void noteMacroWords(const Head& head, const Scope& scope) {
    const Tokens tokens = head.tokens;
    if (isLibrary_ || scope.inClass) return;
    for (std::size_t at = 0; at < tokens.size() && tokens[at].isName();) {
      const bool isCalled = at + 1 < tokens.size() && tokens[at + 1].is('(');
      if (!isCalled && !looksLikeMacro(tokens[at].text)) return;
      const std::size_t end = isCalled ? afterGroup(tokens, at + 1) : at + 1;
      append(result_.macroWords, allNamesIn(tokens.subspan(at, end - at)));
      at = end;
    }
  }

  Declaration& declare(const CodeToken& name, Kind kind, const Scope& scope, Tokens type = {}) {
    Declaration declaration{.name = keyOf(name.text),
                            .owner = scope.owner,
                            .scope = scope.index,
                            .line = name.line,
                            .firstType = static_cast<std::uint32_t>(result_.typeNames.size()),
                            .isNestedClass = scope.inClass && (kind == Kind::type || kind == Kind::forward),
                            .isConditional = !isLibrary_ && conditions_.surround(name.line),
                            .kind = scope.inClass ? Kind::member : kind};
    const std::vector<std::string_view> parameters = templateParametersOf(type);
    for (std::size_t at = 0; at < type.size() && declaration.typeCount < maxTypesOfDeclaration; ++at) {
      if (!type[at].isName() || (at + 1 < type.size() && type[at + 1].is("::"))) continue;
      if (std::ranges::count(parameters, type[at].text) > 0) continue;
      result_.typeNames.push_back(keyOf(type[at].text));
      ++declaration.typeCount;
    }
    return result_.declarations.emplace_back(declaration);
  }

  void extend(Extension::Kind kind, std::string_view name, Tokens subjects, const Scope& scope) {
    if (scope.inClass) return;
    result_.extensions.push_back({kind, std::string(name), typeNamesIn(subjects), scope.index});
  }

  /// Reads up to and including the closing brace.
  void readScope(const Scope& scope) {
    while (at_ < code_.size()) {
      const Head head = readHead(code_, at_);
      noticeNamespaceMacro(head);
      noteMacroWords(head, scope);
      if (!scope.inClass) result_.definesSymbols |= head.instantiates() || head.hasKeepingAttribute();
      if (head.hasBody) {
        readDefinition(head, scope);
        continue;
      }
      readDeclaration(head, scope);
      if (at_ >= code_.size()) return;
      if (code_[at_++].is('}')) return;
    }
  }

  void noticeNamespaceMacro(const Head& head) {
    if (head.tokens.empty() || !looksLikeMacro(head.tokens[0].text)) return;
    const std::string_view name = head.tokens[0].text;
    namespaceUnknown_ |= name.find("NAMESPACE") != name.npos || name.find("BEGIN") != name.npos;
  }

  void enter(Scope scope) {
    if (++scope.depth > deepestScope) return skipBody();
    ++at_;
    readScope(scope);
  }
  void skipBody() { at_ = afterGroup(code_, at_); }

  void readDefinition(const Head& head, const Scope& scope) {
    if (head.has("namespace")) return readNamespace(head, scope);
    if (head.opensNamespace()) return enter(scope);
    for (const std::string_view key : {"enum", "class", "struct", "union"}) {
      if (!head.has(key)) continue;
      if (const auto type = readClassHead(head.after(key))) return readType(head, key, *type, scope);
    }
    const std::size_t body = at_;
    const bool isGeneric = !isLibrary_ && !head.tokens.empty() && !head.tokens[0].is(',') &&
                           (scope.inTemplate || head.isGeneric());
    readRelated(head, scope, isGeneric ? code_.subspan(body, afterDefinition(code_, body) - body) : Tokens());
    skipBody();
    if (scope.inTemplate || head.has("template")) noteTemplateCalls(code_.subspan(body, at_ - body));
  }

  void noteTemplateCalls(Tokens body) {
    for (std::size_t at = 1; at + 1 < body.size(); ++at) {
      const CodeToken& before = body[at - 1];
      if (body[at].isName() && body[at + 1].is('(') && !before.is('.') && !before.is("->") &&
          !before.is("::"))
        result_.templateCalls.push_back(keyOf(body[at].text));
    }
  }

  void readNamespace(const Head& head, Scope scope) {
    const Tokens names = head.after("namespace");
    scope.anonymous |= names.empty();
    if (head.has("inline") && !names.empty() && !isLibrary_) result_.usedSpaces.emplace_back(names[0].text);
    scope.reopenable &= !names.empty() && !head.has("inline");
    for (std::size_t at = 0; at < names.size() && names[at].isName(); at += 2) {
      declare(names[at], Kind::space, scope);
      scope.reopenable &= !looksLikeMacro(names[at].text);
      std::vector<std::string> path = result_.scopes[scope.index];
      path.emplace_back(names[at].text);
      scope.index = static_cast<std::uint32_t>(result_.scopes.size());
      result_.scopes.push_back(std::move(path));
      if (at + 1 < names.size() && !names[at + 1].is("::")) break;
    }
    if (scope.reopenable && !namespaceUnknown_)
      result_.openings.push_back({scope.index, head.tokens[head.find("namespace")].line, code_[at_].line});
    enter(scope);
  }

  void readType(const Head& head, std::string_view key, const ClassHead& type, const Scope& scope) {
    if (!type.name.empty()) {
      Declaration& declared = declare({type.name, head.tokens[head.find(key)].line},
                                      type.specialised ? Kind::specialisation : Kind::type, scope,
                                      head.after(key).subspan(type.length));
      declared.hasBases = type.hasBases;
      declared.isQualified = type.qualified;
      if (!isLibrary_ && key != "enum")
        relate(declared, typesDestroyedBy(code_.subspan(at_, afterGroup(code_, at_) - at_)));
      if (scope.reopenable && !namespaceUnknown_ && !type.qualified && !head.has("template")) {
        using enum Declaration::ClassKey;
        declared.classKey = key == "class"    ? classKey
                            : key == "struct" ? structKey
                            : key == "union"  ? unionKey
                                              : none;
      }
    }
    if (type.specialised) {
      extend(Extension::Kind::specialisation, type.name, head.after(key).first(type.length), scope);
    } else if (!type.name.empty() && key != "enum") {
      extend(Extension::Kind::completion, type.name, {}, scope);
    }
    Scope inner = scope;
    inner.inTemplate |= head.has("template");
    inner.inClass |= key != "enum" || head.has("class") || head.has("struct");
    if (inner.inClass && !type.name.empty() && (key != "enum" || head.has("class")))
      inner.owner = keyOf(type.name);
    key == "enum" ? readEnumerators(inner, type.name) : enter(inner);
    for (; at_ < code_.size() && (code_[at_].isName() || code_[at_].is('*') || code_[at_].is(',')); ++at_) {
      if (!code_[at_].isName()) continue;
      relate(declare(code_[at_], head.has("typedef") ? Kind::alias : Kind::value, scope), {keyOf(type.name)});
      result_.definesObjects |= !scope.inClass && !head.has("typedef") && !looksLikeMacro(code_[at_].text);
    }
  }

  void readEnumerators(const Scope& scope, std::string_view type) {
    for (const std::size_t end = afterGroup(code_, at_); at_ < end; ++at_) {
      if (!code_[at_].isName() || !isAmong(code_[at_ - 1].text, "{ , )")) continue;
      relate(declare(code_[at_], Kind::value, scope), {keyOf(type)});
      const bool isCalled = at_ + 1 < end && code_[at_ + 1].is('(');
      if (isLibrary_ || (at_ + 1 < end && isAmong(code_[at_ + 1].text, ", ="))) continue;
      const std::size_t after = isCalled ? afterGroup(code_, at_ + 1) : at_ + 1;
      append(result_.macroWords, allNamesIn(code_.subspan(at_, after - at_)));
    }
  }

  void readDeclaration(const Head& head, const Scope& scope) {
    if (head.tokens.empty() || head.has("friend") || head.has("static_assert")) return;
    if (head.has("namespace")) {
      const Tokens rest = head.after("namespace");
      if (!head.has("using") && !rest.empty()) declare(rest[0], Kind::spaceAlias, scope);
      result_.usesNamespace |= head.has("using") && scope.index == 0;
      if (head.has("using") && !rest.empty() && !isLibrary_)
        result_.usedSpaces.emplace_back(rest.back().text);
    } else if (head.has("using")) {
      readUsing(head.after("using"), scope);
    } else if (head.has("typedef")) {
      readTypedef(head.after("typedef"), scope);
    } else if (!readForward(head, scope)) {
      readRelated(head, scope);
    }
  }

  void readUsing(Tokens tokens, const Scope& scope) {
    if (tokens.empty()) return;
    const auto equals = std::ranges::find_if(tokens, [](const CodeToken& token) { return token.is('='); });
    if (equals == tokens.end()) {
      declare(tokens.back(), Kind::alias, scope).aliased = keyOf(tokens.back().text);
    } else {
      declare(tokens[0], Kind::alias, scope, {equals, tokens.end()}).aliased =
          leadingType({equals, tokens.end()});
    }
  }

  void readTypedef(Tokens tokens, const Scope& scope) {
    for (std::size_t at = 0; at < tokens.size(); at = nextOutside(tokens, at)) {
      const bool last = at + 1 == tokens.size();
      if (tokens[at].is('(') && at + 2 < tokens.size() && tokens[at + 1].is('*') && tokens[at + 2].isName()) {
        declare(tokens[at + 2], Kind::alias, scope);
      } else if (at > 0 && tokens[at].isName() &&
                 (last || (!tokens[at + 1].is("::") && !tokens[at + 1].is('<') && !tokens[at + 1].isName() &&
                           !tokens[at + 1].is('*')))) {
        declare(tokens[at], Kind::alias, scope, tokens.first(at)).aliased = leadingType(tokens.first(at));
      }
    }
  }

  bool readForward(const Head& head, const Scope& scope) {
    for (const std::string_view key : {"class", "struct", "union", "enum"}) {
      if (!head.has(key)) continue;
      Tokens rest = head.after(key);
      if (rest.size() == 2 && looksLikeMacro(rest[0].text)) rest = rest.subspan(1);
      if (rest.empty() || (rest.size() > 1 && !rest[1].is(':') && !rest[1].is('<'))) return false;
      declare(rest[0], Kind::forward, scope);
      if (rest.size() > 1 && rest[1].is('<'))
        extend(Extension::Kind::specialisation, rest[0].text, rest, scope);
      return true;
    }
    return false;
  }

  void readDeclarators(const Head& head, const Scope& scope) {
    const Tokens tokens = head.tokens;
    if (tokens.empty() || tokens[0].is(',')) return;  // These are a constructor's remaining initialisers.
    for (std::size_t at = 0; at < tokens.size(); at = nextOutside(tokens, at)) {
      if (tokens[at].is("operator")) return readOperator(head, at, scope);
      if (!tokens[at].isName()) continue;
      const Tokens rest = tokens.subspan(at + 1);
      const bool qualified = at > 0 && (tokens[at - 1].is("::") || tokens[at - 1].is('~'));
      const std::size_t next = !rest.empty() && rest[0].is('<') ? afterGroup(rest, 0) : 0;
      if (next < rest.size() && rest[next].is('(')) {
        if (qualified) return readQualified(head, at, scope);
        if (readCall(head, at, rest.subspan(next), scope)) return;
      } else if (next > 0 && head.has("template") && (next == rest.size() || rest[next].is('='))) {
        return extend(Extension::Kind::specialisation, tokens[at].text, tokens.subspan(at, next + 1), scope);
      } else if (at > 0 && (rest.empty() || rest[0].is('=') || rest[0].is('[') || rest[0].is(','))) {
        qualified ? readQualified(head, at, scope) : readVariable(head, at, scope);
        if (rest.empty() || !rest[0].is(',')) return;
      }
    }
  }

  /// Reads the definition of something that a class or a namespace declared earlier.
  void readQualified(const Head& head, std::size_t at, const Scope& scope) {
    extend(Extension::Kind::body, head.tokens[at].text, head.qualifierBefore(at), scope);
  }

  void readFunction(const Head& head, std::size_t at, std::string_view name, const Scope& scope) {
    const Tokens rest = head.tokens.subspan(at);
    extend(Extension::Kind::overload, name, rest.subspan(1), scope);
    // A library is meant for many units, so a macro on the line above its function stands for `template <…>`.
    const bool followsMacro = isLibrary_ && at > 1 && looksLikeMacro(head.tokens[0].text) &&
                              head.tokens[1].line > head.tokens[0].line;
    result_.definesSymbols |=
        head.hasBody && !scope.inClass && !scope.anonymous && !head.mayBeInline(at) && !followsMacro;
  }

  /// Reads a name before parentheses. Returns whether that settles what the head declares.
  bool readCall(const Head& head, std::size_t at, Tokens arguments, const Scope& scope) {
    const std::string_view name = head.tokens[at].text;
    if (arguments.size() > 2 && arguments[1].is('*') && arguments[2].isName()) {
      declare(arguments[2], Kind::value, scope);
      return true;
    }
    if (looksLikeMacro(name) && (at == 0 || head.tokens[at - 1].is(')'))) {
      for (const CodeToken& token : arguments.first(afterGroup(arguments, 0))) {
        if (token.isName()) declare(token, Kind::macroArgument, scope);
      }
      result_.definesObjects |= !scope.inClass && name.find("REGISTER") != name.npos;
      extend(Extension::Kind::invocation, name, arguments.first(afterGroup(arguments, 0)), scope);
      return false;
    }
    declare(head.tokens[at], head.hasBody ? Kind::function : Kind::prototype, scope, head.tokens.first(at));
    if (looksLikeMacro(name)) return false;
    readFunction(head, at, name, scope);
    const bool constructs = arguments.size() > 1 && arguments[1].kind == CodeToken::Kind::literal;
    result_.definesObjects |= constructs && !scope.inClass && !head.has("const") && !head.has("constexpr");
    return true;
  }

  void readVariable(const Head& head, std::size_t at, const Scope& scope) {
    declare(head.tokens[at], Kind::value, scope, head.tokens.first(at));
    if (scope.inClass || head.has("extern") || head.has("constexpr") || head.has("template")) return;
    const bool calls =
        std::ranges::any_of(head.tokens.subspan(at), [](const CodeToken& t) { return t.is('('); });
    result_.definesObjects |= calls || (!head.has("const") && !looksLikeMacro(head.tokens[at].text));
  }

  void readOperator(const Head& head, std::size_t keyword, const Scope& scope) {
    // What an operator returns is found through the name `operator`, which no code uses as a name.
    if (scope.inClass) {
      declare(head.tokens[keyword], Kind::member, scope, head.tokens.first(keyword));
      return;
    }
    if (keyword > 0 && head.tokens[keyword - 1].is("::")) return readQualified(head, keyword, scope);
    std::string name;
    for (std::size_t at = keyword; at < head.tokens.size() && !head.tokens[at].is('('); ++at)
      name += head.tokens[at].text;
    declare({name, head.tokens[keyword].line}, Kind::function, scope);
    readFunction(head, keyword, name, scope);
  }

  Tokens code_;
  Conditions conditions_;
  bool isLibrary_;
  std::size_t at_ = 0;
  bool namespaceUnknown_ = false;  ///< A macro has opened a namespace.
  FileDeclarations result_;
};

}  // namespace

bool isCustomisationPoint(std::string_view function) {
  return isAmong(
      function,
      "swap begin end get hash_value make_error_code make_error_condition tag_invoke to_json from_json "
      "serialize format_as PrintTo AbslHashValue AbslStringify qHash intrusive_ptr_add_ref "
      "intrusive_ptr_release");
}

FileDeclarations declarationsOf(const TokenizedText& text, bool isLibrary) {
  return DeclarationReader(text, isLibrary).take();
}

}  // namespace includelens
