// Keeps a lope collider for each of Bullet's rigid bodies, and gives the bodies what characters push them with.
// Copy this file into your game. It needs Y up and metres on both sides. docs/guides/physics.md explains it.
#ifndef BULLET_MIRROR_H
#define BULLET_MIRROR_H

#include <btBulletDynamicsCommon.h>
#include <lope.h>

#include <cstring>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

class Mirror {
public:
  explicit Mirror(lope_world *world) : world(world) {}

  // Throws for a shape that is not a box, a sphere or a convex hull. A static or kinematic body gets no mass.
  lope_collider add(btRigidBody &body) {
    const btCollisionShape *shape = body.getCollisionShape();
    lope_collider collider{};
    if (shape->getShapeType() == BOX_SHAPE_PROXYTYPE) {
      auto def = def_for(body, lope_box_def_init, &lope_box_def::center);
      def.size = to_lope(2 * static_cast<const btBoxShape *>(shape)->getHalfExtentsWithMargin());
      check(lope_collider_add_box(world, &def, &collider));
    } else if (shape->getShapeType() == SPHERE_SHAPE_PROXYTYPE) {
      auto def = def_for(body, lope_sphere_def_init, &lope_sphere_def::center);
      def.radius = static_cast<const btSphereShape *>(shape)->getRadius();
      check(lope_collider_add_sphere(world, &def, &collider));
    } else if (shape->getShapeType() == CONVEX_HULL_SHAPE_PROXYTYPE) {
      auto def = def_for(body, lope_convex_def_init, &lope_convex_def::position);
      std::vector<double> points = points_of(*static_cast<const btConvexHullShape *>(shape));
      def.points = points.data();
      def.point_count = points.size() / 3;
      check(lope_collider_add_convex(world, &def, &collider));
    } else {
      throw std::invalid_argument(std::string("only a box, a sphere or a convex hull is mirrored, not a ") +
                                  shape->getName());
    }
    bodies[collider.id] = &body;
    return collider;
  }

  // Call it before the body is deleted.
  void remove(lope_collider collider) {
    check(lope_collider_remove(world, collider));
    bodies.erase(collider.id);
  }

  // After Bullet's step, and before lope's. A motion state's pose would be a step behind.
  void follow() {
    for (const auto &[id, body] : bodies) {
      if (body->isStaticObject() && !body->isKinematicObject()) continue;
      lope_quat rotation = to_lope(body->getWorldTransform().getRotation());
      check(lope_collider_move(world, {id}, to_lope(body->getWorldTransform().getOrigin()), &rotation));
    }
  }

  // Give it every event of lope's step.
  void apply(const lope_event &event) {
    auto found = bodies.find(event.collider.id);
    if (event.type != LOPE_EVENT_PUSHED || found == bodies.end()) return;
    btRigidBody &body = *found->second;
    body.activate();
    body.applyImpulse(vector_of(event, "impulse"), vector_of(event, "position") - body.getCenterOfMassPosition());
  }

private:
  lope_world *world;
  std::map<uint32_t, btRigidBody *> bodies; // by collider

  void check(lope_status status) const {
    if (status != LOPE_OK) throw std::runtime_error(lope_world_error(world)->message);
  }

  static lope_vec3 to_lope(const btVector3 &v) { return {v.x(), v.y(), v.z()}; }
  static lope_quat to_lope(const btQuaternion &q) { return {q.x(), q.y(), q.z(), q.w()}; }

  template <typename Def>
  static Def def_for(const btRigidBody &body, void (*init)(Def *, size_t), lope_vec3 Def::*place) {
    Def def;
    init(&def, sizeof def);
    def.*place = to_lope(body.getWorldTransform().getOrigin());
    def.rotation = to_lope(body.getWorldTransform().getRotation());
    def.mass = body.isStaticOrKinematicObject() ? 0 : body.getMass();
    return def;
  }

  // Without Bullet's margin, which lies outside a hull.
  static std::vector<double> points_of(const btConvexHullShape &hull) {
    std::vector<double> points;
    for (int i = 0; i < hull.getNumPoints(); i++) {
      lope_vec3 point = to_lope(hull.getScaledPoint(i));
      points.insert(points.end(), {point.x, point.y, point.z});
    }
    return points;
  }

  static btVector3 vector_of(const lope_event &event, const char *name) {
    lope_vec3 v{};
    for (size_t i = 0; i < event.value_count; i++)
      if (std::strcmp(event.values[i].name, name) == 0) v = event.values[i].value.vector;
    return {btScalar(v.x), btScalar(v.y), btScalar(v.z)};
  }
};

#endif
