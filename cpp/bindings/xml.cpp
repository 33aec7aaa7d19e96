// Runs the expat that ships with Python, through the C interface that ElementTree uses too.
// Building Python objects for each element would take several times as long as the parsing.
#include "bindings/bind.hpp"
#include "core/parallel.hpp"
#include "io/plain_xml.hpp"

#if __has_include(<expat.h>) && __has_include(<pyexpat.h>)
#include <expat.h>
// This one needs the types above.
#include <pyexpat.h>
#endif

namespace tiekit::bindings {
namespace {

// The start of PyExpat_CAPI in Python's pyexpat.h, which only ever grows at its end. That header
// needs an expat.h, which Python does not install; where there is one, it checks this copy.
struct Expat {
  using Parser = void*;
  const char* magic;
  int size;
  int major_version;
  int minor_version;
  int micro_version;
  const char* (*error_string)(int code);
  int (*error_code)(Parser);
  unsigned long (*column)(Parser);
  unsigned long (*line)(Parser);
  int (*parse)(Parser, const char* text, int size, int is_final);
  Parser (*create)(const char* encoding, const void* allocator, const char* namespace_separator);
  void (*free)(Parser);
  void (*on_text)(Parser, void (*)(void*, const char*, int));
  void (*on_comment)();
  void (*on_default)();
  void (*on_element)(Parser, void (*)(void*, const char*, const char**),
                     void (*)(void*, const char*));
  void (*on_namespace)();
  void (*on_instruction)();
  void (*on_unknown_encoding)();
  void (*set_user_data)(Parser, void*);
};

#ifdef PyExpat_CAPI_MAGIC
static_assert(offsetof(Expat, error_string) == offsetof(PyExpat_CAPI, ErrorString) &&
              offsetof(Expat, error_code) == offsetof(PyExpat_CAPI, GetErrorCode) &&
              offsetof(Expat, line) == offsetof(PyExpat_CAPI, GetErrorLineNumber) &&
              offsetof(Expat, parse) == offsetof(PyExpat_CAPI, Parse) &&
              offsetof(Expat, create) == offsetof(PyExpat_CAPI, ParserCreate_MM) &&
              offsetof(Expat, free) == offsetof(PyExpat_CAPI, ParserFree) &&
              offsetof(Expat, on_text) == offsetof(PyExpat_CAPI, SetCharacterDataHandler) &&
              offsetof(Expat, on_element) == offsetof(PyExpat_CAPI, SetElementHandler) &&
              offsetof(Expat, set_user_data) == offsetof(PyExpat_CAPI, SetUserData));
#endif

const Expat& find_expat() {
  const auto* const expat = static_cast<const Expat*>(PyCapsule_Import("pyexpat.expat_CAPI", 0));
  if (expat == nullptr) throw py::error_already_set();
  if (!std::string_view(expat->magic).starts_with("pyexpat.expat_CAPI 1.") ||
      std::cmp_less(expat->size, sizeof(Expat))) {
    throw py::import_error("this Python's XML parser has an interface that tiekit does not know");
  }
  return *expat;
}

class Reader {
 public:
  // Without `keeps_root`, the tree gets only what is in the root.
  explicit Reader(const Expat& expat, bool keeps_root = true)
      : expat_(expat),
        parser_(expat.create("UTF-8", nullptr, nullptr), expat.free),
        top_(keeps_root ? 0 : 1) {
    if (!parser_) throw std::bad_alloc();
    expat.set_user_data(parser_.get(), this);
    expat.on_element(parser_.get(), &on_start, &on_end);
  }

  void feed(std::string_view text, bool is_last, Context& ctx) {
    constexpr std::size_t kBlock = 1 << 22;
    do {
      ctx.checkpoint();
      const std::string_view block = text.substr(0, kBlock);
      text.remove_prefix(block.size());
      const int status = expat_.parse(parser_.get(), block.data(), static_cast<int>(block.size()),
                                      is_last && text.empty());
      if (failure_) std::rethrow_exception(failure_);
      if (status == 0) {
        throw refusal(std::string("the XML is damaged or cut off: ") +
                      expat_.error_string(expat_.error_code(parser_.get())));
      }
    } while (!text.empty());
  }

  // Whether an element may come next: not in a comment, in CDATA or outside the root.
  bool is_between_elements(Context& ctx) {
    probing_ = true;
    feed("<probe/>", false, ctx);
    return !std::exchange(probing_, false) && depth_ > 0;
  }

  io::XmlTree tree;

 private:
  using TextHandler = void (*)(void*, const char*, int);

  std::invalid_argument refusal(const std::string& cause) const {
    return std::invalid_argument("line " + std::to_string(expat_.line(parser_.get())) + ": " +
                                 cause);
  }

  // An exception must not pass through expat, so the first one waits in failure_.
  template <class Step>
  static void run(void* erased, TextHandler next_text, Step step) {
    Reader& self = *static_cast<Reader*>(erased);
    if (self.failure_) return;
    self.expat_.on_text(self.parser_.get(), next_text);
    try {
      step(self);
    } catch (const std::invalid_argument& error) {
      self.failure_ = std::make_exception_ptr(self.refusal(error.what()));
    } catch (...) {
      self.failure_ = std::current_exception();
    }
  }

