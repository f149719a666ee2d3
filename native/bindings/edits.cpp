// A function for each edit and each deed. jounce/_core/edits.pyi names their arguments.
#include "bindings/records.hpp"
#include "engine/script.hpp"

namespace nb = nanobind;

namespace jounce::bindings {
namespace {

using namespace engine;

template <class Record>
void def_edit(nb::module_ module, const char* name) {
  def_maker<Record, Edit>(module, name);
}

void bind_deeds(nb::module_ module) {
  using namespace deeds;
  nb::class_<Deed>(module, "Deed");
  def_maker<Mould>(module, "Mould");
  def_maker<Burst::Launch>(module, "Launch");
  def_maker<Drop::Letter>(module, "Letter");
  def_maker<Shatter::Fragment>(module, "Fragment");
  def_maker<Shatter::Recipe>(module, "Recipe");
  def_maker<Burst, Deed>(module, "burst");
  def_maker<Add, Deed>(module, "add");
  def_maker<Drop, Deed>(module, "drop");
  def_maker<Explode, Deed>(module, "explode");
  def_maker<Push, Deed>(module, "push");
  def_maker<Remove, Deed>(module, "remove");
  def_maker<Shatter, Deed>(module, "shatter");
  def_maker<Throw, Deed>(module, "throw");
  def_maker<Aim, Deed>(module, "aim");
  def_maker<Move, Deed>(module, "move");
  def_maker<Restart, Deed>(module, "restart");
}

}  // namespace

void bind_edits(nb::module_ module, nb::module_ deeds_module) {
  using namespace edits;
  bind_deeds(deeds_module);
  def_maker<Occasion>(module, "Occasion");
  def_maker<Stroke>(module, "Stroke");
  def_maker<Glyph>(module, "Glyph");
  nb::enum_<Quantity>(module, "Quantity")
      .value("path", Quantity::kPath)
      .value("velocity", Quantity::kVelocity)
      .value("acceleration", Quantity::kAcceleration)
      .value("forces", Quantity::kForces);
  def_maker<Mark>(module, "Mark");
  def_maker<Leg>(module, "Leg");
  def_maker<Source>(module, "Source", "kind", "body", "offset", "line", "sites", "angle", "spread", "delay",
                    "duration", "rate", "count", "key", "color");
  def_edit<Remove>(module, "remove");
  def_edit<Perform>(module, "perform");
  def_edit<Resize>(module, "resize");
  def_edit<Paint>(module, "paint");
  def_edit<SetGravity>(module, "set_gravity");
  def_edit<SetFields>(module, "set_fields");
  def_edit<Enclose>(module, "enclose");
  def_edit<AddBody>(module, "add_body");
  def_edit<Dress>(module, "dress");
  def_edit<Reshape>(module, "reshape");
  def_edit<Configure>(module, "configure");
  def_edit<Place>(module, "place");
  def_edit<SetVelocity>(module, "set_velocity");
  def_edit<Impulse>(module, "impulse");
  def_edit<Force>(module, "force");
  def_edit<Strike>(module, "strike");
  def_edit<Release>(module, "release");
  def_edit<Scatter>(module, "scatter");
  def_edit<AddJoint>(module, "add_joint");
  def_edit<ConfigureJoint>(module, "configure_joint");
  def_edit<Draw>(module, "draw");
  def_edit<Erase>(module, "erase");
  def_edit<AddLabel>(module, "add_label");
  def_edit<Write>(module, "write");
  def_edit<Restyle>(module, "restyle");
  def_edit<PutMark>(module, "put_mark");
  def_edit<Animate>(module, "animate");
  def_edit<Then>(module, "then");
  def_edit<Repeat>(module, "repeat");
  def_edit<edits::Hold>(module, "hold");
  def_edit<Follow>(module, "follow");
  def_edit<Lure>(module, "lure");
  def_edit<Stop>(module, "stop");
  def_edit<AddEmitter>(module, "add_emitter");
  def_edit<Steer>(module, "steer");
  def_edit<LimitParticles>(module, "limit_particles");
  def_edit<ClearParticles>(module, "clear_particles");
  def_edit<Pan>(module, "pan");
  def_edit<Zoom>(module, "zoom");
  def_edit<Pursue>(module, "pursue");
}

}  // namespace jounce::bindings
