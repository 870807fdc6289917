// Checks the conversions in docs/guides/embedding.md, which the test links with this file.
#include <math.h>
#include <stdio.h>

#include <lope.h>

typedef struct host_axes {
  const char *name;
  lope_vec3 (*point)(lope_vec3);
  lope_quat (*rotation)(lope_quat);
  double metre, yaw_sign;
  lope_vec3 right, up, forward;
} host_axes;

// The formula is the same for either hand.
static lope_vec3 rotate(lope_quat q, lope_vec3 v) {
  lope_vec3 t = {2 * (q.y * v.z - q.z * v.y), 2 * (q.z * v.x - q.x * v.z), 2 * (q.x * v.y - q.y * v.x)};
  return (lope_vec3){v.x + q.w * t.x + q.y * t.z - q.z * t.y, v.y + q.w * t.y + q.z * t.x - q.x * t.z,
                     v.z + q.w * t.z + q.x * t.y - q.y * t.x};
}

static bool is_near(lope_vec3 a, lope_vec3 b, double scale) {
  return fabs(a.x * scale - b.x) + fabs(a.y * scale - b.y) + fabs(a.z * scale - b.z) < 1e-9;
}

static bool converts(const host_axes *host) {
  lope_quat any = {0.1, 0.5, -0.7, 0.5};
  lope_vec3 v = {1, 2, 3};
  double yaw = 0.6, s = sin(yaw / 2), ours = host->yaw_sign * yaw;
  lope_vec3 turned = rotate((lope_quat){host->up.x * s, host->up.y * s, host->up.z * s, cos(yaw / 2)}, host->forward);
  return is_near(host->point(host->right), (lope_vec3){1, 0, 0}, host->metre) &&
         is_near(host->point(host->up), (lope_vec3){0, 1, 0}, host->metre) &&
         is_near(host->point(host->forward), (lope_vec3){0, 0, -1}, host->metre) &&
         is_near(host->point(rotate(any, v)), rotate(host->rotation(any), host->point(v)), 1) &&
         is_near(host->point(turned), (lope_vec3){-sin(ours), 0, -cos(ours)}, host->metre);
}

lope_vec3 from_blender(lope_vec3 v), from_unity(lope_vec3 v), from_unreal(lope_vec3 v);
lope_quat rotation_from_blender(lope_quat q), rotation_from_unity(lope_quat q), rotation_from_unreal(lope_quat q);

int main(void) {
  const host_axes hosts[] = {
      {"Blender", from_blender, rotation_from_blender, 1, 1, {1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
      {"Unity", from_unity, rotation_from_unity, 1, -1, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
      {"Unreal", from_unreal, rotation_from_unreal, 100, -1, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}},
  };
  for (size_t i = 0; i < sizeof hosts / sizeof *hosts; i++)
    printf("%s %s. ", hosts[i].name, converts(&hosts[i]) ? "converts" : "DOES NOT convert");
  return 0;
}
