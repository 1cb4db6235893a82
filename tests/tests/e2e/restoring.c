/* Preloaded into a program, this kills it just before its Nth change to the disk, where N is
 * in DIE_AT. restoring.rs compiles it. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static void step(void) {
    static int steps;
    if (++steps == atoi(getenv("DIE_AT"))) raise(SIGKILL);
}

int fsync(int file) { return step(), REAL(fsync)(file); }

int fdatasync(int file) { return step(), REAL(fdatasync)(file); }

int rename(const char *from, const char *to) { return step(), REAL(rename)(from, to); }

int ftruncate64(int file, off64_t length) { return step(), REAL(ftruncate64)(file, length); }

int unlink(const char *path) {
    if (access(path, F_OK) == 0) step();
    return REAL(unlink)(path);
}

ssize_t pwrite64(int file, const void *bytes, size_t length, off64_t offset) {
    /* SQLite sizes the WAL's index by writing single bytes. */
    if (length > 1) step();
    return REAL(pwrite64)(file, bytes, length, offset);
}
