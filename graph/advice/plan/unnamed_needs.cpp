#include "graph/advice/plan/unnamed_needs.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>
#include <tsl/robin_set.h>

#include "graph/advice/plan/operands.hpp"
#include "graph/support/paths.hpp"

namespace includelens::advice {
namespace {

using Attachment = UnnamedNeeds::Attachment;
using DeclarationKind = Declaration::Kind;

class AnchorFinder {
public:
  AnchorFinder(const Project& project, NodeId header)
      : project_(project), header_(header), file_(project[header]) {}

  std::vector<Attachment> run() {
    if (project_.effectsOf(header_).definesObjects)
      attach(noFile, "it defines an object whose initialisation may have side effects");
    if (project_.effectsOf(header_).definesSymbols)
      attach(noFile, "it defines a function that other units, or the loader, may call");
    for (Attachment& attachment : attachments_) attachment.isCertain = true;
    if (project_.effectsOf(header_).usesNamespace)
      attach(noFile, "its `using namespace` affects name lookup");
    for (const MacroSetting& macro : project_.effectsOf(header_).macros) attachMacro(macro);
    for (const Extension& extension : project_.effectsOf(header_).extensions) attachExtension(extension);
    return std::move(attachments_);
  }

private:
  void attach(NodeId anchor, const std::string& reason, bool isMacro = false,
              const Extension* overload = nullptr) {
    if (anchor != noFile && project_.areConfiguredApart(anchor, header_)) return;
    if (anchor != header_ && anchors_.emplace(anchor, isMacro, overload).second)
      attachments_.push_back({anchor, isMacro, project_.keep(reason), {}, overload});
  }

  void attachMacro(const MacroSetting& macro) {
    // A default for a name such as `__has_feature` only stands in for the compiler's.
    if (!macro.overrides && macro.name.starts_with("__")) return;
    // A library's changes to its own macros do not concern the project.
    const auto counts = [&](NodeId other) { return file_.own || project_[other].own; };
    for (const NameMention& mention : project_.mentionsOf(keyOf(macro.name))) {
      if (mention.kind != NameMention::Kind::tested || !counts(mention.file)) continue;
      attach(mention.file,
             fmt::format("it may set `{}`, which {} tests", macro.name, project_.shownPath(mention.file)),
             true);
    }
    if (!macro.overrides) return;
    const std::string reason = fmt::format("it redefines or undefines `{}`", macro.name);
    // The earlier meaning may come from the command line, or be a keyword's.
    const bool replaces = macro.isUndefinedFirst || !tokenizeCode(macro.name).code[0].isName();
    if (replaces && file_.own && hasHeaderName(project_.pathOf(header_))) attach(noFile, reason, true);
    for (const Declaration& other : project_.declarations().find(keyOf(macro.name)).all()) {
      const bool isLibraryMember = other.kind == DeclarationKind::member && !project_[other.file].own;
      if (other.kind != DeclarationKind::macroArgument && !isLibraryMember && counts(other.file))
        attach(other.file, reason, true);
    }
  }

  /// Returns the files that define a type of this name which the header or its includer reaches, or declares.
  std::vector<NodeId> filesDefining(NameKey name) const {
    const auto declarations = project_.declarationsNamed(name);
    const bool isDeclared = std::ranges::any_of(declarations, [&](const Declaration& one) {
      return one.kind == DeclarationKind::forward && file_.reach.has(one.file);
    });
    const auto isReachedByIncluder = [&](NodeId file) {
      return std::ranges::any_of(file_.includedAt,
                                 [&](NodeLine at) { return project_[at.file].reach.has(file); });
    };
    std::vector<NodeId> reached;
    std::vector<NodeId> borrowed;
    for (const Declaration& one : declarations) {
      if (one.kind != DeclarationKind::type && one.kind != DeclarationKind::alias) continue;
      if (file_.reach.has(one.file)) {
        reached.push_back(one.file);
      } else if (project_[one.file].own && (isDeclared || isReachedByIncluder(one.file))) {
        borrowed.push_back(one.file);
      }
    }
    return reached.empty() ? borrowed : reached;
  }

