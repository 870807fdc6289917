// The operating system, on Windows.
#include "base/os.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <limits.h>
#include <locale.h>
#include <process.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define MOST_BYTES_AT_ONCE (1u << 30)
#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE) // so that an editor can save meanwhile
#define MAX_COMMAND_BYTES 32768

static int last_cause(void) {
  switch (GetLastError()) {
  case ERROR_FILE_NOT_FOUND:
  case ERROR_PATH_NOT_FOUND:
  case ERROR_INVALID_DRIVE:
  case ERROR_INVALID_NAME:
  case ERROR_BAD_NETPATH: return ENOENT;
  case ERROR_DIRECTORY: return ENOTDIR;
  case ERROR_ACCESS_DENIED:
  case ERROR_WRITE_PROTECT: return EACCES;
  case ERROR_SHARING_VIOLATION:
  case ERROR_LOCK_VIOLATION: return EBUSY;
  case ERROR_ALREADY_EXISTS: return EEXIST;
  case ERROR_DISK_FULL:
  case ERROR_HANDLE_DISK_FULL: return ENOSPC;
  case ERROR_FILE_TOO_LARGE: return EFBIG;
  case ERROR_NO_UNICODE_TRANSLATION: return EILSEQ;
  case ERROR_INSUFFICIENT_BUFFER:
  case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
  default: return EIO;
  }
}

static int cause_if(bool failed) { return failed ? last_cause() : 0; }

static bool widen(const char *path, wchar_t wide[OS_PATH_BYTES]) {
  return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, OS_PATH_BYTES) > 0;
}

static bool narrow(const wchar_t *wide, char path[OS_PATH_BYTES]) {
  return WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, OS_PATH_BYTES, NULL, NULL) > 0;
}

// ---- Files

static HANDLE handle_of(os_file file) { return (HANDLE)file; }

static int open_path(const char *path, DWORD access, DWORD creation, DWORD flags, os_file *file) {
  wchar_t wide[OS_PATH_BYTES];
  *file = widen(path, wide) ? (os_file)CreateFileW(wide, access, SHARE_ALL, NULL, creation, flags, NULL) : OS_NO_FILE;
  int cause = cause_if(*file == OS_NO_FILE);
  return cause && os_path_kind(path) == OS_FOLDER ? EISDIR : cause;
}

os_kind os_path_kind(const char *path) {
  wchar_t wide[OS_PATH_BYTES];
  if (_strnicmp(path, "\\\\.\\pipe\\", strlen("\\\\.\\pipe\\")) == 0) return OS_PIPE;
  DWORD attributes = widen(path, wide) ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
  if (attributes == INVALID_FILE_ATTRIBUTES) return OS_MISSING;
  return attributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER : OS_PLAIN_FILE;
}

static uint64_t joined(DWORD high, DWORD low) { return (uint64_t)high << 32 | low; }

os_stamp os_path_stamp(const char *path) {
  wchar_t wide[OS_PATH_BYTES];
  WIN32_FILE_ATTRIBUTE_DATA about;
  if (!widen(path, wide) || !GetFileAttributesExW(wide, GetFileExInfoStandard, &about)) return (os_stamp){0};
  return (os_stamp){joined(about.nFileSizeHigh, about.nFileSizeLow),
                    joined(about.ftLastWriteTime.dwHighDateTime, about.ftLastWriteTime.dwLowDateTime),
                    joined(about.ftCreationTime.dwHighDateTime, about.ftCreationTime.dwLowDateTime)};
}

int os_file_open(const char *path, os_file *file, uint64_t *size) {
  int cause = open_path(path, GENERIC_READ, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, file);
  if (cause) return cause;
  LARGE_INTEGER length = {0};
  cause =
      GetFileType(handle_of(*file)) != FILE_TYPE_DISK ? ENODEV : cause_if(!GetFileSizeEx(handle_of(*file), &length));
  if (cause) os_file_close(*file);
  *size = (uint64_t)length.QuadPart;
  return cause;
}

int os_file_create(const char *path, os_file *file) {
  return open_path(path, GENERIC_WRITE, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, file);
}

static DWORD piece_of(size_t size) { return size < MOST_BYTES_AT_ONCE ? (DWORD)size : MOST_BYTES_AT_ONCE; }

int os_file_read(os_file file, void *bytes, size_t *size) {
  size_t wanted = *size;
  *size = 0;
  for (DWORD count = 1; count > 0 && *size < wanted; *size += count)
    if (!ReadFile(handle_of(file), (char *)bytes + *size, piece_of(wanted - *size), &count, NULL)) return last_cause();
  return 0;
}

int os_file_seek(os_file file, uint64_t offset) {
  return cause_if(!SetFilePointerEx(handle_of(file), (LARGE_INTEGER){.QuadPart = (LONGLONG)offset}, NULL, FILE_BEGIN));
}

int os_file_write(os_file file, const void *bytes, size_t size) {
  DWORD count = 0;
  for (size_t done = 0; done < size; done += count) {
    if (!WriteFile(handle_of(file), (const char *)bytes + done, piece_of(size - done), &count, NULL))
      return last_cause();
    if (count == 0) return ENOSPC;
  }
  return 0;
}