  static void on_start(void* to, const char* name, const char** attributes) {
    run(to, &on_text, [&](Reader& self) {
      if (self.depth_++ < self.top_ || self.probing_) return;
      self.attributes_.clear();
      for (const char** at = attributes; *at != nullptr; at += 2) {
        self.attributes_.push_back({at[0], at[1]});
      }
      self.tree.start(name, self.attributes_);
    });
  }
  // Text after an end tag is never kept, and is most of what an indented file would report.
  static void on_end(void* to, const char* /*name*/) {
    run(to, nullptr, [](Reader& self) {
      if (--self.depth_ >= self.top_ && !std::exchange(self.probing_, false)) self.tree.end();
    });
  }
  static void on_text(void* to, const char* piece, int size) {
    run(to, &on_text,
        [&](Reader& self) { self.tree.add_text({piece, static_cast<std::size_t>(size)}); });
  }

  const Expat& expat_;
  std::unique_ptr<void, void (*)(void*)> parser_;
  std::exception_ptr failure_;
  std::vector<io::XmlAttribute> attributes_;
  int top_;
  int depth_ = 0;
  bool probing_ = false;
};

// Where the text may be cut: before the first <node> or <edge>, every so often after, and at its
// end.
std::vector<std::size_t> likely_cuts(std::string_view text) {
  constexpr std::size_t kPart = 1 << 17;
  std::vector<std::size_t> cuts;
  for (std::size_t at = 0; (at = text.find('<', at)) != std::string_view::npos; ++at) {
    if (text.substr(at).starts_with("<node ") || text.substr(at).starts_with("<edge ")) {
      cuts.push_back(at);
      at += kPart;
    }
  }
  cuts.push_back(text.size());
  return cuts;
}

// The whole elements that a piece of text begins with, and the bytes that they take.
struct Part {
  io::XmlTree tree;
  std::size_t size = 0;
};

Part parse_part(const Expat& expat, std::string_view text, bool is_last, Context& ctx) {
  try {
    io::XmlTree tree;
    if (const auto size = io::read_plain_xml(text, tree, ctx)) return {std::move(tree), *size};
    if (is_last) return {};
    Reader reader(expat, false);
    reader.feed(std::string("<part>").append(text).append("</part>"), true, ctx);
    return {std::move(reader.tree), text.size()};
  } catch (const std::invalid_argument&) {
    return {};
  }
}

// Parses runs of elements side by side, a few at a time. Gives nothing if a cut was a bad guess or
// the file has a fault: one pass then gives the result, or the fault's line.
std::optional<io::XmlTree> parse_in_parts(const Expat& expat, std::string_view text, Context& ctx) {
  const std::vector<std::size_t> cuts = likely_cuts(text);
  const auto piece = [&](std::int64_t k) { return text.substr(cuts[k], cuts[k + 1] - cuts[k]); };
  const std::int64_t pieces = std::ssize(cuts) - 1;
  const std::int64_t batch = std::int64_t{8} * ctx.threads();
  Reader whole(expat);
  try {
    whole.feed(text.substr(0, cuts[0]), false, ctx);
    for (std::int64_t first = 0; first < pieces; first += batch) {
      std::vector<Part> parts(std::min(batch, pieces - first));
      parallel_tasks(ctx, std::ssize(parts), [&](std::int64_t k, int /*worker*/) {
        parts[k] = parse_part(expat, piece(first + k), first + k + 1 == pieces, ctx);
      });
      for (std::int64_t k = first; const Part& part : parts) {
        if (part.size > 0) {
          if (!whole.is_between_elements(ctx)) return std::nullopt;
          whole.tree.adopt(part.tree, pieces - k - 1);
        }
        // Such as where GEXF's <nodes> end and its <edges> begin.
        whole.feed(piece(k++).substr(part.size), false, ctx);
      }
    }
    whole.feed(text.substr(text.size()), true, ctx);
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  }
  return std::move(whole.tree);
}

// Takes UTF-8 with no document type, and so with no entities of its own.
io::XmlTree parse_xml(const py::bytes& data, py::handle run) {
  const Expat& expat = find_expat();
  const std::string_view text = data;
  io::XmlTree tree;
  run_released(run, [&](Context& ctx) {
    if (auto joined = parse_in_parts(expat, text, ctx)) {
      tree = std::move(*joined);
      return;
    }
    Reader reader(expat);
    reader.feed(text, true, ctx);
    tree = std::move(reader.tree);
  });
  return tree;
}

template <class T>
py::array view(std::span<const T> items, py::handle owner) {
  return py::array_t<T>(std::ssize(items), items.data(), owner);
}

const io::XmlTree& tree_of(py::handle self) { return self.cast<const io::XmlTree&>(); }

py::dict sizes(const io::XmlTree& tree) {
  py::dict found;
  for (const auto& column : tree.columns()) found[py::str(column.key)] = column.owners().size();
  return found;
}

py::tuple cells(py::handle self, std::string_view key) {
  const auto& column = tree_of(self).column(key);
  return py::make_tuple(view<io::Byte>(column.text, self), view<io::Offset>(column.offsets, self));
}

py::dict texts(const io::XmlTree& tree, std::string_view key) {
  const auto& column = tree.column(key);
  const io::Offsets offsets = column.offsets;
  const io::Cells cells{column.text, offsets.first(column.size()), offsets.subspan(1)};
  py::dict found;
  for (std::int64_t i = 0; i < cells.size(); ++i) found[py::int_(column.owners()[i])] = cells[i];
  return found;
}

}  // namespace

TIEKIT_BINDINGS(xml, m) {
  py::class_<io::XmlTree>(m, "Tree", py::is_final())
      .def("sizes", &sizes)
      .def("parents", [](py::handle self) { return view(tree_of(self).parents(), self); })
      .def("elements",
           [](py::handle self, std::string_view key) {
             return view(tree_of(self).column(key).owners(), self);
           })
      .def("cells", &cells)
      .def("texts", &texts);
  m.def("parse_xml", &parse_xml);
}

}  // namespace tiekit::bindings
