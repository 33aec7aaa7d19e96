// Runs the expat that ships with Python, through the C interface that ElementTree uses too.
// Building Python objects for each element would take several times as long as the parsing.
#include "bindings/bind.hpp"
#include "io/xml_tree.hpp"

namespace tiekit::bindings {
namespace {

// The start of PyExpat_CAPI in Python's pyexpat.h, which only ever grows at its end. That header
// cannot be included, as it needs an expat.h that Python does not install.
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

const Expat& find_expat() {
  const auto* const expat = static_cast<const Expat*>(PyCapsule_Import("pyexpat.expat_CAPI", 0));
  if (expat == nullptr) throw py::error_already_set();
  if (!std::string_view(expat->magic).starts_with("pyexpat.expat_CAPI 1.") ||
      std::cmp_less(expat->size, sizeof(Expat))) {
    throw py::import_error("this Python's XML parser has an interface that tiekit does not know");
  }
  return *expat;
}

// An exception must not pass through expat, so the first one waits here.
struct Reader {
  template <class Step>
  static void run(void* erased, Step step, void (*next_text)(void*, const char*, int)) {
    Reader& reader = *static_cast<Reader*>(erased);
    if (reader.failure) return;
    reader.expat.on_text(reader.parser, next_text);
    try {
      step(reader.tree);
    } catch (...) {
      reader.failure = std::current_exception();
      reader.failure_line = reader.expat.line(reader.parser);
    }
  }

  // Text after an end tag is never kept, and is most of what an indented file would report.
  static void on_start(void* to, const char* name, const char** attributes) {
    run(to, [&](io::XmlTree& tree) { tree.start(name, attributes); }, &on_text);
  }
  static void on_end(void* to, const char* /*name*/) {
    run(to, [](io::XmlTree& tree) { tree.end(); }, nullptr);
  }
  static void on_text(void* to, const char* piece, int size) {
    const std::string_view text(piece, size);
    run(to, [&](io::XmlTree& tree) { tree.add_text(text); }, &on_text);
  }

  const Expat& expat;
  Expat::Parser parser;
  io::XmlTree tree;
  std::exception_ptr failure{};
  unsigned long failure_line = 0;
};

[[noreturn]] void refuse(unsigned long line, const std::string& cause) {
  throw std::invalid_argument("line " + std::to_string(line) + ": " + cause);
}

// Takes UTF-8 with no document type, and so with no entities of its own.
io::XmlTree::Arrays parse_xml(io::Bytes text, Context& ctx) {
  const Expat& expat = []() -> const Expat& {
    const py::gil_scoped_acquire locked;
    return find_expat();
  }();
  const std::unique_ptr<void, void (*)(void*)> parser(expat.create("UTF-8", nullptr, nullptr),
                                                      expat.free);
  if (!parser) throw std::bad_alloc();
  Reader reader{expat, parser.get(), io::XmlTree(text.size() + 1)};
  expat.set_user_data(parser.get(), &reader);
  expat.on_element(parser.get(), &Reader::on_start, &Reader::on_end);
  // Expat counts the lines of every piece but the last, so most files should be one piece.
  constexpr std::size_t kPiece = 1 << 25;
  for (bool last = false; !last;) {
    ctx.checkpoint();
    const std::size_t size = std::min(kPiece, text.size());
    last = size == text.size();
    const int status = expat.parse(parser.get(), reinterpret_cast<const char*>(text.data()),
                                   static_cast<int>(size), last);
    try {
      if (reader.failure) std::rethrow_exception(reader.failure);
    } catch (const std::invalid_argument& error) {
      refuse(reader.failure_line, error.what());
    }
    if (status == 0) {
      refuse(expat.line(parser.get()), std::string("the XML is damaged or cut off: ") +
                                           expat.error_string(expat.error_code(parser.get())));
    }
    text = text.subspan(size);
  }
  return reader.tree.finish(ctx);
}

}  // namespace

TIEKIT_BINDINGS(xml, m) { m.def("parse_xml", kernel(&parse_xml)); }

}  // namespace tiekit::bindings
