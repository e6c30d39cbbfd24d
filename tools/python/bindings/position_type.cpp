#include "bindings/position_type.hpp"

#include <array>
#include <bit>
#include <exception>
#include <functional>
#include <new>

#include "bindings/module.hpp"
#include "othorro/limits.hpp"
#include "othorro/notation.hpp"
#include "othorro/reader.hpp"
#include "othorro/rules.hpp"
#include "othorro/small_board.hpp"

namespace othorro::python {
namespace {

/// It has one form or both. A game up to 8x8 goes on in SmallBoards, and makes a Position only when one is asked for.
struct Held {
  std::optional<Position> position{};
  std::optional<SmallBoard> small{};
};

struct PositionObject {
  PyObject header;
  Held held;
};

PyTypeObject* base_class = nullptr;
/// The package's Position, which is made from base_class.
PyTypeObject* public_class = nullptr;

Held& held_in(PyObject* self) { return reinterpret_cast<PositionObject*>(self)->held; }

const Position& held_by(PyObject* self) {
  auto& [position, small] = held_in(self);
  return position ? *position : position.emplace(small.value().position());
}

/// Null above 8x8.
const SmallBoard* small_board_of(PyObject* self) {
  auto& [position, small] = held_in(self);
  if (!small && position.value().size() <= SmallBoard::largest_size) small.emplace(*position);
  return small ? &*small : nullptr;
}

PyObject* new_instance(PyTypeObject* type, Held held) {
  PyObject* const self = type->tp_alloc(type, 0);
  if (self != nullptr) new (&held_in(self)) Held(std::move(held));
  return self;
}

/// Turns the exceptions of `work` into Python's.
template <class Work>
PyObject* guarded(const Work& work) noexcept {
  try {
    return work();
  } catch (const Error& error) {
    raise_error(error);
  } catch (nb::python_error& error) {
    error.restore();
  } catch (const std::bad_alloc&) {
    PyErr_NoMemory();
  } catch (const std::exception& error) {
    PyErr_SetString(PyExc_RuntimeError, error.what());
  }
  return nullptr;
}

/// Each name is made once, so that listing moves allocates no text, and a name from a list is known by its hash.
class MoveNames {
 public:
  static MoveNames& all() {
    static MoveNames& names = *new MoveNames;  // It must outlive the interpreter.
    return names;
  }

  /// A borrowed reference.
  PyObject* name_of(Move move) {
    const int number = move.is_pass() ? pass : move.square().row * max_size + move.square().column;
    if (names_[number] == nullptr) {
      nb::str name(to_string(move).c_str());
      numbers_[name] = number;
      names_[number] = name.release().ptr();
    }
    return names_[number];
  }

  /// Nothing unless `name` is one that name_of has given, of a square on a board of that size.
  [[nodiscard]] std::optional<Square> square_named(PyObject* name, int size) const {
    PyObject* const found = PyUnicode_CheckExact(name) ? PyDict_GetItem(numbers_.ptr(), name) : nullptr;
    const int number = found == nullptr ? pass : static_cast<int>(PyLong_AsLong(found));
    const Square square{number / max_size, number % max_size};
    return square.row < size && square.column < size ? std::optional(square) : std::nullopt;
  }

 private:
  static constexpr int pass = max_size * max_size;

