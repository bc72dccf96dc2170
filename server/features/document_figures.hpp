// `includelens/document`: a document's figures as data, for clients that draw them themselves.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "server/features/figures.hpp"

namespace includelens {

nlohmann::json describeDocument(const FeatureContext& context);

}  // namespace includelens
