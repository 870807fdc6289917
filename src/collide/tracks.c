// Tracks: the keys of an animation, by which a collider's pose follows from the tick's number alone.
#include "collide/tracks.h"

#include <string.h>

#include "base/error.h"
#include "base/maths.h"

#define HEAD_NUMBERS 3

// Files hold times as floats, so a key that is meant for a tick may lie this share after it.
#define TIME_ROUNDING 2e-7

// A loop whose ends are further apart than this jumps back to its start. A nearer one closes the gap by moving.
#define SEAM_METRES 0.5
#define SEAM_HALF_COSINE 0.9659 // of 30 degrees

// Takes one channel from the front of the numbers.
static bool take_channel(const double **numbers, size_t *left, size_t width, collide_channel *channel) {
  const double *head = *numbers;
  if (*left < HEAD_NUMBERS || !(head[0] >= 0 && head[0] <= COLLIDE_CUBIC && head[2] >= 0 && head[2] <= (double)*left))
    return false;
  *channel = (collide_channel){(collide_blend)head[0], head[1], (size_t)head[2], width, head + HEAD_NUMBERS};
  size_t each = 1 + width * (channel->blend == COLLIDE_CUBIC ? 3 : 1);
  if (channel->count > (*left - HEAD_NUMBERS) / each) return false;
  channel->values = channel->times + channel->count;
  *numbers += HEAD_NUMBERS + channel->count * each;
  *left -= HEAD_NUMBERS + channel->count * each;
  return true;
}

static bool take_channels(collide_track *track) {
  const double *numbers = track->numbers;
  size_t left = track->count;
  for (size_t i = 0; i < left; i++)
    if (!(fabs(numbers[i]) <= LOPE_MAX_COORDINATE)) return false;
  return take_channel(&numbers, &left, 3, &track->position) && take_channel(&numbers, &left, 4, &track->rotation);
}

lope_status collide_set_track(collide_scene *scene, uint32_t id, const double *numbers, size_t count,
                              lope_error *error) {
  const collide_collider *collider = collide_find(scene, id);
  if (!collide_allow_motion(scene, id) || !memory_reserve(scene->memory, &scene->animated, &scene->animated_capacity,
                                                          scene->motion_count, sizeof *scene->animated))
    return error_no_memory(error);
  if (!collider || !collider->motion || collider->motion->track || !count)
    return error_set(error, LOPE_BAD_ARGUMENT, "collider %u cannot take this animation", id);
  collide_track *track = memory_new(scene->memory, 1, sizeof *track + count * sizeof *numbers);
  if (!track) return error_no_memory(error);
  track->count = count;
  memcpy(track->numbers, numbers, count * sizeof *numbers);
  if (!take_channels(track)) {
    memory_free(scene->memory, track);
    return error_set(error, LOPE_BAD_ARGUMENT, "its animation has a key that is damaged, or beyond %g",
                     LOPE_MAX_COORDINATE);
  }
  collider->motion->track = track;
  collide_list_track(scene, collider);
  return LOPE_OK;
}

void collide_list_track(collide_scene *scene, const collide_collider *collider) {
  if (!collider->motion || !collider->motion->track) return;
  collider->motion->track->place = scene->animated_count;
  scene->animated[scene->animated_count++] = collider->id;
}

void collide_unlist_track(collide_scene *scene, const collide_collider *collider) {
  if (!collider->motion || !collider->motion->track) return;
  size_t place = collider->motion->track->place;
  scene->animated[place] = scene->animated[--scene->animated_count];
  collide_find(scene, scene->animated[place])->motion->track->place = place;
}

// ---- Sampling

static const double *value_of(const collide_channel *channel, size_t key) {
  return channel->values + channel->width * (channel->blend == COLLIDE_CUBIC ? 3 * key + 1 : key);
}

static double dot(const double *a, const double *b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]; }

// The shares of two rotations that turn from one to the other at an even rate, the short way round.
static void turn_shares(const double *a, const double *b, double *of_a, double *of_b) {
  double cosine = dot(a, b) / sqrt(dot(a, a) * dot(b, b));
  if (fabs(cosine) < 1 - 1e-9) {
    double angle = maths_acos(fabs(cosine));
    *of_a = maths_sin(*of_a * angle);
    *of_b = maths_sin(*of_b * angle);
  }
  if (cosine < 0) *of_b = -*of_b;
}

