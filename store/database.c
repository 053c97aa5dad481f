#include "store/database.h"

#include "core/buffer.h"
#include "store/page_sums.h"
#include "store/reading/quotes.h"
#include "store/schema.h"
#include "store/sql.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    PAUSE_MS = 5,
    /* Long enough to outlast another process's load of a year of episodes. */
    LONGEST_WAIT_MS = 120 * 1000,
    APPLICATION_ID_OFFSET = 68,
    /* SQLite's own locks are on the 512 bytes from 2^30. */
    CLAIM_OFFSET = (1 << 30) + 1024,
};

static fl_status system_failure(const char *path, fl_error *error) {
    return FL_FAIL(error, FL_ERR_IO, "%s: %s", path, strerror(errno));
}

/* False when a signal cut the pause short, so that waiting can be interrupted. */
static bool pause_briefly(void) {
    const struct timespec pause = {.tv_nsec = PAUSE_MS * 1000000L};
    return nanosleep(&pause, NULL) == 0;
}

static int wait_while_busy(void *unused, int attempts) {
    (void)unused;
    return attempts < LONGEST_WAIT_MS / PAUSE_MS && pause_briefly();
}

/* Reads the header past the pager, which would replay another program's journal into its file. */
static fl_status check_ours(fl_store *store, fl_store_access access, fl_error *error) {
    sqlite3_file *file = NULL;
    sqlite3_int64 size = 0;
    if (sqlite3_file_control(store->db, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file) != SQLITE_OK ||
        !file || !file->pMethods || file->pMethods->xFileSize(file, &size) != SQLITE_OK)
        return FL_FAIL(error, FL_ERR_IO, "%s: cannot be read", store->path);
    if (size == 0 && access == FL_STORE_CREATE)
        return FL_OK;
    unsigned char header[APPLICATION_ID_OFFSET + 4] = {0};
    uint32_t id = 0;
    if (file->pMethods->xRead(file, header, sizeof header, 0) == SQLITE_OK)
        for (size_t i = APPLICATION_ID_OFFSET; i < sizeof header; i++)
            id = id << 8 | header[i];
    if (id == FL_APPLICATION_ID)
        return FL_OK;
    const char *what = memcmp(header, "SQLite format 3", 16) == 0 ? " (another program's SQLite file)" : "";
    return FL_FAIL(error, FL_ERR_DATABASE, "%s: not a faultline database%s", store->path,
                   size == 0 ? " (an empty file)" : what);
}

static fl_status check_writable(const fl_store *store, fl_error *error) {
    if (sqlite3_db_readonly(store->db, "main") == 1)
        return FL_FAIL(error, FL_ERR_IO, "%s: read-only, and this command writes to it; work on a copy",
                       store->path);
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", sqlite3_db_filename(store->db, "main"));
    if (faccessat(AT_FDCWD, dirname(folder), W_OK, AT_EACCESS) != 0 && (errno == EACCES || errno == EROFS))
        return FL_FAIL(error, FL_ERR_IO,
                       "%s: its folder is read-only, and writing needs a journal there; work on a copy",
                       store->path);
    return FL_OK;
}

/* Counting its memory makes SQLite take a lock for each allocation. It can only be told before its first use.
 */
static void stop_counting_memory(void) {
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
}

static bool open_connection(fl_store *store, const char *name) {
    static pthread_once_t first = PTHREAD_ONCE_INIT;
    pthread_once(&first, stop_counting_memory);
    return sqlite3_open_v2(name, &store->db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL) == SQLITE_OK;
}

static void configure(fl_store *store) {
    sqlite3_busy_handler(store->db, wait_while_busy, NULL);
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
#ifdef SQLITE_DBCONFIG_TRUSTED_SCHEMA /* since SQLite 3.31 */
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
#endif
}

static fl_status connect_to_temporary(fl_store *store, fl_error *error) {
    if (!open_connection(store, ""))
        return fl_sql_failure(store, error);
    configure(store);
    return fl_sql_script(store,
                         "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;"
                         "PRAGMA secure_delete = OFF; PRAGMA cache_size = -65536",
                         error);
}

