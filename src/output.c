#include "src/output.h"

#include "src/console.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static fl_status fail_to_write(const char *path, int cause, fl_error *error) {
    return FL_FAIL(error, FL_ERR_IO, "cannot write %s: %s", path, strerror(cause));
}

static bool write_all(FILE *stream, fl_text text) {
    return fwrite(text.data, 1, text.length, stream) == text.length;
}

fl_status output_print(fl_buffer *content, fl_error *error) {
    FL_TRY(fl_buffer_check(content, error));
    console_end_progress();
    if (!write_all(stdout, fl_buffer_view(content)) || fflush(stdout) != 0)
        return fail_to_write("standard output", errno, error);
    fl_buffer_clear(content);
    return FL_OK;
}

/* Gives 0 or an errno. `replaced` is the file whose permissions the new one takes, or NULL. */
static int write_file(const char *path, const char *mode, const struct stat *replaced, fl_text text) {
    FILE *stream = fopen(path, mode);
    if (!stream)
        return errno;
    const bool written = (!replaced || fchmod(fileno(stream), replaced->st_mode & 0777) == 0) &&
                         write_all(stream, text) && fflush(stream) == 0 &&
                         (fsync(fileno(stream)) == 0 || errno == EINVAL);
    const int cause = written ? 0 : errno;
    return fclose(stream) != 0 && written ? errno : cause;
}

fl_status output_save(const char *path, fl_buffer *content, fl_error *error) {
    if (strcmp(path, "-") == 0)
        return output_print(content, error);
    FL_TRY(fl_buffer_check(content, error));
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    int cause;
    if (exists && !S_ISREG(old.st_mode)) {
        cause = write_file(path, "wb", NULL, fl_buffer_view(content)); /* a device or pipe stays one */
    } else {
        char resolved[PATH_MAX], temporary[PATH_MAX + 32];
        const char *target = realpath(path, resolved) ? resolved : path;
        snprintf(temporary, sizeof temporary, "%s.%ld.tmp", target, (long)getpid());
        cause = write_file(temporary, "wbx", exists ? &old : NULL, fl_buffer_view(content));
        if (cause == 0 && rename(temporary, target) != 0)
            cause = errno;
        if (cause != 0 && cause != EEXIST)
            unlink(temporary);
    }
    return cause ? fail_to_write(path, cause, error) : FL_OK;
}

static bool is_same_inode(const char *path, const char *other) {
    struct stat one, two;
    return stat(path, &one) == 0 && stat(other, &two) == 0 && one.st_dev == two.st_dev &&
           one.st_ino == two.st_ino;
}

bool output_is_same_file(const char *path, const char *other) {
    /* A file that is yet to be made is known by its folder and its name. */
    char copies[2][PATH_MAX];
    snprintf(copies[0], PATH_MAX, "%s", path);
    snprintf(copies[1], PATH_MAX, "%s", other);
    return is_same_inode(path, other) || (strcmp(basename(copies[0]), basename(copies[1])) == 0 &&
                                          is_same_inode(dirname(copies[0]), dirname(copies[1])));
}

fl_status output_check_path(const char *path, const char *database, fl_error *error) {
    if (strcmp(path, "-") == 0)
        return FL_OK;
    if (output_is_same_file(path, database))
        return FL_FAIL(error, FL_ERR_USAGE, "%s is the database; name another file for the output", path);
    struct stat target;
    const bool exists = stat(path, &target) == 0;
    if (exists && !S_ISREG(target.st_mode))
        return S_ISDIR(target.st_mode) ? fail_to_write(path, EISDIR, error) : FL_OK;
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    return access(dirname(folder), W_OK | X_OK) == 0 ? FL_OK : fail_to_write(path, errno, error);
}