// Between equal keys it gives their very bits, so that a lift that waits is at rest.
static void blend(const collide_channel *channel, size_t key, double time, double *out) {
  size_t width = channel->width;
  const double *a = value_of(channel, key), *b = value_of(channel, key + 1);
  double span = channel->times[key + 1] - channel->times[key];
  double t = span > 0 ? bounds_clamp((time - channel->times[key]) / span, 0, 1) : 0, of_a = 1 - t, of_b = t;
  bool turns = width == 4 && channel->blend == COLLIDE_LINEAR && memcmp(a, b, width * sizeof *a) != 0;
  if (turns) turn_shares(a, b, &of_a, &of_b);
  for (size_t i = 0; i < width; i++) {
    if (channel->blend == COLLIDE_CUBIC)
      out[i] =
          a[i] + (b[i] - a[i]) * t * t * (3 - 2 * t) + span * t * of_a * ((a + width)[i] * of_a - (b - width)[i] * t);
    else
      out[i] = turns ? a[i] * of_a + b[i] * of_b : a[i] + (b[i] - a[i]) * t;
  }
}

static void sample(const collide_channel *channel, double time, double *out) {
  size_t reached = 0;
  for (size_t high = channel->count; reached < high;) {
    size_t middle = reached + (high - reached) / 2;
    if (channel->times[middle] <= time * (1 + TIME_ROUNDING))
      reached = middle + 1;
    else
      high = middle;
  }
  if (reached > 0 && reached < channel->count && channel->blend != COLLIDE_STEP)
    blend(channel, reached - 1, time, out);
  else if (channel->count)
    memcpy(out, value_of(channel, reached ? reached - 1 : 0), channel->width * sizeof *out);
}

static double time_in(const collide_channel *channel, double seconds) {
  return channel->seconds > 0 ? fmod(seconds, channel->seconds) : 0;
}

static lope_pose pose_at(const collide_motion *motion, double seconds) {
  const collide_track *track = motion->track;
  lope_pose first = motion->first;
  double p[] = {first.position.x, first.position.y, first.position.z};
  double q[] = {first.rotation.x, first.rotation.y, first.rotation.z, first.rotation.w};
  sample(&track->position, time_in(&track->position, seconds), p);
  sample(&track->rotation, time_in(&track->rotation, seconds), q);
  lope_pose pose = {{p[0], p[1], p[2]}, {q[0], q[1], q[2], q[3]}};
  return collide_check_pose(&pose, NULL) ? first : pose;
}

// The ends of a stepped channel are no further apart than its other keys may be.
static bool jumps_back(const collide_channel *channel, double from, double to) {
  if (!channel->count || channel->blend == COLLIDE_STEP || time_in(channel, to) >= time_in(channel, from)) return false;
  const double *a = value_of(channel, 0), *b = value_of(channel, channel->count - 1);
  if (channel->width == 4) return fabs(dot(a, b)) < SEAM_HALF_COSINE * sqrt(dot(a, a) * dot(b, b));
  return point_length((lope_vec3){a[0] - b[0], a[1] - b[1], a[2] - b[2]}) > SEAM_METRES;
}

collide_poses collide_track_poses(const collide_scene *scene, const collide_collider *collider, uint64_t tick) {
  const collide_motion *motion = collider->motion;
  double to = (double)tick * scene->tick_seconds, from = tick ? (double)(tick - 1) * scene->tick_seconds : 0;
  lope_pose pose = pose_at(motion, to);
  bool jumps = jumps_back(&motion->track->position, from, to) || jumps_back(&motion->track->rotation, from, to);
  return (collide_poses){jumps ? pose : pose_at(motion, from), pose, pose};
}

void collide_follow_tracks(collide_scene *scene, uint64_t tick) {
  for (size_t i = 0; i < scene->animated_count; i++) {
    const collide_collider *collider = collide_find(scene, scene->animated[i]);
    collide_poses due = collide_track_poses(scene, collider, tick);
    const collide_poses *own = &collider->motion->own;
    if (!collide_same_pose(own->pose, due.previous)) collide_teleport(scene, collider->id, due.previous);
    if (!collide_same_pose(own->target, due.pose)) collide_move(scene, collider->id, due.pose);
  }
}

void collide_pose_tracks(collide_scene *scene, uint64_t tick) {
  for (size_t i = 0; i < scene->animated_count; i++)
    collide_restore(scene, scene->animated[i],
                    collide_track_poses(scene, collide_find(scene, scene->animated[i]), tick));
}
