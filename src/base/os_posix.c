// The operating system, on Linux, macOS and the web.
#if defined(__linux__) && !defined(_XOPEN_SOURCE)
#define _XOPEN_SOURCE 700
#endif
#if defined(__linux__) && !defined(_DEFAULT_SOURCE)
#define _DEFAULT_SOURCE
#endif

#include "base/os.h"

#ifndef _WIN32
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <locale.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <xlocale.h>
#endif

#define NANOSECONDS_PER_SECOND 1e9

static int cause_if(bool failed) { return !failed ? 0 : errno == EDQUOT ? ENOSPC : errno; }

// ---- Files

os_kind os_path_kind(const char *path) {
  struct stat about;
  if (stat(path, &about) != 0) return OS_MISSING;
  if (S_ISREG(about.st_mode)) return OS_PLAIN_FILE;
  return S_ISDIR(about.st_mode) ? OS_FOLDER : S_ISFIFO(about.st_mode) ? OS_PIPE : OS_DEVICE;
}

os_stamp os_path_stamp(const char *path) {
  struct stat about;
  if (stat(path, &about) != 0) return (os_stamp){0};
#ifdef __APPLE__
  struct timespec changed = about.st_ctimespec;
#else
  struct timespec changed = about.st_ctim;
#endif
  return (os_stamp){(uint64_t)about.st_size, (uint64_t)changed.tv_sec << 32 | (uint64_t)changed.tv_nsec, about.st_ino};
}

int os_file_open(const char *path, os_file *file, uint64_t *size) {
  // Without O_NONBLOCK, opening a pipe waits for a writer.
  *file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (*file < 0) return errno;
  struct stat about = {0};
  int cause = cause_if(fstat((int)*file, &about) != 0);
  if (!cause && !S_ISREG(about.st_mode)) cause = S_ISDIR(about.st_mode) ? EISDIR : ENODEV;
  if (cause) close((int)*file);
  *size = (uint64_t)about.st_size;
  return cause;
}

int os_file_create(const char *path, os_file *file) {
  *file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  return cause_if(*file < 0);
}

int os_file_read(os_file file, void *bytes, size_t *size) {
  size_t wanted = *size;
  for (*size = 0; *size < wanted;) {
    ssize_t count = read((int)file, (char *)bytes + *size, wanted - *size);
    if (count == 0) break;
    if (count > 0)
      *size += (size_t)count;
    else if (errno != EINTR)
      return errno;
  }
  return 0;
}

int os_file_seek(os_file file, uint64_t offset) { return cause_if(lseek((int)file, (off_t)offset, SEEK_SET) < 0); }

int os_file_write(os_file file, const void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t count = write((int)file, (const char *)bytes + done, size - done);
    if (count == 0) return ENOSPC;
    if (count > 0)
      done += (size_t)count;
    else if (errno != EINTR)
      return cause_if(true);
  }
  return 0;
}

int os_file_close(os_file file) { return cause_if(close((int)file) != 0); }

// ---- Memory

void os_prefer_large_pages(void *block, size_t size) {
#if defined(__linux__) && defined(MADV_HUGEPAGE)
  size_t into_page = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
  madvise((char *)block - into_page, size + into_page, MADV_HUGEPAGE);
#else
  (void)block, (void)size;
#endif
}

// ---- Time

double os_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS_PER_SECOND;
}

void os_sleep(double seconds) {
  struct timespec length = {.tv_sec = (time_t)seconds};
  length.tv_nsec = (long)((seconds - (double)length.tv_sec) * NANOSECONDS_PER_SECOND);
  nanosleep(&length, NULL);
}

// ---- Threads

_Static_assert(sizeof(pthread_mutex_t) <= sizeof(os_room), "a lock fits its room");
_Static_assert(sizeof(pthread_cond_t) <= sizeof(os_room), "a condition fits its room");

static pthread_mutex_t *mutex_of(os_lock *lock) { return (void *)&lock->room; }
static pthread_cond_t *cond_of(os_condition *condition) { return (void *)&condition->room; }
static pthread_t *handle_of(os_thread *thread) { return (void *)&thread->room; }

