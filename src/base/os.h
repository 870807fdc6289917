// Every call to the operating system. os_posix.c and os_windows.c each implement all of it.
// Paths are UTF-8. A function that returns an int gives 0, or the cause of its failure as a value of errno.
#ifndef LOPE_BASE_OS_H
#define LOPE_BASE_OS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

// ---- Files

#define OS_PATH_BYTES 4096

typedef intptr_t os_file;
#define OS_NO_FILE (-1)

typedef enum os_kind { OS_MISSING, OS_PLAIN_FILE, OS_FOLDER, OS_PIPE, OS_DEVICE } os_kind;

os_kind os_path_kind(const char *path);

// Tells one state of a file from another without reading it. All zero for one that is missing.
typedef struct os_stamp {
  uint64_t size, written, identity;
} os_stamp;

os_stamp os_path_stamp(const char *path);

// Opens a file to read, and never waits. A folder is EISDIR, and a pipe or a device ENODEV.
int os_file_open(const char *path, os_file *file, uint64_t *size);
// Opens a file to write, and empties it.
int os_file_create(const char *path, os_file *file);
// Reads `*size` bytes, or lowers it to as many as the file has.
int os_file_read(os_file file, void *bytes, size_t *size);
// The next read starts this far into the file.
int os_file_seek(os_file file, uint64_t offset);
// Hands all the bytes to the system, with no buffer between. A full disk or quota is ENOSPC.
int os_file_write(os_file file, const void *bytes, size_t size);
int os_file_close(os_file file);

// Calls `found` with each name but "." and "..", in any order. It has done with `path` before the first call.
int os_list_folder(const char *path, void (*found)(void *user, const char *name), void *user);

// ---- Memory

// A hint, which only Linux takes. Touching a large block for the first time is then several times as quick.
void os_prefer_large_pages(void *block, size_t size);

// ---- Time

// On a clock that never goes back.
double os_seconds(void);
// Ctrl-C ends it early.
void os_sleep(double seconds);

// ---- Threads

// Room for one of the system's own objects, which must not move while it is in use.
typedef union os_room {
  max_align_t alignment;
  void *pointer;
  unsigned char bytes[64];
} os_room;

typedef struct os_lock {
  os_room room;
} os_lock;

void os_lock_init(os_lock *lock);
void os_lock_destroy(os_lock *lock);
void os_lock_take(os_lock *lock);
void os_lock_release(os_lock *lock);

typedef struct os_condition {
  os_room room;
} os_condition;

void os_condition_init(os_condition *condition);
void os_condition_destroy(os_condition *condition);
// Releases the lock while it waits. It may return with nothing changed.
void os_condition_wait(os_condition *condition, os_lock *lock);
void os_condition_wake_all(os_condition *condition);

typedef struct os_thread {
  void (*run)(void *user);
  void *user;
  os_room room;
} os_thread;

// False where the system gives no more threads.
bool os_thread_start(os_thread *thread, void (*run)(void *user), void *user);
void os_thread_join(os_thread *thread);
void os_thread_yield(void);
// At least 1.
uint32_t os_processor_count(void);

// ---- Text

// The "C" locale, for a thread to use whatever its process has set. NULL, if it cannot be made, changes nothing.
typedef struct os_locale os_locale;
os_locale *os_locale_create(void);
void os_locale_destroy(os_locale *locale);
// Returns what `os_locale_leave` needs to bring the thread's own back. The two may nest.
void *os_locale_enter(os_locale *locale);
void os_locale_leave(void *before);

// `out` has room for `*length` bytes, and `*length` becomes how many were written. Damaged text is EILSEQ, and what
// came before the damage is written.
int os_utf16_to_utf8(const char *bytes, size_t size, bool big_endian, char *out, size_t *length);

// ---- For the tool alone, as these act on the whole process

#ifdef _WIN32
#define OS_SLASHES "/\\"
#else
#define OS_SLASHES "/"
#endif

int os_make_folder(const char *path);
int os_change_folder(const char *path);
// The full path of something that exists, with links followed and with forward slashes.
int os_absolute_path(const char *path, char full[OS_PATH_BYTES]);
int os_executable_path(char full[OS_PATH_BYTES]);

// Has what is printed go out byte for byte, and a terminal take it as UTF-8.
void os_prepare_terminal(void);
bool os_is_terminal(FILE *stream);
// The next Ctrl-C calls `handler`, and the one after it ends the process. NULL restores the default.
void os_on_interrupt(void (*handler)(int signal));
// Runs a program in place of this one. `words` ends with NULL. It returns only when that fails.
int os_become(char *const *words);

#endif