  /// Returns the file that defines the least read of the types, preferring an own file. If the header defines
  /// one it is the header itself, since whoever has that type then has the header.
  NodeId subjectFile(const Extension& extension) const {
    const auto rarity = [&](NodeId file) {
      return std::tuple(file == header_, project_[file].own, -std::ssize(project_.readersOf(file)));
    };
    NodeId rarest = noFile;
    for (const NameKey subject : extension.subjects) {
      for (const NodeId file : filesDefining(subject)) {
        if (rarest == noFile || rarity(file) > rarity(rarest)) rarest = file;
      }
    }
    return rarest;
  }

  /// Returns the names that code must mention to use the types. It need not name a stream or the template.
  std::vector<NameKey> namesOfSubjects(const Extension& extension) const {
    std::vector<NameKey> names = extension.subjects;
    std::erase_if(names, [&](NameKey name) {
      return isStream(name) || name == keyOf(extension.name) || filesDefining(name).empty();
    });
    return names;
  }

  /// Returns the other files that declare this function in the same namespace, or call it in a template.
  std::vector<NodeId> overloadPartners(const Extension& extension) const {
    std::vector<NodeId> files;
    for (const Declaration& other : project_.declarationsNamed(keyOf(extension.name))) {
      const bool isFunction =
          other.kind == DeclarationKind::function || other.kind == DeclarationKind::prototype;
      if (isFunction &&
          (extension.kind == Extension::Kind::body ||
           project_.scopeOf(other) == project_.namesOf(header_).declared.scopes[extension.scope]))
        files.push_back(other.file);
    }
    for (const NameMention& mention : project_.mentionsOf(keyOf(extension.name))) {
      if (mention.kind == NameMention::Kind::templateCall && !project_[mention.file].reach.has(header_))
        files.push_back(mention.file);
    }
    std::erase_if(files, [&](NodeId file) { return file == header_ || project_[file].isSource; });
    return files;
  }

  /// Whoever uses such a template has to name it, and so has the header.
  bool specialisesOwnTemplate(const Extension& extension) const {
    const auto declarations = project_.declarations().find(keyOf(extension.name)).all();
    const auto isForward = [](const Declaration& one) { return one.kind == DeclarationKind::forward; };
    return extension.kind == Extension::Kind::specialisation &&
           std::ranges::any_of(declarations, isForward) &&
           std::ranges::all_of(declarations, [&](const Declaration& one) { return one.file == header_; });
  }

  void attachExtension(const Extension& extension) {
    using enum Extension::Kind;
    // A reserved name before parentheses is an attribute, such as `__nonnull`.
    if (extension.kind == completion || extension.name.starts_with("__")) return;
    const NodeId subject = subjectFile(extension);
    if (subject == header_ || specialisesOwnTemplate(extension)) return;
    const bool isForOwnType = subject != noFile && project_[subject].own;
    const auto attachTo = [&](NodeId anchor, std::string_view verb) {
      // A library's header counts only for anchors that the project has or includes itself.
      if (!file_.own && (anchor == noFile || !(project_[anchor].own || project_[anchor].mayExtend()))) return;
      const std::string reason =
          fmt::format("it {} `{}`, which code can use without naming it", verb, extension.name);
      // Nearly every unit reads the header of a library's type, such as `std::vector`.
      std::vector<NameKey> names;
      if (anchor == subject && subject != noFile && !project_[subject].own)
        names = namesOfSubjects(extension);
      const Extension* called =
          extension.kind == overload && !isCustomisationPoint(extension.name) ? &extension : nullptr;
      if (names.empty()) return attach(anchor, reason, false, called);
      attachments_.push_back(
          {.reason = project_.keep(reason), .names = std::move(names), .overload = called});
    };
    const std::string_view verb = extension.kind == overload ? "overloads"
                                  : extension.kind == body   ? "defines"
                                                             : "specialises";
    if (extension.kind == invocation) {
      if (isForOwnType) attachTo(subject, "declares something with the macro");
    } else if (extension.kind == specialisation || extension.name.starts_with("operator") ||
               (subject != noFile && (extension.kind == body || isCustomisationPoint(extension.name)))) {
      attachTo(subject, verb);
    } else {
      for (const NodeId partner : overloadPartners(extension))
        attachTo(isForOwnType ? subject : partner, verb);
    }
  }

