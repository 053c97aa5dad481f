/* A library for LD_PRELOAD that makes the program's Nth operation of one kind go wrong.
 *
 *     FAULT=kill:N    SIGKILL in the middle of the Nth write or sync of the database or its journal
 *     FAULT=signal:N  the signal with the number FAULT_SIGNAL, before that write or sync
 *     FAULT=full:N    from the Nth on, writes that would grow a file fail with ENOSPC
 *     FAULT=write:N   that write or sync alone fails with EIO
 *     FAULT=read:N    the Nth read of an input fails with EIO
 *     FAULT=memory:N  the Nth allocation after the libraries have started fails
 *
 * With N = 0 nothing goes wrong, and the number of such operations is printed at the end. */
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

void *real_malloc(size_t size) __asm__("__libc_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *real_realloc(void *old, size_t size) __asm__("__libc_realloc");

static const char *fault = "";
static long target;
static atomic_long operations;

__attribute__((constructor)) static void start(void) {
    const char *setting = getenv("FAULT"), *colon = setting ? strchr(setting, ':') : NULL;
    if (colon) {
        fault = setting;
        target = strtol(colon + 1, NULL, 10);
    }
}

__attribute__((destructor)) static void finish(void) {
    if (target == 0)
        dprintf(STDERR_FILENO, "operations: %ld\n", (long)operations);
}

static bool is_due(const char *kind, int cause) {
    if (strncmp(fault, kind, strlen(kind)) != 0)
        return false;
    const long number = ++operations;
    const bool due = target > 0 && (number == target || (number > target && cause == ENOSPC));
    if (due)
        errno = cause;
    return due;
}

static void signal_if_due(void) {
    const char *number = getenv("FAULT_SIGNAL");
    if (number && is_due("signal", 0))
        raise((int)strtol(number, NULL, 10));
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved
ssize_t pwrite64(int file, const void *bytes, size_t length, off64_t offset) {
    struct stat status;
    signal_if_due();
    if (is_due("kill", 0)) {
        syscall(SYS_pwrite64, file, bytes, length / 2, offset);
        raise(SIGKILL);
    }
    if (is_due("write", EIO) ||
        (fstat(file, &status) == 0 && offset + (off64_t)length > status.st_size && is_due("full", ENOSPC)))
        return -1;
    return syscall(SYS_pwrite64, file, bytes, length, offset);
}

/* Some builds of SQLite seek and then write. */
ssize_t write(int file, const void *bytes, size_t length) {
    const off64_t offset = file > STDERR_FILENO ? lseek(file, 0, SEEK_CUR) : -1;
    if (offset < 0)
        return syscall(SYS_write, file, bytes, length);
    const ssize_t written = pwrite64(file, bytes, length, offset);
    if (written > 0)
        lseek(file, offset + written, SEEK_SET);
    return written;
}

/* Nothing here outlives the kernel, so a sync need not wait for the disk. */
int fdatasync(int file) {
    (void)file;
    signal_if_due();
    if (is_due("kill", 0))
        raise(SIGKILL);
    return is_due("write", EIO) ? -1 : 0;
}

int fsync(int file) {
    return fdatasync(file);
}

/* Small reads, so that a small file can fail in its middle. */
ssize_t read(int file, void *bytes, size_t length) {
    return is_due("read", EIO) ? -1 : syscall(SYS_read, file, bytes, length < 5000 ? length : 5000);
}

void *malloc(size_t size) {
    return is_due("memory", ENOMEM) ? NULL : real_malloc(size);
}

void *calloc(size_t count, size_t size) {
    return is_due("memory", ENOMEM) ? NULL : real_calloc(count, size);
}

void *realloc(void *old, size_t size) {
    return is_due("memory", ENOMEM) ? NULL : real_realloc(old, size);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