void os_lock_init(os_lock *lock) { *mutex_of(lock) = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER; }
void os_lock_destroy(os_lock *lock) { pthread_mutex_destroy(mutex_of(lock)); }
void os_lock_take(os_lock *lock) { pthread_mutex_lock(mutex_of(lock)); }
void os_lock_release(os_lock *lock) { pthread_mutex_unlock(mutex_of(lock)); }

void os_condition_init(os_condition *condition) { *cond_of(condition) = (pthread_cond_t)PTHREAD_COND_INITIALIZER; }
void os_condition_destroy(os_condition *condition) { pthread_cond_destroy(cond_of(condition)); }
void os_condition_wait(os_condition *condition, os_lock *lock) {
  pthread_cond_wait(cond_of(condition), mutex_of(lock));
}
void os_condition_wake_all(os_condition *condition) { pthread_cond_broadcast(cond_of(condition)); }

static void *run_thread(void *user) {
  os_thread *thread = user;
  thread->run(thread->user);
  return NULL;
}

bool os_thread_start(os_thread *thread, void (*run)(void *user), void *user) {
  thread->run = run;
  thread->user = user;
  // The host's signal handlers expect its own threads.
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  bool started = pthread_create(handle_of(thread), NULL, run_thread, thread) == 0;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return started;
}

void os_thread_join(os_thread *thread) { pthread_join(*handle_of(thread), NULL); }
void os_thread_yield(void) { sched_yield(); }

uint32_t os_processor_count(void) {
  long count = sysconf(_SC_NPROCESSORS_ONLN);
  return count > 1 ? (uint32_t)count : 1;
}

// ---- Text

os_locale *os_locale_create(void) { return (os_locale *)newlocale(LC_ALL_MASK, "C", (locale_t)0); }

void os_locale_destroy(os_locale *locale) {
  if (locale) freelocale((locale_t)locale);
}

void *os_locale_enter(os_locale *locale) { return uselocale((locale_t)locale); }
void os_locale_leave(void *before) { uselocale(before); }

int os_utf16_to_utf8(const char *bytes, size_t size, bool big_endian, char *out, size_t *length) {
  size_t room = *length;
  *length = 0;
  iconv_t converter = iconv_open("UTF-8", big_endian ? "UTF-16BE" : "UTF-16LE");
  if ((intptr_t)converter == -1) return errno;
  char *from = (char *)bytes, *to = out;
  bool whole = iconv(converter, &from, &size, &to, &room) != (size_t)-1;
  iconv_close(converter);
  *length = (size_t)(to - out);
  return whole ? 0 : EILSEQ;
}

// ---- For the tool

int os_make_folder(const char *path) { return cause_if(mkdir(path, 0777) != 0); }
int os_change_folder(const char *path) { return cause_if(chdir(path) != 0); }

int os_list_folder(const char *path, void (*found)(void *user, const char *name), void *user) {
  DIR *folder = opendir(path);
  if (!folder) return errno;
  for (const struct dirent *entry; (entry = readdir(folder));)
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) found(user, entry->d_name);
  closedir(folder);
  return 0;
}

int os_absolute_path(const char *path, char full[OS_PATH_BYTES]) { return cause_if(!realpath(path, full)); }

int os_executable_path(char full[OS_PATH_BYTES]) {
  char path[OS_PATH_BYTES] = "/proc/self/exe";
#ifdef __APPLE__
  _NSGetExecutablePath(path, &(uint32_t){sizeof path});
#endif
  return os_absolute_path(path, full);
}

void os_prepare_terminal(void) {}
bool os_is_terminal(FILE *stream) { return isatty(fileno(stream)); }

void os_on_interrupt(void (*handler)(int signal)) {
  struct sigaction action = {.sa_handler = handler ? handler : SIG_DFL, .sa_flags = (int)SA_RESETHAND};
  sigemptyset(&action.sa_mask);
  sigaction(SIGINT, &action, NULL);
}

int os_become(char *const *words) {
  execvp(words[0], words);
  return errno;
}

#endif