  const Project& project_;
  NodeId header_;
  const Node& file_;
  std::set<std::tuple<NodeId, bool, const Extension*>> anchors_;
  std::vector<Attachment> attachments_;
};

class NeedAdder {
public:
  NeedAdder(const Project& project, NodeId file, const TokenizedText& text, const FileUses& uses,
            std::vector<Need>& needs)
      : project_(project),
        file_(file),
        operands_(project, file, text),
        reach_(project[file].reach),
        needs_(needs) {
    for (const Use& use : uses.uses) names_.insert(keyOf(use.name));
    for (const Need& need : needs) {
      for (const NodeId provider : need.providers) named_.add(provider);
    }
  }

  void addAttached(NodeId header, const Attachment& attachment) {
    const bool isApplied = attachment.overload != nullptr && appliesOperator(*attachment.overload);
    if (attachment.overload != nullptr && attachment.anchor != file_ && !isApplied &&
        !mayCall(header, attachment))
      return;
    if (!attachment.names.empty()) {
      if (std::ranges::all_of(attachment.names, [&](NameKey name) { return names_.contains(name); }))
        add(header, attachment.reason);
      return;
    }
    const NodeId anchor = attachment.anchor;
    const bool isUsed = anchor != noFile && !attachment.isMacro && project_[anchor].own && named_.has(anchor);
    if (anchor == file_ || isUsed) return add(header, attachment.reason, isApplied);
    if (!project_[file_].isSource) return;
    // An anchor that reaches the header has the need itself.
    if (anchor != noFile && (!reach_.has(anchor) || project_[anchor].reach.has(header))) return;
    Need need{.providers = project_.keep(header),
              .user = anchor == noFile ? file_ : anchor,
              .reason = attachment.reason,
              .isDoubt = !attachment.isCertain && !isApplied};
    if (attachment.isMacro) {
      need.repairLine = project_.lineBringing(file_, header);
      need.beforeLine = lineAfter(need.repairLine);
    }
    needs_.push_back(need);
  }

  // With only a declaration of a class, `delete` and casts compile, and do something else.
  void addCompletions() {
    for (const NodeLink& link : project_[file_].links) {
      for (const Extension& extension : project_.effectsOf(link.target).extensions) {
        if (extension.kind != Extension::Kind::completion) continue;
        for (const Declaration& other : project_.declarationsNamed(keyOf(extension.name))) {
          if (other.kind != DeclarationKind::forward || !named_.has(other.file) || !project_[other.file].own)
            continue;
          add(link.target, project_.keep(fmt::format("it defines `{}`, which {} only forward-declares",
                                                     extension.name, project_.shownPath(other.file))));
        }
      }
    }
  }

  // For example, `#define STB_IMAGE_IMPLEMENTATION` asks a header for its function bodies.
  void addConfiguredHeaders(const DirectiveEffects& directives) {
    for (const DirectiveEffects::Macro& macro : directives.macros) {
      if (!macro.isDefined || macro.name.starts_with('_')) continue;
      for (const NameMention& mention : project_.mentionsOf(keyOf(macro.name))) {
        if (mention.kind == NameMention::Kind::tested && reach_.has(mention.file))
          add(mention.file,
              project_.keep(fmt::format("it tests `{}`, which the source defines", macro.name)));
      }
    }
  }