/* A file that is older and cannot be written is migrated in a temporary store, each time that it is opened.
 */
static fl_status prepare_schema(fl_store *store, const char *name, fl_error *error) {
    int64_t version = 0;
    fl_error ignored;
    FL_TRY(fl_sql_scalar(store, "PRAGMA user_version", &version, error));
    if (version >= FL_SCHEMA_VERSION || check_writable(store, &ignored) == FL_OK)
        return fl_schema_prepare(store, error);
    sqlite3_close(store->db);
    FL_TRY(connect_to_temporary(store, error));
    return fl_schema_mirror(store, name, (int)version, error);
}

static fl_status connect_to(fl_store *store, fl_store_access access, fl_error *error) {
    /* With "./", no name is taken for a URI or for ":memory:". */
    char name[PATH_MAX + 2];
    snprintf(name, sizeof name, "%s%s", store->path[0] == '/' ? "" : "./", store->path);
    /* Readers ask to write too, which lets them roll back what a killed writer left. SQLite settles for
     * reading where it must. */
    if (!open_connection(store, name))
        return fl_sql_failure(store, error);
    FL_TRY(check_ours(store, access, error));
    if (store->writable) {
        FL_TRY(check_writable(store, error));
        /* For a new file. Larger pages take fewer calls to write. */
        if (access == FL_STORE_CREATE)
            FL_TRY(fl_sql_script(store, "PRAGMA page_size = 8192", error));
        FL_TRY(fl_page_sums_keep(store, error));
    }
    configure(store);
    FL_TRY(prepare_schema(store, name, error));
    if (!store->writable)
        return fl_sql_script(store, "PRAGMA query_only = ON", error);
    /* A rollback journal needs only file locks. WAL needs shared memory, which NFS and Lustre lack. */
    FL_TRY(fl_sql_script(store,
                         "PRAGMA journal_mode = DELETE; PRAGMA synchronous = FULL;"
                         "PRAGMA secure_delete = OFF; PRAGMA cache_size = -65536",
                         error));
    return fl_page_sums_seal(store, error);
}

static fl_status open_existing(const char *path, fl_store_access access, fl_store **store, fl_error *error) {
    struct stat file;
    if (stat(path, &file) != 0)
        return errno == ENOENT ? FL_FAIL(error, FL_ERR_DATABASE,
                                         "%s: no such database; make one with 'faultline ingest'", path)
                               : system_failure(path, error);
    if (!S_ISREG(file.st_mode))
        return FL_FAIL(error, FL_ERR_DATABASE, "%s: not a faultline database (not a regular file)", path);
    fl_store *opened = fl_alloc(1, sizeof *opened);
    if (!opened)
        return FL_NO_MEMORY(error);
    *opened = (fl_store){.path = strdup(path), .writable = access != FL_STORE_READ, .claim = -1};
    const fl_status status = opened->path ? connect_to(opened, access, error) : FL_NO_MEMORY(error);
    if (status != FL_OK) {
        fl_store_close(opened, status, error);
        return status;
    }
    *store = opened;
    return FL_OK;
}

static fl_status build_draft(const char *draft, const char *path, mode_t mode, fl_error *error) {
    const int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (file < 0 || close(file) != 0)
        return system_failure(path, error);
    fl_store *store = NULL;
    FL_TRY(open_existing(draft, FL_STORE_CREATE, &store, error));
    return fl_store_close(store, FL_OK, error);
}

/* A journal whose database was deleted would be replayed into the new one. */
static fl_status remove_stray_journal(const char *path, fl_error *error) {
    fl_buffer journal = {0};
    fl_buffer_printf(&journal, "%s-journal", path);
    const fl_status status = fl_buffer_check(&journal, error);
    if (status == FL_OK && access(path, F_OK) != 0)
        unlink(journal.data);
    fl_buffer_free(&journal);
    return status;
}

