/*
 * The locks of the tables. On PostgreSQL a transaction takes what it needs of these in this order,
 * and so cannot deadlock:
 *   1. LOCK_UPKEEP, or LOCK_NEW_ACCOUNTS
 *   2. the rows of the games that it commits to, all in one statement, by id; or a game's row in
 *      `abandoned`
 *   3. an account's row, which covers its name, its plays and its statistics
 *   4. challenges, by id, which cover their boards and their entries
 *   5. categories, which cover their records and their leaderboards. Any player's win may wait for
 *      these, so they come after an account's challenges, which may be thousands
 *   6. the rows of ended games, to keep or release them
 *   7. the store's lock on room for games, whose holder evicts only games that nobody has locked
 */
#ifndef TABLES_LOCKS_H
#define TABLES_LOCKS_H

enum {
    LOCK_UPKEEP = 10,
    LOCK_NEW_ACCOUNTS = 11, /* only near --max-accounts */
    LOCK_FIRST_CATEGORY = 100,
};

#endif
