/*
 * libminesweeper: the rules of Minesweeper, and an exact solver.
 *
 * The library does no I/O, reads no clock and keeps no global state: time and randomness are
 * passed in. Distinct objects may be used from distinct threads at once.
 *
 * Ownership has one rule. What a function hands back through a pointer to a pointer is the
 * caller's, to be released with that type's _free function, which accepts NULL. No function keeps
 * a pointer that it was given. A function that fails changes nothing.
 */
#ifndef MINESWEEPER_MINESWEEPER_H
#define MINESWEEPER_MINESWEEPER_H

#include <minesweeper/board.h>
#include <minesweeper/difficulty.h>
#include <minesweeper/error.h>
#include <minesweeper/formats.h>
#include <minesweeper/game.h>
#include <minesweeper/layout.h>
#include <minesweeper/number.h>
#include <minesweeper/random.h>
#include <minesweeper/review.h>
#include <minesweeper/solver.h>

#endif