  // Some generators leave no trace of an option that is off.
  void addConfigurations(const DirectiveEffects& directives) {
    const auto unset = std::ranges::find_if(directives.tested, [&](std::string_view name) {
      const auto defines = [&](const Declaration& one) {
        return one.kind == DeclarationKind::macro && reach_.has(one.file);
      };
      return !name.starts_with('_') && name != "NDEBUG" &&
             std::ranges::none_of(project_.declarationsNamed(keyOf(name)), defines);
    });
    if (unset == directives.tested.end()) return;
    reach_.forEachNotIn({}, [&](NodeId header) {
      const std::string_view name = baseNameOf(project_.pathOf(header));
      const bool configures = name.find("conf") != name.npos || name.find("Conf") != name.npos;
      if (project_[header].mayExtend() && (configures || (project_[header].own && !project_.mayEdit(header) &&
                                                          !project_.isIgnoredBySettings(header))))
        add(header, project_.keep(fmt::format("another configuration of it may set `{}`", *unset)));
    });
  }

private:
  template <class Test>
  bool hasSubject(const Extension& overload, Test isHandled) const {
    return std::ranges::any_of(overload.subjects, [&](NameKey subject) {
      return std::ranges::any_of(project_.declarationsNamed(subject), [&](const Declaration& one) {
        return one.kind == DeclarationKind::type && project_[one.file].own && isHandled(one);
      });
    });
  }

  /// Whether a line has both the operator and a value of its type, as `out << point` does.
  bool appliesOperator(const Extension& overload) {
    return overload.name.starts_with("operator") && hasSubject(overload, [&](const Declaration& type) {
             return operands_.mayHaveType(overload.name, type);
           });
  }

  // A large header overloads something for nearly every file that reaches it, and would never be lost. Where
  // this guess errs, the compiler or the guard shows the call.
  bool mayCall(NodeId header, const Attachment& attachment) {
    if (std::ranges::count(project_[file_].links, header, &NodeLink::target) > 0) return true;
    const Extension& overload = *attachment.overload;
    if (overload.name.starts_with("operator"))
      return offersOnlyOperators(header) && operands_.isWritten(overload.name);
    const bool namesSubject =
        hasSubject(overload, [&](const Declaration& type) { return names_.contains(type.name); });
    const auto calls = project_.mentionsOf(keyOf(overload.name));
    return namesSubject && std::ranges::any_of(calls, [&](const NameMention& call) {
             return call.kind == NameMention::Kind::templateCall && named_.has(call.file);
           });
  }

  bool offersOnlyOperators(NodeId header) const {
    return std::ranges::all_of(project_.effectsOf(header).extensions,
                               [](const Extension& one) { return one.name.starts_with("operator"); });
  }

  /// `reason` must last as long as the project.
  void add(NodeId header, std::string_view reason, bool isCertain = false) {
    if (header != file_ && added_.emplace(header, isCertain).second)
      needs_.push_back(
          {.providers = project_.keep(header), .user = file_, .reason = reason, .isDoubt = !isCertain});
  }

  const Project& project_;
  NodeId file_;
  Operands operands_;
  const NodeSet& reach_;
  std::vector<Need>& needs_;
  NodeSet named_;  ///< The file uses names from these files.
  tsl::robin_set<NameKey> names_;
  std::set<std::pair<NodeId, bool>> added_;
};

}  // namespace

UnnamedNeeds::UnnamedNeeds(const Project& project, const TaskControl& control)
    : project_(project), attachments_(project.capacity()) {
  parallelFor(control, {}, project.files().size(), [&](std::size_t item, unsigned) {
    const NodeId header = project.files()[item];
    if (project.isIndexed(header)) attachments_[header] = AnchorFinder(project, header).run();
  });
  for (const NodeId header : project.files()) {
    if (attachments_[header].empty()) unattached_.add(header);
  }
}

void UnnamedNeeds::addTo(std::vector<Need>& needs, NodeId file, const TokenizedText& text,
                         const FileUses& uses) const {
  const DirectiveEffects directives = directiveEffectsOf(text);
  NeedAdder adder(project_, file, text, uses, needs);
  project_[file].reach.forEachNotIn(unattached_, [&](NodeId header) {
    if (header == file) return;
    for (const Attachment& attachment : attachments_[header]) adder.addAttached(header, attachment);
  });
  if (project_[file].isSource) {
    adder.addCompletions();
    adder.addConfiguredHeaders(directives);
  }
  adder.addConfigurations(directives);
}

}  // namespace includelens::advice
