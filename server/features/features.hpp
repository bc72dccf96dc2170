// The editor requests that are answered from a document's figures. Each has a source file of its own.
#pragma once

#include <set>

#include <nlohmann/json_fwd.hpp>

#include "server/features/figures.hpp"

namespace includelens {

/// The hover is a few lines, so that clangd's stays in view. There is none while the line is unknown.
std::optional<protocol::Hover> hoverAt(const FeatureContext& context, protocol::Position position);
/// A lens at the top says who includes the file, and one on each include says what that pulls in.
std::vector<protocol::CodeLens> codeLenses(const FeatureContext& context);
std::vector<protocol::InlayHint> inlayHints(const FeatureContext& context, protocol::Range range);
/// Some editors have no lenses, so each lens is also an action. `only` has the kinds asked for, if any.
/// `findings` are the rules of our diagnostics in the range, each with its line.
std::vector<protocol::CodeAction> codeActions(
    const FeatureContext& context, protocol::Range range, const std::vector<std::string>& only,
    const std::set<std::pair<std::string, std::uint32_t>>& findings);
/// Answers `includelens/document`, for clients that draw the figures themselves.
nlohmann::json describeDocument(const FeatureContext& context);

}  // namespace includelens
