// The quick way through XML that holds nothing but tags and plain text, as most nodes and edges do.
#pragma once

#include <optional>

#include "core/context.hpp"
#include "io/xml_tree.hpp"

namespace tiekit::io {

// Reads whole elements of valid UTF-8 into a tree, up to the end of the text or an end tag that
// closes none of them, and returns the bytes read. Gives nothing at a fault, or at whatever takes
// a real parser: a reference, a comment, CDATA, single quotes, blanks that XML would change.
std::optional<std::size_t> read_plain_xml(std::string_view text, XmlTree& tree, Context& ctx);

}  // namespace tiekit::io
