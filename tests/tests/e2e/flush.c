/* Preloaded into a server, this reports on standard error each step in a shot's way to the disk
 * and to the players. flush.rs compiles it. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

/* The file that holds a shot which is not yet flushed, or -1. */
static atomic_int unflushed = -1;

static void report(const char *line) {
    if (write(STDERR_FILENO, line, strlen(line)) < 0) _exit(1);
}

static int holds(const void *bytes, size_t length, const char *text) {
    return memmem(bytes, length, text, strlen(text)) != NULL;
}

static void note_write(int file, const void *bytes, size_t length) {
    if (!holds(bytes, length, "{\"fired\":")) return;
    unflushed = file;
    report("step: written\n");
}

static int flush(int file, int (*real)(int)) {
    if (file != unflushed) return real(file);
    /* A slow disk, so that an answer which does not wait for it comes first. */
    usleep(20 * 1000);
    int outcome = real(file);
    unflushed = -1;
    report("step: flushed\n");
    return outcome;
}

ssize_t pwrite(int file, const void *bytes, size_t length, off_t offset) {
    note_write(file, bytes, length);
    return REAL(pwrite)(file, bytes, length, offset);
}

ssize_t pwrite64(int file, const void *bytes, size_t length, off64_t offset) {
    note_write(file, bytes, length);
    return REAL(pwrite64)(file, bytes, length, offset);
}

int fsync(int file) { return flush(file, REAL(fsync)); }

int fdatasync(int file) { return flush(file, REAL(fdatasync)); }

ssize_t send(int socket, const void *bytes, size_t length, int flags) {
    if (holds(bytes, length, "{\"type\":\"shot\"")) report("step: told\n");
    return REAL(send)(socket, bytes, length, flags);
}
