/* SQLite, configured for one small database in memory.
 *
 * The copy that libsqlite3-sys builds cannot be linked here, because librejoin_bv2 exports these
 * five names itself, to keep the shipped hosts from the game. */
#define sqlite3_open bv2_sqlite3_open
#define sqlite3_close bv2_sqlite3_close
#define sqlite3_exec bv2_sqlite3_exec
#define sqlite3_get_table bv2_sqlite3_get_table
#define sqlite3_free_table bv2_sqlite3_free_table

/* It asks nothing of the system, so it also runs as a gasm guest. vfs.rs gives it its files, and
 * lets one thread in at a time. */
#define SQLITE_OS_OTHER 1
#define SQLITE_THREADSAFE 0
#define SQLITE_TEMP_STORE 3
#define SQLITE_OMIT_DESERIALIZE
#define SQLITE_OMIT_LOAD_EXTENSION
#define SQLITE_OMIT_LOCALTIME

/* With exclusive locks, a write-ahead log is read without shared memory. */
#define SQLITE_DEFAULT_LOCKING_MODE 1

/* A row that is deleted leaves no trace in the saved file. */
#define SQLITE_SECURE_DELETE

#define SQLITE_DEFAULT_PAGE_SIZE 1024
#define SQLITE_MAX_LENGTH (4 << 20)
#define SQLITE_MAX_SQL_LENGTH (64 << 10)

#include "sqlite3.c"

int sqlite3_os_init(void) { return SQLITE_OK; }
int sqlite3_os_end(void) { return SQLITE_OK; }