int os_file_close(os_file file) { return cause_if(!CloseHandle(handle_of(file))); }

// ---- Memory

void os_prefer_large_pages(void *block, size_t size) { (void)block, (void)size; }

// ---- Time

double os_seconds(void) {
  LARGE_INTEGER count, rate;
  QueryPerformanceCounter(&count);
  QueryPerformanceFrequency(&rate);
  return (double)count.QuadPart / (double)rate.QuadPart;
}

// Ctrl-C arrives on a thread of its own, and wakes the sleeper through this.
static HANDLE interrupted;

void os_sleep(double seconds) {
  double milliseconds = seconds * 1000 + 1;
  DWORD length = milliseconds < INFINITE ? (DWORD)milliseconds : INFINITE;
  if (interrupted)
    WaitForSingleObject(interrupted, length);
  else
    Sleep(length);
}

// ---- Threads

static SRWLOCK *srw_of(os_lock *lock) { return (void *)&lock->room; }
static CONDITION_VARIABLE *variable_of(os_condition *condition) { return (void *)&condition->room; }

void os_lock_init(os_lock *lock) { InitializeSRWLock(srw_of(lock)); }
void os_lock_destroy(os_lock *lock) { (void)lock; }
void os_lock_take(os_lock *lock) { AcquireSRWLockExclusive(srw_of(lock)); }
void os_lock_release(os_lock *lock) { ReleaseSRWLockExclusive(srw_of(lock)); }

void os_condition_init(os_condition *condition) { InitializeConditionVariable(variable_of(condition)); }
void os_condition_destroy(os_condition *condition) { (void)condition; }
void os_condition_wake_all(os_condition *condition) { WakeAllConditionVariable(variable_of(condition)); }

void os_condition_wait(os_condition *condition, os_lock *lock) {
  SleepConditionVariableSRW(variable_of(condition), srw_of(lock), INFINITE, 0);
}

static unsigned __stdcall run_thread(void *user) {
  os_thread *thread = user;
  thread->run(thread->user);
  return 0;
}

bool os_thread_start(os_thread *thread, void (*run)(void *user), void *user) {
  thread->run = run;
  thread->user = user;
  thread->room.pointer = (void *)_beginthreadex(NULL, 0, run_thread, thread, 0, NULL);
  return thread->room.pointer != NULL;
}

void os_thread_join(os_thread *thread) {
  WaitForSingleObject(thread->room.pointer, INFINITE);
  CloseHandle(thread->room.pointer);
}

void os_thread_yield(void) { SwitchToThread(); }

uint32_t os_processor_count(void) {
  SYSTEM_INFO info;
  GetSystemInfo(&info);
  return info.dwNumberOfProcessors > 1 ? info.dwNumberOfProcessors : 1;
}

// ---- Text

// A locale is entered by its name, so there is nothing to make.
os_locale *os_locale_create(void) { return NULL; }
void os_locale_destroy(os_locale *locale) { (void)locale; }

typedef struct left_locale {
  int threading;
  char name[];
} left_locale;

// The old msvcrt.dll has no locale for one thread, and the process's is not ours to change.
void *os_locale_enter(os_locale *locale) {
  (void)locale;
  const char *name = setlocale(LC_ALL, NULL);
  left_locale *left = name && strcmp(name, "C") != 0 ? malloc(sizeof *left + strlen(name) + 1) : NULL;
  if (!left) return NULL;
  memcpy(left->name, name, strlen(name) + 1);
  left->threading = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
  if (left->threading != -1 && setlocale(LC_ALL, "C")) return left;
  free(left);
  return NULL;
}

void os_locale_leave(void *before) {
  left_locale *left = before;
  if (!left) return;
  setlocale(LC_ALL, left->name);
  _configthreadlocale(left->threading);
  free(left);
}

int os_utf16_to_utf8(const char *bytes, size_t size, bool big_endian, char *out, size_t *length) {
  size_t room = *length;
  *length = 0;
  if (size < 2) return size ? EILSEQ : 0;
  wchar_t *units = room <= INT_MAX ? malloc(size) : NULL;
  if (!units) return ENOMEM;
  int count = (int)(size / 2);
  memcpy(units, bytes, size);
  if (big_endian) _swab((char *)units, (char *)units, 2 * count);
  int written = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units, count, out, (int)room, NULL, NULL);
  bool whole = written > 0 && size % 2 == 0;
  if (written == 0) { // it does not say where the damage is, but marks it with U+FFFD when asked less strictly
    int marked = WideCharToMultiByte(CP_UTF8, 0, units, count, out, (int)room, NULL, NULL);
    while (written + 3 <= marked && memcmp(out + written, "\xEF\xBF\xBD", 3) != 0) written++;
  }
  free(units);
  *length = (size_t)written;
  return whole ? 0 : EILSEQ;
}

// ---- For the tool

int os_make_folder(const char *path) {
  wchar_t wide[OS_PATH_BYTES];
  return cause_if(!widen(path, wide) || !CreateDirectoryW(wide, NULL));
}

