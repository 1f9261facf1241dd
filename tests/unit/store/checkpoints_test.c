/* When the SQLite writer makes a checkpoint, and when it leaves the flush to the reader. */
#include "store/sqlite/checkpoints.h"
#include "support/scratch.h"
#include "support/sqlite_file.h"
#include "support/suite.h"

enum {
    PAGE_SIZE = 4096
};

static char folder[SCRATCH_PATH_SIZE];
static char path[SCRATCH_PATH_SIZE];
static sql writer, reader;
static checkpoints wal;

static void open_both(void)
{
    scratch_folder(folder);
    sql_open_sqlite(&writer, scratch_path(path, folder, "wal.db"),
                    SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    sql_script(&writer, "PRAGMA journal_mode = WAL; CREATE TABLE filler (bytes)");
    sql_open_sqlite(&reader, path, SQLITE_OPEN_READONLY);
    checkpoints_take_over(&wal, &writer);
}

static void close_both(void)
{
    sql_close(&reader);
    sql_close(&writer);
}

static void write_pages(int pages)
{
    sql_run(&writer, "INSERT INTO filler VALUES (zeroblob(?1))", SQL_INT(pages * PAGE_SIZE));
    ck_assert_int_eq(sql_end(&writer), SQL_OK);
}

static bool is_copied(void)
{
    return sqlite_file_size(path, "") > PAGE_SIZE;
}

START_TEST(a_long_wal_is_flushed_and_then_copied)
{
    write_pages(1000);
    ck_assert(!checkpoints_attend(&wal) && !checkpoints_flush(&wal, &reader));
    write_pages(1000);
    ck_assert(checkpoints_attend(&wal));
    ck_assert(!checkpoints_attend(&wal) && !is_copied());
    ck_assert(checkpoints_flush(&wal, &reader));
    ck_assert(!checkpoints_attend(&wal) && is_copied());
    ck_assert(!checkpoints_flush(&wal, &reader));
}

START_TEST(a_flush_that_does_not_come_is_not_waited_for)
{
    write_pages(2000);
    ck_assert(checkpoints_attend(&wal));
    write_pages(500);
    ck_assert(!checkpoints_attend(&wal) && is_copied());
}

START_TEST(a_checkpoint_follows_the_read_in_its_way)
{
    write_pages(2500);
    checkpoints_begin_read(&wal);
    checkpoints_attend(&wal);
    ck_assert(!is_copied() && checkpoints_end_read(&wal));
    ck_assert(!checkpoints_attend(&wal) && is_copied());
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("store: checkpoints");
    TCase *tests = suite_add_case(suite, "checkpoints");

    tcase_add_checked_fixture(tests, open_both, close_both);
    tcase_add_test(tests, a_long_wal_is_flushed_and_then_copied);
    tcase_add_test(tests, a_flush_that_does_not_come_is_not_waited_for);
    tcase_add_test(tests, a_checkpoint_follows_the_read_in_its_way);
    return suite;
}