/* The tables are made under another name, so that the database appears whole or not at all. */
fl_status fl_store_create(const char *path, mode_t mode, bool *created, fl_error *error) {
    *created = false;
    if (access(path, F_OK) == 0)
        return FL_OK;
    FL_TRY(remove_stray_journal(path, error));
    fl_buffer draft = {0};
    fl_buffer_printf(&draft, "%s.new-%ld-%lld", path, (long)getpid(), (long long)time(NULL));
    fl_status status = draft.failed ? FL_NO_MEMORY(error) : build_draft(draft.data, path, mode, error);
    if (status == FL_OK) {
        /* link never replaces the file of a process that was faster; not every file system has it. */
        *created = link(draft.data, path) == 0 || (errno != EEXIST && rename(draft.data, path) == 0);
        if (!*created && errno != EEXIST)
            status = system_failure(path, error);
    }
    if (!draft.failed)
        unlink(draft.data);
    fl_buffer_free(&draft);
    return status;
}

fl_status fl_store_open(const char *path, fl_store_access access, fl_store **store, fl_error *error) {
    *store = NULL;
    bool created = false;
    if (access == FL_STORE_CREATE)
        FL_TRY(fl_store_create(path, S_IRUSR | S_IWUSR, &created, error));
    return open_existing(path, access, store, error);
}

fl_status fl_store_open_temporary(fl_store **store, fl_error *error) {
    *store = NULL;
    fl_store *opened = fl_alloc(1, sizeof *opened);
    if (!opened)
        return FL_NO_MEMORY(error);
    *opened = (fl_store){.path = strdup("the temporary store"), .writable = true, .claim = -1};
    fl_status status = opened->path ? connect_to_temporary(opened, error) : FL_NO_MEMORY(error);
    if (status == FL_OK)
        status = fl_schema_prepare(opened, error);
    if (status != FL_OK) {
        fl_store_close(opened, status, error);
        return status;
    }
    *store = opened;
    return FL_OK;
}

fl_status fl_store_claim(fl_store *store, double seconds, fl_error *error) {
    if (store->claim < 0)
        store->claim = open(store->path, O_RDWR | O_CLOEXEC);
    if (store->claim < 0)
        return system_failure(store->path, error);
    /* A lock of the open file, unlike one of the process, outlives SQLite's unlocking of the whole file. */
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = CLAIM_OFFSET, .l_len = 1};
    for (int64_t waited_ms = 0; fcntl(store->claim, F_OFD_SETLK, &lock) != 0; waited_ms += PAUSE_MS) {
        if (errno != EAGAIN && errno != EACCES)
            return FL_FAIL(error, FL_ERR_IO, "%s: cannot be locked: %s", store->path, strerror(errno));
        if ((double)waited_ms >= seconds * 1000 || !pause_briefly())
            return FL_FAIL(error, FL_ERR_DATABASE,
                           "%s: locked by another faultline that is writing to it; try later, or use --wait",
                           store->path);
    }
    struct stat file;
    if (fstat(store->claim, &file) != 0 || file.st_nlink == 0)
        return FL_FAIL(error, FL_ERR_DATABASE, "%s: removed by another process", store->path);
    return FL_OK;
}

fl_status fl_store_close(fl_store *store, fl_status status, fl_error *error) {
    if (!store)
        return status;
    fl_sql_empty_cache(store);
    if (sqlite3_close(store->db) != SQLITE_OK && status == FL_OK)
        status = fl_sql_failure(store, error);
    if (store->claim >= 0)
        close(store->claim);
    fl_quoted_blocks_free(store->quoted);
    free(store->page_sums);
    free(store->path);
    free(store);
    return status;
}

fl_status fl_store_begin(fl_store *store, fl_error *error) {
    return fl_sql_script(store, store->writable ? "BEGIN IMMEDIATE" : "BEGIN", error);
}

fl_status fl_store_end(fl_store *store, fl_status status, fl_error *error) {
    if (status == FL_OK)
        status = fl_sql_script(store, "COMMIT", error);
    /* Should this fail too, the journal stays, and the next process to open the file rolls back. */
    if (!sqlite3_get_autocommit(store->db))
        sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    return status;
}