  std::array<PyObject*, pass + 1> names_{};
  nb::dict numbers_;
};

/// A list of the names of `count` moves, which `next` gives in turn.
template <class Next>
PyObject* list_moves(Py_ssize_t count, const Next& next) {
  MoveNames& names = MoveNames::all();
  nb::object list = nb::steal(PyList_New(count));
  for (Py_ssize_t at = 0; list.is_valid() && at < count; ++at)
    PyList_SET_ITEM(list.ptr(), at, Py_NewRef(names.name_of(next())));
  return list.release().ptr();
}

PyObject* moves(PyObject* self, PyObject* /*no_arguments*/) {
  return guarded([&] {
    const SmallBoard* const small = small_board_of(self);
    if (std::uint64_t bits = small != nullptr ? small->legal_moves() : 0; bits != 0) {
      return list_moves(std::popcount(bits), [&] {
        const int bit = std::countr_zero(std::exchange(bits, bits & (bits - 1)));
        return Square{bit / 8, bit % 8};
      });
    }
    const std::vector<Move> turns = rules::turns(held_by(self));
    auto turn = turns.begin();
    return list_moves(std::ssize(turns), [&] { return *turn++; });
  });
}

PyObject* play_move(PyObject* self, PyObject* const* arguments, Py_ssize_t count, PyObject* keywords) {
  const bool is_named = keywords != nullptr && PyTuple_GET_SIZE(keywords) == 1 &&
                        PyUnicode_CompareWithASCIIString(PyTuple_GET_ITEM(keywords, 0), "move") == 0;
  if (keywords == nullptr ? count != 1 : count != 0 || !is_named) {
    return PyErr_Format(PyExc_TypeError, "play() takes one argument, which is the move");
  }
  return guarded([&] {
    const SmallBoard* const small = small_board_of(self);
    const std::optional<Square> square =
        MoveNames::all().square_named(arguments[0], small != nullptr ? small->size() : held_by(self).size());
    if (const auto after = small != nullptr && square ? small->play(*square) : std::nullopt) {
      return new_instance(Py_TYPE(self), {.small = after});
    }
    const Position& position = held_by(self);
    const auto read = [&] {
      return nb::cast<std::string>(nb::handle(self).attr("_move_text")(nb::handle(arguments[0])));
    };
    return new_instance(Py_TYPE(self), {rules::play(position, square ? *square : parse_move(read(), position))});
  });
}

/// The package's constructors make a position with the bindings, and then give it their own class.
PyObject* copy_as(PyTypeObject* type, PyObject* arguments, PyObject* /*keywords*/) {
  PyObject* other = nullptr;
  if (PyArg_ParseTuple(arguments, "O!", base_class, &other) == 0) return nullptr;
  return guarded([&] { return new_instance(type, held_in(other)); });
}

void destroy(PyObject* self) {
  PyTypeObject* const type = Py_TYPE(self);
  held_in(self).~Held();
  type->tp_free(self);
  Py_DECREF(type);
}

PyObject* compare_positions(PyObject* self, PyObject* other, int relation) {
  if ((relation != Py_EQ && relation != Py_NE) || position_in(other) == nullptr) Py_RETURN_NOTIMPLEMENTED;
  return PyBool_FromLong(static_cast<long>((held_by(self) == held_by(other)) == (relation == Py_EQ)));
}

Py_hash_t hash_position(PyObject* self) {
  const std::vector<Cell>& cells = held_by(self).cells();
  const std::size_t hash = std::hash<std::string_view>()({reinterpret_cast<const char*>(cells.data()), cells.size()});
  return static_cast<Py_hash_t>((hash >> 2) + static_cast<int>(held_by(self).side()));  // Never -1, which is an error.
}

template <auto Read>
PyObject* get(PyObject* self, void* /*closure*/) {
  return guarded([&] { return nb::cast(Read(held_by(self))).release().ptr(); });
}

std::string side_of(const Position& position) { return to_string(position.side()); }
bool is_flat(const Position& position) { return position.topology() == Topology::flat; }
int size_of(const Position& position) { return position.size(); }

PyObject* is_over(PyObject* self, void* /*closure*/) {
  return guarded([&] {
    const SmallBoard* const small = small_board_of(self);
    const bool has_move = small != nullptr && small->legal_moves() != 0;
    return PyBool_FromLong(static_cast<long>(!has_move && rules::status(held_by(self)) == Status::over));
  });
}

template <class Pointee>
void* slot(Pointee* function) {
  return reinterpret_cast<void*>(function);
}

}  // namespace

const Position* position_in(PyObject* object) {
  return PyObject_TypeCheck(object, base_class) ? &held_by(object) : nullptr;
}

PyObject* new_position(Position position) { return new_instance(public_class, {std::move(position)}); }

void bind_position_type(nb::module_& module) {
  static std::array<PyMethodDef, 3> methods{
      {{"moves", moves, METH_NOARGS,
        "moves($self, /)\n--\n\nThe legal moves, row by row; [\"pass\"] if that is forced; [] when the game is over."},
       {"play", reinterpret_cast<PyCFunction>(slot(play_move)), METH_FASTCALL | METH_KEYWORDS,
        "play($self, /, move)\n--\n\nThe position after `move`. An illegal one is an Error that says why."}}};
  static std::array<PyGetSetDef, 6> properties{
      {{"board", get<board_string>, nullptr, "One of X, O, - (empty) and + (a wall) for each square, row by row.",
        nullptr},
       {"side", get<side_of>, nullptr, R"(Who is to move: "X" or "O".)", nullptr},
       {"flat", get<is_flat>, nullptr, "Whether the board has edges, as in classic Othello. If not, it is a torus.",
        nullptr},
       {"size", get<size_of>, nullptr, "The number of rows, and of columns.", nullptr},
       {"is_over", is_over, nullptr, "Whether neither side can move.", nullptr}}};
  std::array<PyType_Slot, 7> slots{{{Py_tp_new, slot(copy_as)},
                                    {Py_tp_dealloc, slot(destroy)},
                                    {Py_tp_richcompare, slot(compare_positions)},
                                    {Py_tp_hash, slot(hash_position)},
                                    {Py_tp_methods, methods.data()},
                                    {Py_tp_getset, properties.data()}}};
  PyType_Spec spec{"othorro._engine.Position", sizeof(PositionObject), 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE,
                   slots.data()};
  PyObject* const type = PyType_FromSpec(&spec);
  if (type == nullptr) throw nb::python_error();
  public_class = base_class = reinterpret_cast<PyTypeObject*>(type);
  module.attr("Position") = nb::handle(type);
  module.def("set_position_class",
             [](nb::type_object given) { public_class = reinterpret_cast<PyTypeObject*>(given.release().ptr()); });
}

}  // namespace othorro::python
