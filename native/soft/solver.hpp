// Takes the soft bodies through a step, in step with the world. Each substep is cut into slices that are
// short enough for explicit elastic forces.
#pragma once

#include "physics/partner.hpp"
#include "soft/contacts.hpp"
#include "soft/lookout.hpp"
#include "soft/ties.hpp"

namespace jounce::soft {

class Solver final : public physics::Partner {
 public:
  Solver(std::vector<Jelly>& jellies, std::vector<Encounter>& encounters)
      : jellies_(&jellies), encounters_(&encounters) {}

  float begin(World& world) override;
  void look(World& world) override;
  void push(World& world) override;
  void finish(World& world) override;

 private:
  template <class Visit>
  void for_each_awake(const World& world, const Visit& visit);
  void part_tangled(World& world);

  std::vector<Jelly>* jellies_;
  std::vector<Encounter>* encounters_;
  Company company_;
  Lookout lookout_;
  Contacts contacts_;
  Ties ties_;
  std::vector<Flesh*> awake_;
  std::vector<Move> before_;  // For each of those: the world's velocity for its bulk when the substep began.
  int slices_ = 1;
};

}  // namespace jounce::soft
