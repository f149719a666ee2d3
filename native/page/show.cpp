#include "page/show.hpp"

#include "physics/touches.hpp"

namespace jounce::page {

using engine::Cue;
using engine::Occasion;
using engine::Reaction;

Sighting sighting_of(const engine::Cast& cast, Id id) {
  const engine::Actor* actor = cast.actors.find(id);
  if (actor == nullptr) return {};
  const physics::Body& body = cast.world.bodies[actor->slot];
  return {id, actor->look, body.origin, body.velocity, body.degrees};
}

Show::Show(const engine::Script& script) : engine(script.start), script_(&script) {
  for (const Reaction& reaction : script.reactions) reactions_.push_back(&reaction);
  for (const Cue& cue : script.cues) due_.push_back({cue.step, due_.size()});
  std::ranges::make_heap(due_, std::greater());
}

void Show::step(std::vector<Collision>* collisions) {
  play_due_cues();
  const auto is_of_touches = [](const Reaction* reaction) { return reaction->trigger <= Trigger::kLeave; };
  report_touches(engine.cast.world, collisions != nullptr || std::ranges::any_of(reactions_, is_of_touches));
  engine.step();
  const std::vector<physics::Event> events = std::exchange(engine.cast.world.events, {});
  for (const physics::Event& event : events) {
    if (collisions == nullptr || event.type != physics::EventType::kCollision) continue;
    collisions->push_back(
        {sighting_of(engine.cast, event.a), sighting_of(engine.cast, event.b), event.point, event.speed});
  }
  const std::size_t listening = reactions_.size();  // Those that cues add hear nothing of this step.
  reacted_ = 0;
  play_due_cues(reacted_);
  for (const physics::Event& event : events) hear_touch(event, listening);
  for (std::size_t i = 0; i < listening; ++i) {
    if (reactions_[i]->trigger == Trigger::kStep) react_in_step(*reactions_[i], {});
  }
  play_due_cues();
  forget_gone();
}

bool Show::is_at_rest() const {
  const auto is_to_come = [&](Due due) {
    const Cue& cue = script_->cues[due.cue];
    return !is_cancelled(cue.owner) && !(cue.is_fragile && is_visited_);
  };
  const auto acts_always = [&](const Reaction* each) {
    return each->trigger == Trigger::kStep && !is_cancelled(each->id);
  };
  return !engine.restart_step && engine.is_at_rest() && std::ranges::none_of(due_, is_to_come) &&
         std::ranges::none_of(reactions_, acts_always);
}

void Show::edit(const engine::Edit& edit) {
  note_visitor();
  apply(engine, edit);
  forget_gone();
}

void Show::hear(Trigger trigger, const Occasion& occasion) {
  const Id body = engine.cast.body(occasion.body) != nullptr ? occasion.body : 0;
  for (const Reaction* reaction : reactions_) {
    const bool is_for_it = (reaction->body == 0 || reaction->body == body) &&
                           (reaction->word < 0 || reaction->word == occasion.word);
    if (reaction->trigger != trigger || !is_for_it || is_cancelled(reaction->id)) continue;
    note_visitor();
    react(*reaction, occasion);
  }
}

Id Show::new_id() {
  note_visitor();
  return ++engine.cast.last_id;
}

void Show::note_visitor() {
  if (std::exchange(is_visited_, true)) return;
  // What is added from now on must not take an id that a cue will give.
  for (const Cue& cue : script_->cues) engine.cast.last_id = std::max(engine.cast.last_id, cue.last_id);
}

void Show::play_due_cues(std::optional<int> reacted) {
  while (!due_.empty() && due_.front().step <= engine.cast.world.steps) {
    const Cue& cue = script_->cues[due_.front().cue];
    if (reacted && (cue.after < 0 || cue.after > *reacted)) return;
    std::ranges::pop_heap(due_, std::greater());
    const bool holds = !is_cancelled(cue.owner) && !(cue.is_fragile && is_visited_);
    if (holds && cue.period > 0) {
      due_.back().step += cue.period;
      std::ranges::push_heap(due_, std::greater());
    } else {
      due_.pop_back();
    }
    holds ? play(cue)
          : void(engine.cast.gone.insert(engine.cast.gone.end(), cue.begun.begin(), cue.begun.end()));
    forget_gone();
  }
}

void Show::play(const Cue& cue) {
  for (const engine::Edit& edit : cue.edits) apply(engine, edit);
  for (const Reaction& reaction : cue.reactions) reactions_.push_back(&reaction);
  engine.cast.last_id = std::max(engine.cast.last_id, cue.last_id);
}

void Show::hear_touch(const physics::Event& event, std::size_t listening) {
  using physics::EventType;
  if (event.type == EventType::kBreak) return;
  const bool is_meeting = event.type == EventType::kCollision || event.type == EventType::kEnter;
  const auto is_there = [&](Id id) { return id == engine::kWall || engine.cast.body(id) != nullptr; };
  for (std::size_t i = 0; i < listening; ++i) {
    const Reaction* reaction = reactions_[i];
    if (reaction->trigger != static_cast<Trigger>(event.type)) continue;
    if (reaction->body != 0 && reaction->body != event.a && reaction->body != event.b) continue;
    if (is_meeting && !(is_there(event.a) && is_there(event.b))) return;
    const auto [a, b] = reaction->body == event.b ? std::pair(event.b, event.a) : std::pair(event.a, event.b);
    react_in_step(*reaction, {widen(event.point), subject_of(engine.cast, a, b)});
  }
}

void Show::react(const Reaction& reaction, const Occasion& occasion) {
  if (is_cancelled(reaction.id)) return;
  for (const engine::Deed& deed : reaction.deeds) perform(engine, deed, occasion);
  forget_gone();
}

void Show::react_in_step(const Reaction& reaction, const Occasion& occasion) {
  if (is_cancelled(reaction.id)) return;
  react(reaction, occasion);
  play_due_cues(++reacted_);
}

// Only listeners are remembered, so that the list does not grow with each body that is removed.
void Show::forget_gone() {
  for (const Id id : std::exchange(engine.cast.gone, {})) {
    if (std::ranges::binary_search(script_->listeners, id) && !is_cancelled(id)) {
      cancelled_.insert(std::ranges::upper_bound(cancelled_, id), id);
    }
  }
}

bool Show::is_cancelled(Id listener) const { return std::ranges::binary_search(cancelled_, listener); }

}  // namespace jounce::page
