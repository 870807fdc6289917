// Finds a file whose path was written on a system that ignores letter case.
#include "import/spelling.h"

#include <string.h>

#include "base/encoding.h"
#include "base/error.h"
#include "base/os.h"

// Only A to Z are folded, so every spelling has the same length, and its slashes in the same places.
typedef struct search {
  const char *wanted;
  size_t at; // where the part that is looked for starts
  char tried[OS_PATH_BYTES], found[2][OS_PATH_BYTES];
  int count;
} search;

static void search_folder(search *s);

static void try_name(void *user, const char *name) {
  search *s = user;
  size_t start = s->at, end = start;
  for (; *name && encoding_lower(*name) == encoding_lower(s->wanted[end]); name++, end++) s->tried[end] = *name;
  if (*name || (s->wanted[end] && s->wanted[end] != '/') || s->count == 2) return;
  s->tried[end] = s->wanted[end];
  if (s->wanted[end]) {
    s->at = end + 1;
    search_folder(s);
    s->at = start;
  } else if (os_path_kind(s->tried) == OS_PLAIN_FILE) {
    memcpy(s->found[s->count++], s->tried, end + 1);
  }
}

static void search_folder(search *s) {
  s->tried[s->at] = '\0';
  if (s->wanted[s->at] == '/')
    try_name(s, "");
  else if (strncmp(s->wanted + s->at, "../", 3) == 0)
    try_name(s, "..");
  else
    (void)os_list_folder(s->at ? s->tried : ".", try_name, s);
}

bool import_respell(import_job *job, const char *from, char *path) {
  size_t length = strlen(path);
  if (job->reader->read || length >= OS_PATH_BYTES || os_path_kind(path) != OS_MISSING) return true;
  search s = {path};
  // The folders that it shares with `from` are known to exist.
  for (size_t i = 0; path[i] && path[i] == from[i]; i++)
    if (path[i] == '/') s.at = i + 1;
  memcpy(s.tried, path, s.at);
  search_folder(&s);
  if (s.count == 1) memcpy(path, s.found[0], length);
  if (s.count < 2) return true;
  error_set(job->error, LOPE_BAD_FILE, "more than one file differs from it only in letter case: %s and %s", s.found[0],
            s.found[1]);
  return false;
}