int os_change_folder(const char *path) {
  wchar_t wide[OS_PATH_BYTES];
  return cause_if(!widen(path, wide) || !SetCurrentDirectoryW(wide));
}

int os_list_folder(const char *path, void (*found)(void *user, const char *name), void *user) {
  os_kind kind = os_path_kind(path);
  if (kind != OS_FOLDER) return kind == OS_MISSING ? ENOENT : ENOTDIR;
  char text[OS_PATH_BYTES];
  wchar_t pattern[OS_PATH_BYTES];
  if (snprintf(text, sizeof text, "%s/*", path) >= (int)sizeof text) return ENAMETOOLONG;
  WIN32_FIND_DATAW entry;
  HANDLE search = widen(text, pattern) ? FindFirstFileW(pattern, &entry) : INVALID_HANDLE_VALUE;
  if (search == INVALID_HANDLE_VALUE) return last_cause();
  do {
    if (narrow(entry.cFileName, text) && strcmp(text, ".") != 0 && strcmp(text, "..") != 0) found(user, text);
  } while (FindNextFileW(search, &entry));
  FindClose(search);
  return 0;
}

// Takes a path that a call of the system gave with this length, in the usual form: C:/folder or //server/folder.
static int give_path(wchar_t *wide, DWORD length, char full[OS_PATH_BYTES]) {
  if (length == 0) return last_cause();
  if (length >= OS_PATH_BYTES) return ENAMETOOLONG;
  if (wcsncmp(wide, L"\\\\?\\UNC\\", 8) == 0)
    *(wide += 6) = L'\\';
  else if (wcsncmp(wide, L"\\\\?\\", 4) == 0)
    wide += 4;
  for (wchar_t *slash = wide; (slash = wcschr(slash, L'\\'));) *slash = L'/';
  return cause_if(!narrow(wide, full));
}

int os_absolute_path(const char *path, char full[OS_PATH_BYTES]) {
  os_file file;
  int cause = open_path(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, &file);
  if (cause) return cause;
  wchar_t wide[OS_PATH_BYTES];
  cause = give_path(wide, GetFinalPathNameByHandleW(handle_of(file), wide, OS_PATH_BYTES, 0), full);
  os_file_close(file);
  return cause;
}

int os_executable_path(char full[OS_PATH_BYTES]) {
  wchar_t wide[OS_PATH_BYTES];
  return give_path(wide, GetModuleFileNameW(NULL, wide, OS_PATH_BYTES), full);
}

static UINT console_code_page;
static void restore_console(void) { SetConsoleOutputCP(console_code_page); }

void os_prepare_terminal(void) {
  (void)_setmode(_fileno(stdout), _O_BINARY);
  (void)_setmode(_fileno(stderr), _O_BINARY);
  console_code_page = GetConsoleOutputCP();
  if (console_code_page && SetConsoleOutputCP(CP_UTF8)) (void)atexit(restore_console);
}

bool os_is_terminal(FILE *stream) {
  HANDLE console = (HANDLE)_get_osfhandle(_fileno(stream));
  DWORD mode = 0;
  if (!GetConsoleMode(console, &mode)) return false;
  return stream == stdin || SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

static void (*interrupt_handler)(int signal);

static void interrupt(int number) {
  interrupt_handler(number);
  SetEvent(interrupted);
}

void os_on_interrupt(void (*handler)(int signal)) {
  if (!interrupted) interrupted = CreateEventW(NULL, FALSE, FALSE, NULL);
  if (handler) interrupt_handler = handler;
  signal(SIGINT, handler ? interrupt : SIG_DFL);
}

// Adds a word to a command line as programs read it back: in quotes, with the backslashes before a quote doubled.
static char *add_word(char *out, const char *word) {
  *out++ = '"';
  for (size_t backslashes = 0;; word++) {
    if (*word == '"' || !*word)
      for (size_t i = 0; i < backslashes + (*word == '"'); i++) *out++ = '\\';
    if (!*word) break;
    backslashes = *word == '\\' ? backslashes + 1 : 0;
    *out++ = *word;
  }
  *out++ = '"';
  return out;
}

// No process can replace another here, so this one waits, and ends with the program's status.
int os_become(char *const *words) {
  static char line[MAX_COMMAND_BYTES];
  static wchar_t wide[MAX_COMMAND_BYTES];
  char *end = line;
  for (; *words; words++) {
    if (2 * strlen(*words) + 3 > (size_t)(line + sizeof line - end)) return E2BIG;
    end = add_word(end, *words);
    *end++ = words[1] ? ' ' : '\0';
  }
  STARTUPINFOW start = {.cb = sizeof start};
  PROCESS_INFORMATION child;
  if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, line, -1, wide, MAX_COMMAND_BYTES) ||
      !CreateProcessW(NULL, wide, NULL, NULL, TRUE, 0, NULL, NULL, &start, &child))
    return last_cause();
  DWORD status = EXIT_FAILURE;
  WaitForSingleObject(child.hProcess, INFINITE);
  GetExitCodeProcess(child.hProcess, &status);
  exit((int)status);
}

#endif
