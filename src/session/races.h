/* Races, live. Each that has readers here has one hub, which describes it once for all of them. */
#ifndef SESSION_RACES_H
#define SESSION_RACES_H

#include "session/sessions.h"
#include "tables/standings.h"

/* Writes how a race stands, given all its rows in order. */
typedef void race_describer(buffer *out, const challenge *race, const buffer *rows, int64_t now_ms);

typedef struct race_reader {
    id race;
    race_describer *describe; /* the same for every reader */
    /* There is news for race_reader_take_news(). Called on any thread, with a lock held. */
    void (*wake)(struct race_reader *reader);

    /* The rest is the session layer's. */
    struct races *among;
    struct hub *hub;
    LIST_LINK(race_reader) link;
    uint64_t first_look; /* until it has had news: the look at the tables that it waits for */
    bool has_news;
} race_reader;

/* The reader is told how the race stands now, and then on changes, at most four times a second. */
void race_reader_start(race_reader *reader, sessions *games);
void race_reader_stop(race_reader *reader);

/* Adds the latest description, if the reader has not had it. Returns false if none will follow. */
bool race_reader_take_news(race_reader *reader, buffer *out);

/* Follows a committed change to a race's rows: tells its hubs, on every replica. Any thread. */
void races_announce(sessions *games, const id *race);

/* Puts the progress of the board in play into a race's row. `game` may be NULL if it is unknown. */
void races_show_progress(entry *row, const snapshot *game);

#endif
