openapi: 3.1.0
info:
  title: minesweeperd
  version: 1.1.0
  summary: A Minesweeper game server.
  license: {name: MIT, identifier: MIT}
  description: |
    Start a game, then send moves with its `gameId`. Every move replies with the whole state, and
    is stored before the reply is sent. Cells are `row` and `col`, from 0 at the top left.

    **Two ids.** `gameId` is the secret that lets its holder play. `watchId` only reads, and is what
    links and records carry. Until a game ends, no reply shows its mines.

    **Requests.** Bodies are described here as JSON, but fields may also come form-encoded or in
    the query string; only lists need JSON. A body that begins with `{` or `[` is JSON whatever
    its Content-Type. `"3"` and `3.0` are read as 3, `"true"` as true, and `null` as absent; ids
    and named values may have any letter case and outer spaces. A field that is unknown, missing,
    given twice or out of range is `invalid_request`. A body is at most 256 KiB.

    **Replies.** Ignore fields that you do not know. Errors are `application/problem+json`, with a
    `code` to act on. A refused request changes nothing, with two exceptions. A 503 may come
    after a change has been stored, as when PostgreSQL's answer is lost: send a move's `version`,
    and any retry is safe. And `/start` ends an attempt that was begun under an earlier token, even
    if it then has no game to give.
servers:
  - url: http://127.0.0.1:8080
    description: A server on this machine, with the default options.
  - url: .
    description: The server that this description came from.
security: []
tags:
  - {name: Play, description: Starting a game and making moves.}
  - {name: Read, description: "States, live streams and replays."}
  - {name: Records, description: Best times and leaderboards.}
  - {name: Accounts, description: "Players, their statistics and their history."}
  - {name: Challenges, description: "One board for many: the daily, links for friends, races and contests."}
  - {name: Moderation, description: What the operator does to keep the lists fair.}
  - {name: Solver, description: Exact probabilities.}
  - {name: Number game, description: Guessing a number from 1 to 100.}
  - {name: Server, description: "The page, this description, and monitoring."}

paths:
  /api/game/start:
    post:
      operationId: start
      tags: [Play]
      summary: Start a game
      description: |
        Every field is optional, and fields that contradict each other are refused. Mines are laid
        uniformly at random at the first dig. A game is `ranked` unless it is `custom`, has a
        `seed`, `firstDig: safe` or `ranked: false`, or is analysed or paused while in play.
        With an account's token the game is that account's, and takes no `player`.

        With a token and `challengeId`, it returns the entrant's attempt that is in play. If there
        is none, it begins the next board, with the first cell dug and the clock running.
      security: [{}, {accountToken: []}]
      parameters:
        - $ref: "#/components/parameters/Lang"
        - $ref: "#/components/parameters/Format"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/StartRequest"}
            examples:
              expert:
                summary: A board that needs no guessing
                value:
                  difficulty: expert
                  noGuess: true
                  player: Ada
              custom:
                summary: A repeatable custom board
                value:
                  rows: 10
                  cols: 20
                  mines: 30
                  seed: puzzle-1
              layout:
                summary: Exactly these mines
                value:
                  layout: ["..*.", "....", "..*."]
              number:
                summary: The number game
                value:
                  game: number
      responses:
        "200":
          description: The new game. Keep its `gameId`; only an account can ask for it again.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/StartedGame"}
              examples:
                ready: {$ref: "#/components/examples/ready"}
                numberStarted: {$ref: "#/components/examples/numberStarted"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Unsolvable"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/dig:
    post:
      operationId: dig
      tags: [Play]
      summary: Open a cell
      description: |
        Opens a hidden or `?` cell, and does nothing to a flag or an opened cell. A zero opens its
        neighbours in turn; that flood opens `?` cells and leaves flags alone. The game is won when
        every safe cell is open, whatever the flags.
      parameters:
        - $ref: "#/components/parameters/Lang"
        - $ref: "#/components/parameters/Format"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CellRequest"}
            example:
              gameId: 550e8400-e29b-41d4-a716-446655440000
              row: 0
              col: 0
      responses:
        "200": {$ref: "#/components/responses/Moved"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Unsolvable"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/flag:
    post:
      operationId: flag
      tags: [Play]
      summary: Mark a cell
      description: |
        Cycles `#`, `F`, `?`, `#`, or sets `mark`. Does nothing to an opened cell. It is allowed
        while the game is `ready`, and does not start the clock.
      parameters:
        - $ref: "#/components/parameters/Lang"
        - $ref: "#/components/parameters/Format"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/FlagRequest"}
            example:
              gameId: 550e8400-e29b-41d4-a716-446655440000
              row: 0
              col: 2
              mark: flag
      responses:
        "200": {$ref: "#/components/responses/Moved"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/chord:
    post:
      operationId: chord
      tags: [Play]
      summary: Open the cells around a number
      description: |
        On an opened cell with exactly its number of flags around it, digs all its other
        neighbours. If any is a mine, the safe ones still open and the game is lost.
      parameters:
        - $ref: "#/components/parameters/Lang"
        - $ref: "#/components/parameters/Format"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CellRequest"}
            example:
              gameId: 550e8400-e29b-41d4-a716-446655440000
              row: 0
              col: 1
              version: 2
              view: changes
      responses:
        "200": {$ref: "#/components/responses/Moved"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/hint:
    post:
      operationId: hint
      tags: [Play]
      summary: Have a safe cell opened
      description: |
        Takes 20 points (not below 0), then opens a random safe cell, which scores as usual. It
        opens a flagged cell only when no other is left. A game has three hints.
      parameters:
        - $ref: "#/components/parameters/Lang"
        - $ref: "#/components/parameters/Format"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/HintRequest"}
            example:
              gameId: 550e8400-e29b-41d4-a716-446655440000
              explain: true
      responses:
        "200":
          description: The state after the hint.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/HintResult"}
              examples:
                hinted: {$ref: "#/components/examples/hinted"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/resign:
    post:
      operationId: resign
      tags: [Play]
      summary: Give up
      description: |
        Ends a game in play as `lost`, showing the mines. It works even at the move limit.
      parameters:
        - $ref: "#/components/parameters/Lang"
        - $ref: "#/components/parameters/Format"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/MoveRequest"}
            example:
              gameId: 550e8400-e29b-41d4-a716-446655440000
      responses:
        "200": {$ref: "#/components/responses/Moved"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/moves:
    post:
      operationId: moves
      tags: [Play]
      summary: Make several moves
      description: |
        Checks all the moves, then applies them in order until the game ends. All are stored or
        none. An error's `field` reads like `moves[3].row`. In an account's game, the whole batch
        must fit within the move limit, even if the game would end sooner.
      parameters:
        - $ref: "#/components/parameters/Lang"
        - $ref: "#/components/parameters/Format"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/MovesRequest"}
            example:
              gameId: 550e8400-e29b-41d4-a716-446655440000
              moves:
                - {action: dig, row: 0, col: 0}
                - {action: flag, row: 0, col: 2, mark: flag}
      responses:
        "200":
          description: The state after the last move applied.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/MovesResult"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Unsolvable"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/player:
    post:
      operationId: setPlayer
      tags: [Play]
      summary: Name the player
      description: |
        Names the player, in the game's record too, during the game or after it. It is not a move.
        A game takes 100 names. An account's game has its account's name, and gets `invalid_request`.
      parameters:
        - $ref: "#/components/parameters/Lang"
        - $ref: "#/components/parameters/Format"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PlayerRequest"}
            example:
              gameId: 550e8400-e29b-41d4-a716-446655440000
              player: Ada
      responses:
        "200":
          description: The state.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/State"}
              examples:
                playing: {$ref: "#/components/examples/playing"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/pause:
    post:
      operationId: pause
      tags: [Play]
      summary: Stop the clock
      description: |
        Unranks a game in play, and stops its clock until the next move. It is not a move, but
        watchers are told. A second pause changes nothing.
      parameters:
        - $ref: "#/components/parameters/Lang"
        - $ref: "#/components/parameters/Format"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PauseRequest"}
            example:
              gameId: 550e8400-e29b-41d4-a716-446655440000
      responses:
        "200":
          description: The state, with `paused`.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/State"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/import:
    post:
      operationId: importBoard
      tags: [Play]
      summary: Start a game from a board file
      description: |
        As `/start` with the file's `layout`. The body is the file itself: MBF, known by its length
        of 4 + 2 × mines, or else text in UTF-8 or UTF-16, which may also come as one JSON string.
        Text is RAWVF, Metasweeper's `.board`, or rows of `*` (a mine) and `.` or a digit. Cells may
        be set apart by spaces, tabs or commas, and a first line may give the rows and columns.
        Digits and sizes must agree with the mines. Text of one line is refused, because that is
        what `curl -d @file` makes of any file: use `--data-binary @file`.
        With an account's token the game is that account's, and takes no `player`.
      security: [{}, {accountToken: []}]
      parameters:
        - $ref: "#/components/parameters/Lang"
        - $ref: "#/components/parameters/Format"
        - name: player
          in: query
          description: The player's name.
          schema: {$ref: "#/components/schemas/PlayerName"}
      requestBody:
        required: true
        content:
          text/plain:
            schema: {type: string}
            example: |
              ..*.
              ....
              ..*.
          application/octet-stream:
            schema: {type: string, format: binary}
      responses:
        "200":
          description: The new game.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/NewState"}
              examples:
                ready: {$ref: "#/components/examples/ready"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/state:
    get:
      operationId: getState
      tags: [Read]
      summary: Read a game
      description: |
        Takes one of `gameId` and `watchId`. A reply to a `watchId` has no `gameId`.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/WatchId"
        - $ref: "#/components/parameters/Lang"
        - $ref: "#/components/parameters/Format"
      responses:
        "200":
          description: The state.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AnyState"}
              examples:
                playing: {$ref: "#/components/examples/playing"}
                won: {$ref: "#/components/examples/won"}
                numberState: {$ref: "#/components/examples/numberState"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/events:
    get:
      operationId: watch
      tags: [Read]
      summary: Follow a game live
      description: |
        Takes one of `gameId` and `watchId`. Sends server-sent events named `state`, whose data is
        a `State` and whose `id` is its version: the state now, then after each move. A slow reader
        may skip to the newest. The stream ends with the game.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/WatchId"
        - $ref: "#/components/parameters/Lang"
        - name: Last-Event-ID
          in: header
          description: The last version seen, which `EventSource` sends when it reconnects.
          schema: {type: string}
      responses:
        "200":
          description: The stream.
          content:
            text/event-stream:
              schema: {type: string}
              example: |
                event: state
                id: 2
                data: {"status":"playing","version":2,"board":["01F#","02##","01##"],…}
        "204":
          description: The game has ended, and `Last-Event-ID` is its last version.
        "400": {$ref: "#/components/responses/BadRequest"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/replay:
    get:
      operationId: getReplay
      tags: [Read]
      summary: Read an ended game, move by move
      description: |
        Takes one of `gameId` and `watchId`. Until the game has ended, it is `game_in_progress`.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/WatchId"
        - $ref: "#/components/parameters/Lang"
        - name: format
          in: query
          description: |
            In place of JSON, `text` replies with the final state and a line for each move, and
            `rawvf` with RAW Video Format (Rev7) for replay viewers, both as `text/plain`; `mbf`
            with the board alone, as `application/octet-stream`.
          x-media-types: [text/plain, application/octet-stream]
          schema: {type: string, enum: [json, text, rawvf, mbf], default: json}
      responses:
        "200":
          description: The replay.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Replay"}
              examples:
                replay: {$ref: "#/components/examples/replay"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/review:
    get:
      operationId: getReview
      tags: [Solver]
      summary: Grade the moves of an ended game
      description: |
        Takes one of `gameId` and `watchId`. It grades each dig and chord by what the player could
        know just before it. The first dig has no grade, nor has a move that neither opened a cell
        nor hit a mine. The text lists only the moves that were not safe. Until the game has ended,
        it is `game_in_progress`.
      parameters:
        - $ref: "#/components/parameters/GameId"
        - $ref: "#/components/parameters/WatchId"
        - $ref: "#/components/parameters/Lang"
        - $ref: "#/components/parameters/Format"
      responses:
        "200":
          description: The review.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Review"}
              example:
                moves:
                  - version: 2
                    action: dig
                    row: 0
                    col: 3
                    grade: needless
                    risk: 0.25
                    leastRisk: 0
                    hitMine: false
                    better: {row: 1, col: 2}
                    reason: pair
                    because: [{row: 0, col: 1}, {row: 1, col: 1}]
                counts: {safe: 0, forced: 0, needless: 1, blunder: 0, unknown: 0}
                luck: 0.75
        "400": {$ref: "#/components/responses/BadRequest"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/difficulties:
    get:
      operationId: listDifficulties
      tags: [Read]
      summary: List the named boards
      description: |
        The sizes that `difficulty` names, easiest first.
      parameters:
        - $ref: "#/components/parameters/Lang"
        - $ref: "#/components/parameters/NamedFormat"
      responses:
        "200":
          description: The difficulties.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Difficulties"}
              example:
                difficulties:
                  - {name: easy, rows: 9, cols: 9, mines: 10}
                  - {name: medium, rows: 16, cols: 16, mines: 40}
                  - {name: hard, rows: 24, cols: 24, mines: 99}
                  - {name: expert, rows: 16, cols: 30, mines: 99}
        "400": {$ref: "#/components/responses/BadRequest"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/records:
    get:
      operationId: listRecords
      tags: [Records]
      summary: List the best times
      description: |
        A ranked win becomes a record, unless its state gives a reason in `noRecord`.
        There is one list for each difficulty and `noGuess`: fastest first,
        and the earlier of a tie first. A record's game and replay stay as long as it does.
      parameters:
        - name: difficulty
          in: query
          description: Without it, each list in turn, with `limit` and `offset` applying to each.
          schema: {$ref: "#/components/schemas/DifficultyName"}
        - name: noGuess
          in: query
          description: The lists of no-guess games.
          schema: {type: boolean, default: false}
        - name: player
          in: query
          description: Only this player's records.
          schema: {$ref: "#/components/schemas/PlayerName"}
        - name: maxHints
          in: query
          description: Only games that used at most this many hints.
          schema: {type: integer, minimum: 0}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
        - $ref: "#/components/parameters/ListFormat"
        - $ref: "#/components/parameters/Lang"
      responses:
        "200":
          description: The records.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Records"}
              example:
                total: 1
                records:
                  - rank: 1
                    difficulty: easy
                    noGuess: false
                    player: Ada
                    timeMs: 8412
                    score: 131
                    hintsUsed: 0
                    bbbv: 14
                    date: "2026-03-01T09:30:00.000Z"
                    watchId: 0b1f6c52-7d0e-5c3a-9a41-3f8e2d6b7c90
                    accountId: null
        "400": {$ref: "#/components/responses/BadRequest"}
        default: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: deleteRecords
      tags: [Moderation]
      summary: Remove records
      description: |
        Takes one of `watchId` and `player`. A server with no admin token always replies 401.
      security:
        - adminToken: []
      parameters:
        - name: watchId
          in: query
          description: This game's record. An id that names no game is `unknown_game`.
          schema: {$ref: "#/components/schemas/WatchId"}
        - name: player
          in: query
          description: All this player's records.
          schema: {$ref: "#/components/schemas/PlayerName"}
        - name: difficulty
          in: query
          description: With `player`, only those of this difficulty.
          schema: {$ref: "#/components/schemas/DifficultyName"}
        - name: since
          in: query
          description: With `player`, only those from this RFC 3339 time, or this date, on.
          schema: {type: string}
        - $ref: "#/components/parameters/Lang"
      responses:
        "204":
          description: No such record is left.
          headers:
            Removed:
              description: How many were removed.
              schema: {type: integer}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/accounts:
    post:
      operationId: createAccount
      tags: [Accounts]
      summary: Make an account
      description: |
        An account has no password and no e-mail. Its secret is the `token` of this reply, which
        the server does not keep. To be safe against a lost reply, make it nameless and then name
        it. Under `--accounts admin` it needs the admin token.
      security: [{}, {adminToken: []}]
      parameters:
        - $ref: "#/components/parameters/Lang"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/AccountRequest"}
            example: {name: Ada}
      responses:
        "200":
          description: The account, with its token.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/NewAccount"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/NameTaken"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/account:
    get:
      operationId: getAccount
      tags: [Accounts]
      summary: Read an account and its statistics
      description: |
        Takes `accountId` or `name`; with neither, the token's own account.
      security: [{}, {accountToken: []}]
      parameters:
        - $ref: "#/components/parameters/AccountId"
        - name: name
          in: query
          description: Found in any letter case or width.
          schema: {$ref: "#/components/schemas/AccountName"}
        - $ref: "#/components/parameters/Lang"
      responses:
        "200":
          description: The account.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Account"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        default: {$ref: "#/components/responses/Refused"}
    post:
      operationId: renameAccount
      tags: [Accounts]
      summary: Rename the account
      description: |
        Lists show the new name at once. A game keeps the name that it began with.
      security: [{accountToken: []}]
      parameters:
        - $ref: "#/components/parameters/Lang"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RenameRequest"}
            example: {name: Ada}
      responses:
        "200":
          description: The account.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Account"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/NameTaken"}
        default: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: eraseAccount
      tags: [Accounts]
      summary: Erase the account
      description: |
        Erases it with its games, records and places, and frees its name. The admin gives `accountId`.
      security: [{accountToken: []}, {adminToken: []}]
      parameters:
        - $ref: "#/components/parameters/AccountId"
        - $ref: "#/components/parameters/Lang"
      responses:
        "204":
          description: It is erased.
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/account/token:
    post:
      operationId: replaceToken
      tags: [Accounts]
      summary: Get a new token
      description: |
        The old token works until the new one is first used, so a lost reply loses nothing. That
        first use signs every other device out. Asking again cancels a new token that has not been
        used, so keep the old one until the new one has worked. The admin gives `accountId`.
      security: [{accountToken: []}, {adminToken: []}]
      parameters:
        - $ref: "#/components/parameters/AccountId"
        - $ref: "#/components/parameters/Lang"
      responses:
        "200":
          description: The account, with its new token.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/NewAccount"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/account/cookie:
    get:
      operationId: readCookie
      tags: [Accounts]
      summary: Take the token back out of the cookie
      description: |
        Gives null without the cookie, and to a page of any other origin.
      parameters:
        - $ref: "#/components/parameters/Lang"
      responses:
        "200":
          description: The token, or null.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/KeptToken"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "403": {$ref: "#/components/responses/Forbidden"}
        default: {$ref: "#/components/responses/Refused"}
    post:
      operationId: setCookie
      tags: [Accounts]
      summary: Keep the token in a cookie
      description: |
        For a page of the server's own origin, whose script storage a browser may clear. The cookie
        is HttpOnly and SameSite, and lasts 400 days. No route takes it in place of the token.
      security: [{accountToken: []}]
      parameters:
        - $ref: "#/components/parameters/Lang"
      responses:
        "204":
          description: The cookie is set.
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        default: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: clearCookie
      tags: [Accounts]
      summary: Remove the cookie
      description: |
        The token itself stays valid.
      parameters:
        - $ref: "#/components/parameters/Lang"
      responses:
        "204":
          description: The cookie is removed.
        "400": {$ref: "#/components/responses/BadRequest"}
        "403": {$ref: "#/components/responses/Forbidden"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/games:
    get:
      operationId: listGames
      tags: [Accounts]
      summary: List an account's games
      description: |
        Newest first. The latest 1,000 are kept. A game stays listed after it expires, unless
        nothing was dug in it. With `accountId`, the list has only ended games, and no attempts at
        open challenges. With the token alone it has them all, and the JSON gives each `gameId`, so
        that another device can continue a game.
      security: [{}, {accountToken: []}]
      parameters:
        - $ref: "#/components/parameters/AccountId"
        - name: status
          in: query
          description: Only games that stand so.
          schema: {type: string, enum: [ready, playing, won, lost]}
        - name: difficulty
          in: query
          description: Only this difficulty.
          schema: {$ref: "#/components/schemas/AnyDifficultyName"}
        - name: noGuess
          in: query
          description: Only no-guess games, or only the others.
          schema: {type: boolean}
        - name: challengeId
          in: query
          description: Only attempts at this challenge.
          schema: {$ref: "#/components/schemas/ChallengeId"}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
        - $ref: "#/components/parameters/ListFormat"
        - $ref: "#/components/parameters/Lang"
      responses:
        "200":
          description: The games.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Games"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        default: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: deleteGame
      tags: [Moderation]
      summary: Remove a game
      description: |
        Removes the game with its name, its record and its row. The account's next best takes its
        place on the leaderboards; counts and streaks stay. An attempt still counts in its challenge,
        as a loss with no progress if it was in play. `DELETE /challenge/entrant` removes the entry.
      security: [{adminToken: []}]
      parameters:
        - name: watchId
          in: query
          required: true
          description: The game.
          schema: {$ref: "#/components/schemas/WatchId"}
        - $ref: "#/components/parameters/Lang"
      responses:
        "204":
          description: It is removed.
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/leaderboard:
    get:
      operationId: getLeaderboard
      tags: [Records]
      summary: List each account's best time
      description: |
        One row for each account: fastest first, and the earlier of a tie first. Weeks begin on
        Monday, and days at midnight by the server's `--utc-offset`. Replays of the all-time top
        10,000 are kept.
      security: [{}, {accountToken: []}]
      parameters:
        - name: difficulty
          in: query
          description: The default is `easy`.
          schema: {$ref: "#/components/schemas/DifficultyName"}
        - name: noGuess
          in: query
          description: The board of no-guess games.
          schema: {type: boolean, default: false}
        - name: period
          in: query
          description: The stretch of time.
          schema: {type: string, enum: [all, month, week, day], default: all}
        - name: date
          in: query
          description: A day in an earlier period. With `period=all` it has no effect.
          schema: {type: string, format: date}
        - name: bots
          in: query
          description: The bots' own board.
          schema: {type: boolean, default: false}
        - name: verified
          in: query
          description: Only verified accounts, ranked among themselves.
          schema: {type: boolean, default: false}
        - name: around
          in: query
          description: In place of `offset`, the page that holds this account; the first if none does.
          schema: {$ref: "#/components/schemas/AccountId"}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
        - $ref: "#/components/parameters/ListFormat"
        - $ref: "#/components/parameters/Lang"
      responses:
        "200":
          description: A page of the leaderboard.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Leaderboard"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/challenges:
    post:
      operationId: createChallenge
      tags: [Challenges]
      summary: Make a challenge, a race or a rematch
      description: |
        The token's account is the host. One board is dealt at once, and the rest on first need.
      security: [{accountToken: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Format"
        - $ref: "#/components/parameters/Lang"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ChallengeRequest"}
            example: {title: Friday, difficulty: easy, race: true}
      responses:
        "200": {$ref: "#/components/responses/Challenge"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/Unsolvable"}
        default: {$ref: "#/components/responses/Refused"}
    get:
      operationId: listChallenges
      tags: [Challenges]
      summary: List the challenges that the account hosts or has entered
      description: |
        Newest first, without standings.
      security: [{accountToken: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
        - $ref: "#/components/parameters/ListFormat"
        - $ref: "#/components/parameters/Lang"
      responses:
        "200":
          description: The challenges.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Challenges"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/challenge:
    get:
      operationId: getChallenge
      tags: [Challenges]
      summary: Read a challenge and its standings
      description: |
        The order is: most wins, the greatest sum of progress, the least `timeMs`, the earlier
        finish. As text, the standings follow the challenge's id, title, status and times. As CSV,
        they stand alone. A past daily that nobody played is empty.
      security: [{}, {accountToken: []}]
      parameters:
        - $ref: "#/components/parameters/ChallengeId"
        - name: verified
          in: query
          description: Only verified accounts, ranked among themselves.
          schema: {type: boolean, default: false}
        - name: around
          in: query
          description: In place of `offset`, the page that holds this account; the first if none does.
          schema: {$ref: "#/components/schemas/AccountId"}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
        - $ref: "#/components/parameters/ListFormat"
        - $ref: "#/components/parameters/Lang"
      responses:
        "200": {$ref: "#/components/responses/Challenge"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        default: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: deleteChallenge
      tags: [Challenges]
      summary: Delete a challenge
      description: |
        For the admin, or for the host while nobody has played it.
      security: [{accountToken: []}, {adminToken: []}]
      parameters:
        - $ref: "#/components/parameters/ChallengeId"
        - $ref: "#/components/parameters/Lang"
      responses:
        "204":
          description: It is deleted.
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/challenge/join:
    post:
      operationId: joinRace
      tags: [Challenges]
      summary: Enter a race
      description: |
        Up to 100 may join, until it is started. A repeat changes nothing. The host is not entered until it joins.
      security: [{accountToken: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/ListFormat"
        - $ref: "#/components/parameters/Lang"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RaceRequest"}
            example: {challengeId: 6f1d7c1e-3b0a-4c55-9d52-8a4e0f6b2c17}
      responses:
        "200": {$ref: "#/components/responses/Challenge"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/ChallengeConflict"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/challenge/start:
    post:
      operationId: startRace
      tags: [Challenges]
      summary: Start a race
      description: |
        For its host, once it has an entrant. `opensAt` becomes five seconds from now, and nobody
        else can join. A repeat changes nothing. From `opensAt` on, each entrant gets its board from `/start`.
      security: [{accountToken: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Lang"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RaceRequest"}
            example: {challengeId: 6f1d7c1e-3b0a-4c55-9d52-8a4e0f6b2c17}
      responses:
        "200": {$ref: "#/components/responses/Challenge"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/ChallengeConflict"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/challenge/entrant:
    delete:
      operationId: removeEntrant
      tags: [Challenges]
      summary: Remove an entrant, or leave a race
      description: |
        The admin may remove an entrant at any time. The host may until a race is started, or until
        another kind of challenge closes. The account cannot enter again, and its attempt is
        resigned. An entrant may leave a race that has not been started, and join it again.
      security: [{accountToken: []}, {adminToken: []}]
      parameters:
        - $ref: "#/components/parameters/ChallengeId"
        - name: accountId
          in: query
          required: true
          description: The entrant.
          schema: {$ref: "#/components/schemas/AccountId"}
        - $ref: "#/components/parameters/Lang"
      responses:
        "204":
          description: The account is not in the challenge.
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/ChallengeConflict"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/challenge/events:
    get:
      operationId: watchRace
      tags: [Challenges]
      summary: Follow a race live
      description: |
        Sends server-sent events named `challenge`, whose data is a `Challenge` with all its
        entrants: as it stands now, then on changes, at most four a second. The stream ends a minute
        after the close, so that `next` can arrive.
      parameters:
        - $ref: "#/components/parameters/ChallengeId"
        - $ref: "#/components/parameters/Lang"
      responses:
        "200":
          description: The stream.
          content:
            text/event-stream:
              schema: {type: string}
              example: |
                event: challenge
                data: {"total":2,"status":"open","standings":[{"rank":1,"name":"Ada","progress":64,…},…],…}
        "204":
          description: The race closed over a minute ago.
        "400": {$ref: "#/components/responses/BadRequest"}
        "403": {$ref: "#/components/responses/Forbidden"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/moderate:
    post:
      operationId: moderate
      tags: [Moderation]
      summary: Set an account's standing, or clear its name
      description: |
        Takes `accountId` or `name`. A banned account can play alone, but shows on no leaderboard,
        and its records are deleted. Lifting the ban shows its places again.
      security: [{adminToken: []}]
      parameters:
        - $ref: "#/components/parameters/Lang"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ModerateRequest"}
            example: {name: Ada, standing: verified}
      responses:
        "200":
          description: The account.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Account"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/features:
    get:
      operationId: getFeatures
      tags: [Server]
      summary: See what this server offers
      description: |
        For a page that should hide what is turned off, or go by the server's clock.
      parameters:
        - $ref: "#/components/parameters/Lang"
      responses:
        "200":
          description: The settings that a client has to know.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Features"}
        "400": {$ref: "#/components/responses/BadRequest"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/analyze:
    post:
      operationId: analyze
      tags: [Solver]
      summary: Work out the chance of a mine in each cell
      description: |
        Takes either `gameId`, or `board` and `mines`. Analysing a game in play makes it unranked.
        The solver sees only what the player sees, and does not trust flags.
      parameters:
        - $ref: "#/components/parameters/Lang"
        - $ref: "#/components/parameters/NamedFormat"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/AnalyzeRequest"}
            examples:
              position:
                summary: Any position
                value:
                  board: ["01##", "02##", "01##"]
                  mines: 3
              game:
                summary: A game in play
                value:
                  gameId: 550e8400-e29b-41d4-a716-446655440000
      responses:
        "200":
          description: The analysis.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Analysis"}
              example:
                probabilities:
                  - [null, null, 1, 0.3333333333333333]
                  - [null, null, 0, 0.3333333333333333]
                  - [null, null, 1, 0.3333333333333333]
                safe: [{row: 1, col: 2}]
                certainMines: [{row: 0, col: 2}, {row: 2, col: 2}]
                best: {row: 1, col: 2, mineProbability: 0}
        "400": {$ref: "#/components/responses/BadRequest"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Unsolvable"}
        default: {$ref: "#/components/responses/Refused"}

  /api/game/guess:
    post:
      operationId: guess
      tags: [Number game]
      summary: Guess the number
      description: |
        For a game started with `game: number`. Unlike other routes, it ignores unknown fields.
      parameters:
        - $ref: "#/components/parameters/Lang"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/GuessRequest"}
            example:
              gameId: 550e8400-e29b-41d4-a716-446655440000
              guess: 50
      responses:
        "200":
          description: Which way the number lies.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/GuessResult"}
              example:
                hint: UP 👍
                attempts: 1
        "400": {$ref: "#/components/responses/BadRequest"}
        "409": {$ref: "#/components/responses/Conflict"}
        default: {$ref: "#/components/responses/Refused"}

  /:
    get:
      operationId: getPage
      tags: [Server]
      summary: The web client
      description: |
        One HTML file, which plays through this API.
      responses:
        "200":
          description: The page.
          content:
            text/html:
              schema: {type: string}
        "304":
          description: It has not changed since the `ETag` in `If-None-Match`.
        default: {$ref: "#/components/responses/Refused"}

  /openapi.yaml:
    get:
      operationId: getOpenApi
      tags: [Server]
      summary: This description
      description: |
        The description of the API that this server speaks.
      responses:
        "200":
          description: The description.
          content:
            application/yaml:
              schema: {type: string}
        "304":
          description: It has not changed since the `ETag` in `If-None-Match`.
        default: {$ref: "#/components/responses/Refused"}

  /healthz:
    get:
      operationId: getHealth
      tags: [Server]
      summary: Whether the process is alive
      description: |
        Exempt from the rate limit.
      responses:
        "200":
          description: It is.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
              example:
                status: ok
        default: {$ref: "#/components/responses/Refused"}

  /readyz:
    get:
      operationId: getReadiness
      tags: [Server]
      summary: Whether the server can take moves
      description: |
        503 while the store takes no writes or the server is shutting down.
        Exempt from the rate limit.
      responses:
        "200":
          description: It can.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
              example:
                status: ok
        default: {$ref: "#/components/responses/Refused"}

  /metrics:
    get:
      operationId: getMetrics
      tags: [Server]
      summary: Metrics for Prometheus
      description: |
        Needs the admin token if the server has one.
      security:
        - {}
        - adminToken: []
      responses:
        "200":
          description: The metrics, in Prometheus's text format.
          content:
            text/plain:
              schema: {type: string}
        "401": {$ref: "#/components/responses/Unauthorized"}
        default: {$ref: "#/components/responses/Refused"}

components:
  securitySchemes:
    adminToken:
      type: http
      scheme: bearer
      description: The server's `--admin-token`.
    accountToken:
      type: http
      scheme: bearer
      description: An account's secret, which begins `msa_`. An unknown one gets 401.

  parameters:
    GameId:
      name: gameId
      in: query
      description: The player's secret id.
      schema: {$ref: "#/components/schemas/GameId"}
    WatchId:
      name: watchId
      in: query
      description: The id that only reads.
      schema: {$ref: "#/components/schemas/WatchId"}
    Lang:
      name: lang
      in: query
      description: The language of `message`. Without it Accept-Language chooses, then the server.
      schema: {type: string, enum: [en, ko]}
    Format:
      name: format
      in: query
      description: |
        In place of JSON, `text` replies with `text/plain` laid out for a person at a terminal. So
        does an Accept header that prefers `text/plain` to JSON. Errors are always JSON.
      # Not under each response, where it would make every generated type "a state or a string".
      x-media-types: [text/plain]
      schema: {type: string, enum: [json, text]}
    NamedFormat:
      name: format
      in: query
      description: In place of JSON, `text` replies with `text/plain`. The Accept header is ignored.
      x-media-types: [text/plain]
      schema: {type: string, enum: [json, text]}
    ListFormat:
      name: format
      in: query
      description: |
        In place of JSON, `text` is laid out for a terminal. `csv` is RFC 4180 in UTF-8 with a header
        row; a name that a spreadsheet would run as a formula gets a `'` before it. Without
        this field, an Accept header that prefers `text/plain` to JSON chooses `text`.
      x-media-types: [text/plain, text/csv]
      schema: {type: string, enum: [json, text, csv]}
    Limit:
      name: limit
      in: query
      description: The most rows to give. Over 100 only with `format=csv`.
      schema: {type: integer, minimum: 1, maximum: 10000, default: 10}
    Offset:
      name: offset
      in: query
      description: How many rows to skip.
      schema: {type: integer, minimum: 0, default: 0}
    AccountId:
      name: accountId
      in: query
      description: The account.
      schema: {$ref: "#/components/schemas/AccountId"}
    ChallengeId:
      name: challengeId
      in: query
      required: true
      description: The challenge.
      schema: {$ref: "#/components/schemas/ChallengeId"}

  responses:
    Moved:
      description: The state after the move. A move that changes nothing is still accepted.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/MoveResult"}
          examples:
            playing: {$ref: "#/components/examples/playing"}
            changes: {$ref: "#/components/examples/changes"}
            won: {$ref: "#/components/examples/won"}
    Challenge:
      description: The challenge, with a page of its standings.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Challenge"}
    ChallengeConflict:
      description: "`challenge_closed`, or else `entries_closed`."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    BadRequest:
      description: "`invalid_request`, `unknown_game`, `unknown_account`, `unknown_challenge` or `wrong_game`."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            status: 400
            title: Bad Request
            code: invalid_request
            message: Please check the form of your request.
            detail: "col must be from 0 to 3: the board has 3 rows and 4 columns."
            field: col
    Unauthorized:
      description: "`unauthorized`: the token is missing or unknown."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Forbidden:
      description: "`not_allowed`: this is not for the caller, or the server has turned it off."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    NameTaken:
      description: "`name_taken`."
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Conflict:
      description: |
        The game cannot take this now. The first that applies of `version_conflict`, `game_over`,
        `not_started`, `no_hints_left` and `move_limit`; for a replay, a review or `from`,
        `sealed` or `game_in_progress`. A sealed attempt's `watchId` gets `sealed`. For a new
        attempt, `challenge_closed`, `not_open` or `no_boards_left`.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            status: 409
            title: Conflict
            code: version_conflict
            message: The game has moved on. Look at it again before you play.
            detail: The game is at version 3, not 2. Read /state to see what has happened.
            field: version
            version: 3
    Unsolvable:
      description: |
        From an analysis, `impossible_position` or `too_complex`. From the first dig of a no-guess
        game, `no_guess_unavailable`; the game stays `ready`. A challenge for which no board can be
        dealt gets that code too.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Refused:
      description: |
        What any request may get: 413 `too_large`; 429 `rate_limited`; 503 `server_full`,
        `server_busy` or `storage_unavailable`; 500 `internal_error`, from a bug or a damaged database.
      headers:
        Retry-After:
          description: With 429 and 503, the seconds to wait before trying again.
          schema: {type: integer}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}

  schemas:
    GameId:
      type: string
      format: uuid
      description: The secret that lets its holder play.
    WatchId:
      type: string
      format: uuid
      description: Reads a game and cannot play it, so it is safe to share.
    Coordinate:
      type: integer
      minimum: 0
      maximum: 254
      description: Counted from 0 at the top left.
    Side:
      type: integer
      minimum: 1
      maximum: 255
    Cell:
      type: object
      required: [row, col]
      properties:
        row: {$ref: "#/components/schemas/Coordinate"}
        col: {$ref: "#/components/schemas/Coordinate"}
    PlayerName:
      type: string
      description: |
        Up to 32 code points in any script, without control characters. It is trimmed, and then
        kept and measured as NFC, which lengthens a few Indic letters. A name with nothing visible
        counts as no name. A filter matches the name as it was sent, or in NFC.
    DifficultyName:
      type: string
      enum: [easy, medium, hard, expert]
    Action:
      type: string
      enum: [dig, flag, chord, hint, resign]
    Mark:
      type: string
      enum: [flag, question, none]
    Layout:
      type: array
      description: One string a row, all of one length, with `*` for a mine and `.` for a safe cell.
      minItems: 1
      maxItems: 255
      items: {type: string, pattern: "^[*.]{1,255}$"}
    Board:
      type: array
      description: |
        One string a row: `#` hidden, `F` flag, `?` question mark, `0` to `8` opened. After a loss
        also `X` a mine that was hit, `*` any other unflagged mine, `!` a wrong flag. After a win
        every mine is `F`.
      minItems: 1
      maxItems: 255
      items: {type: string, pattern: "^[0-8#F?X*!]{1,255}$"}
    Changes:
      type: array
      description: The cells that changed, each as its row, its column and what it now shows.
      items:
        type: array
        minItems: 3
        maxItems: 3
        prefixItems:
          - $ref: "#/components/schemas/Coordinate"
          - $ref: "#/components/schemas/Coordinate"
          - {type: string, pattern: "^[0-8#F?X*!]$"}

    StartRequest:
      type: object
      properties:
        game:
          type: string
          enum: [minesweeper, number]
          description: |
            The default is `minesweeper` if the request has any other field, and otherwise the
            server's `--default-game`. The number game takes no other field.
        difficulty:
          type: string
          enum: [easy, medium, hard, expert, custom, beginner, intermediate]
          description: |
            `easy` (the default, or `beginner`) is 9×9 with 10 mines, `medium` (or `intermediate`)
            16×16 with 40, `hard` 24×24 with 99, and `expert` 16 rows by 30 columns with 99.
        rows: {$ref: "#/components/schemas/Side"}
        cols: {$ref: "#/components/schemas/Side"}
        mines:
          type: integer
          minimum: 1
          description: Fewer than the cells. With `rows` and `cols`, it makes a `custom` board.
        layout:
          $ref: "#/components/schemas/Layout"
          description: |
            A `custom` board with exactly these mines (`*`, and `.` for a safe cell), and no
            first-dig protection. Excludes a size, `seed`, `noGuess` and `firstDig`.
        seed:
          type: [string, integer]
          maxLength: 64
          description: |
            The same seed, settings and first dig give the same board: in every release, or with
            `noGuess` within one release. An integer is the same as its digits.
        firstDig:
          type: string
          enum: [opening, safe]
          description: |
            `opening` (the default) keeps mines off the first cell and, where they fit elsewhere,
            off its neighbours. `safe` keeps them off the cell alone.
        noGuess:
          type: boolean
          description: "Logic alone can win it from the first dig. Excludes `firstDig: safe`."
        player: {$ref: "#/components/schemas/PlayerName"}
        ranked:
          type: boolean
          description: "`false` keeps the game out of the records, as a bot should."
        from:
          type: string
          format: uuid
          description: |
            Either id of an ended game, to try it again: a new, unranked game on the same mines,
            with its moves up to `atVersion` already made and its clock at zero. Excludes every
            other setting but `player`, and `ranked`, which is ignored.
        atVersion:
          type: integer
          minimum: 0
          description: |
            A version of the `from` game before its end. By default, the one at which its first
            cell was open; if its first dig hit a mine, the one before that dig.
        challengeId:
          $ref: "#/components/schemas/ChallengeId"
          description: Needs a token, and excludes every other setting but `boardNumber`.
        boardNumber:
          type: integer
          minimum: 1
          maximum: 500
          description: |
            One already begun gives that attempt, ended or not, so a retry spends nothing. Any other
            must be the next, with none in play.
    MoveRequest:
      type: object
      required: [gameId]
      properties:
        gameId: {$ref: "#/components/schemas/GameId"}
        version:
          type: integer
          minimum: 0
          description: Apply the move only if the game is at this version, which makes a retry safe.
        view:
          type: string
          enum: [board, changes]
          description: Which of the two the reply has; by default `board`.
    CellRequest:
      allOf:
        - $ref: "#/components/schemas/MoveRequest"
        - $ref: "#/components/schemas/Cell"
    FlagRequest:
      allOf:
        - $ref: "#/components/schemas/CellRequest"
        - type: object
          properties:
            mark: {$ref: "#/components/schemas/Mark"}
    HintRequest:
      allOf:
        - $ref: "#/components/schemas/MoveRequest"
        - type: object
          properties:
            explain:
              type: boolean
              description: |
                Pick among the cells that the simplest reasoning proves safe, and say why.
    Move:
      allOf:
        - $ref: "#/components/schemas/Cell"
        - type: object
          required: [action]
          properties:
            action: {type: string, enum: [dig, flag, chord]}
            mark:
              $ref: "#/components/schemas/Mark"
              description: For `flag` only; without it the mark cycles.
    MovesRequest:
      allOf:
        - $ref: "#/components/schemas/MoveRequest"
        - type: object
          required: [moves]
          properties:
            moves:
              type: array
              minItems: 1
              maxItems: 2000
              items: {$ref: "#/components/schemas/Move"}
    PlayerRequest:
      type: object
      required: [gameId, player]
      properties:
        gameId: {$ref: "#/components/schemas/GameId"}
        player: {$ref: "#/components/schemas/PlayerName"}
    PauseRequest:
      type: object
      required: [gameId]
      properties:
        gameId: {$ref: "#/components/schemas/GameId"}
        version: {type: integer, minimum: 0, description: Pause only if the game is at this version.}
    AnalyzeRequest:
      type: object
      properties:
        gameId: {$ref: "#/components/schemas/GameId"}
        board:
          type: array
          description: As in a state. All but `0` to `8` count as hidden, a lost game's mines too.
          minItems: 1
          maxItems: 255
          items: {type: string, pattern: "^[0-8#F?X*!]{1,255}$"}
        mines:
          type: integer
          minimum: 0
          description: All the mines on `board`, flagged or not.
        row:
          $ref: "#/components/schemas/Coordinate"
          description: With `col`, a cell of `board` for the reply to give a `proof` of.
        col: {$ref: "#/components/schemas/Coordinate"}
    GuessRequest:
      type: object
      required: [gameId, guess]
      properties:
        gameId: {$ref: "#/components/schemas/GameId"}
        guess: {type: integer, minimum: 1, maximum: 100}
        version:
          type: integer
          minimum: 0
          description: Count the guess only if this many attempts have been made.

    Summary:
      type: object
      description: A Minesweeper game's state, but for its board.
      required:
        - watchId
        - game
        - player
        - difficulty
        - rows
        - cols
        - mines
        - noGuess
        - ranked
        - status
        - version
        - lastMove
        - minesLeft
        - opened
        - progress
        - score
        - hintsLeft
        - elapsedMs
      properties:
        gameId:
          $ref: "#/components/schemas/GameId"
          description: The secret that lets its holder play. Absent from a reply to a `watchId`.
        watchId: {$ref: "#/components/schemas/WatchId"}
        game: {type: string, const: minesweeper}
        player: {type: [string, "null"], minLength: 1, maxLength: 32}
        difficulty: {type: string, enum: [easy, medium, hard, expert, custom]}
        rows: {$ref: "#/components/schemas/Side"}
        cols: {$ref: "#/components/schemas/Side"}
        mines: {type: integer, minimum: 1}
        noGuess: {type: boolean}
        ranked: {type: boolean, description: Whether a win can become a record.}
        status:
          type: string
          enum: [ready, playing, won, lost]
          description: "`ready` until a cell is opened."
        version:
          type: integer
          minimum: 0
          description: The moves accepted so far, those that changed nothing included.
        lastMove:
          description: Null before the first move.
          oneOf:
            - $ref: "#/components/schemas/PlayedMove"
            - type: "null"
        minesLeft: {type: integer, description: Mines minus flags; it may be negative.}
        opened: {type: integer, minimum: 0, description: The safe cells opened.}
        progress:
          type: integer
          minimum: 0
          maximum: 100
          description: "`opened` as a percentage of all safe cells, rounded down."
        score:
          type: integer
          minimum: 0
          description: 1 for each opened `0` and twice the number for other cells, less hints.
        hintsLeft: {type: integer, minimum: 0, maximum: 3}
        elapsedMs:
          type: integer
          minimum: 0
          description: The server's time from the first opened cell to now, or to the end, less pauses.
        paused: {type: boolean, const: true, description: Present from a pause until the next move.}
        message:
          type: string
          description: A sentence for the player, at the start, with a hint or a pause, and after the end.
        stats: {$ref: "#/components/schemas/Stats"}
        challengeId:
          $ref: "#/components/schemas/ChallengeId"
          description: Of an attempt. Absent from a reply to a `watchId` before the close.
        boardNumber: {type: integer, minimum: 1, description: Of an attempt.}
        closesAt: {type: string, format: date-time, description: An attempt still in play then is lost.}
        sealed:
          type: boolean
          description: |
            Of an attempt. While it is true, a lost one shows only the mines that were hit, and has
            no `stats`.
        tooFast: {type: boolean, const: true, description: A win of the daily that its standings leave out.}
        record:
          type: object
          description: Present once the game has earned a record.
          required: [rank]
          properties:
            rank: {type: integer, minimum: 1, description: The place that it took then.}
        noRecord:
          type: string
          description: |
            Why a ranked win has no `record`: it is a bot's or a banned account's, its 3BV is 1, it
            took no time or beat `--max-record-speed`, or it is too slow for a full list.
          enum: [bot, banned, easy_board, too_fast, list_full]
        accountId: {$ref: "#/components/schemas/AccountId"}
        leaderboard:
          type: object
          description: Present once an account's game is won.
          required: [counted]
          properties:
            counted: {type: boolean}
            reason:
              type: string
              description: |
                Why it does not count. `easy_board` is a 3BV under 2 on easy, 30 on medium, or 100 on
                hard and expert. `too_fast` is a win that took no time, or a person's win at more
                3BV a second than `--max-record-speed` (20, if that option is off).
              enum: [unranked, hints, easy_board, too_fast]
    PlayedMove:
      type: object
      description: A resignation has no cell, so its `row` and `col` are null.
      required: [action, row, col]
      properties:
        action: {$ref: "#/components/schemas/Action"}
        row: {type: [integer, "null"], minimum: 0}
        col: {type: [integer, "null"], minimum: 0}
    Stats:
      type: object
      description: Present once the game has ended.
      required:
        [bbbv, bbbvSolved, openings, islands, clicks, usefulClicks, flagless, bbbvPerSecond, efficiency]
      properties:
        bbbv:
          type: integer
          description: 3BV, the fewest digs that clear the board; openings plus island cells.
        bbbvSolved:
          type: integer
          description: Openings with all their zeros opened, plus opened island cells.
        openings: {type: integer, description: The 8-connected groups of zeros.}
        islands:
          type: integer
          description: The 8-connected groups of safe cells that neither are nor touch a zero.
        clicks: {type: integer, description: All moves but resigning.}
        usefulClicks: {type: integer, description: The clicks that changed the board.}
        flagless: {type: boolean, description: Whether the player never set a flag.}
        bbbvPerSecond:
          type: [number, "null"]
          description: "`bbbvSolved` a second; null at 0 ms."
        efficiency: {type: number, description: "`bbbvSolved / clicks`, as a ratio."}
    State:
      allOf:
        - $ref: "#/components/schemas/Summary"
        - type: object
          required: [board]
          properties:
            board: {$ref: "#/components/schemas/Board"}
    MoveResult:
      description: Has `board`, or with `view=changes` has `changes` in its place.
      allOf:
        - $ref: "#/components/schemas/Summary"
        - type: object
          properties:
            board: {$ref: "#/components/schemas/Board"}
            changes: {$ref: "#/components/schemas/Changes"}
    MovesResult:
      allOf:
        - $ref: "#/components/schemas/MoveResult"
        - type: object
          required: [applied]
          properties:
            applied:
              type: integer
              minimum: 1
              description: The moves applied, by which `version` rose; fewer if the game ended.
    HintResult:
      allOf:
        - $ref: "#/components/schemas/MoveResult"
        - type: object
          required: [hint]
          properties:
            hint: {$ref: "#/components/schemas/Hint"}
    Hint:
      description: The cell that was opened and, with `explain`, why it is safe.
      allOf:
        - $ref: "#/components/schemas/Cell"
        - type: object
          properties:
            reason: {$ref: "#/components/schemas/Reason"}
            because: {$ref: "#/components/schemas/Because"}
    Reason:
      type: string
      enum: [single, pair, search, count, guess]
      description: |
        `single` is a chain of steps of one number each; `pair` has a step that needs two
        overlapping numbers; `search` needs more; `count` needs the mine total. With `guess`
        nothing could be proved, and a hint is a plain one.
    Because:
      type: array
      description: Opened numbers that are enough to prove the cell safe.
      items: {$ref: "#/components/schemas/Cell"}
    Replay:
      allOf:
        - $ref: "#/components/schemas/State"
        - type: object
          required: [layout, moves]
          properties:
            layout: {$ref: "#/components/schemas/Layout"}
            moves:
              type: array
              items: {$ref: "#/components/schemas/ReplayMove"}
    ReplayMove:
      allOf:
        - $ref: "#/components/schemas/PlayedMove"
        - type: object
          required: [mark, atMs, changes]
          properties:
            mark:
              description: For `flag`, the mark asked for or cycled to; otherwise null.
              oneOf:
                - $ref: "#/components/schemas/Mark"
                - type: "null"
            atMs: {type: integer, minimum: 0, description: "`elapsedMs` at this move."}
            changes: {$ref: "#/components/schemas/Changes"}
    Review:
      type: object
      required: [moves, counts, luck]
      properties:
        moves:
          type: array
          items: {$ref: "#/components/schemas/GradedMove"}
        counts:
          type: object
          description: How many moves have each grade.
          required: [safe, forced, needless, blunder, unknown]
          properties:
            safe: {type: integer}
            forced: {type: integer}
            needless: {type: integer}
            blunder: {type: integer}
            unknown: {type: integer}
        luck:
          type: number
          minimum: 0
          maximum: 1
          description: The product of 1 − `risk` over the guesses that were survived.
    GradedMove:
      allOf:
        - $ref: "#/components/schemas/Cell"
        - type: object
          required: [version, action, grade, risk, leastRisk, hitMine]
          properties:
            version: {type: integer, minimum: 2, description: The game's after this move.}
            action: {type: string, enum: [dig, chord]}
            grade:
              type: string
              enum: [safe, forced, needless, blunder, unknown]
              description: |
                A move is `safe` if its `risk` is 0, and a `blunder` if it is 1. Any other move is a
                guess: `needless` if some cell was safe, and else `forced`. `unknown` is beyond the
                review's budget.
            risk:
              type: [number, "null"]
              description: |
                The exact chance of a mine in the cell; for a chord, the greatest among the cells
                that it dug. Null if `unknown`.
            leastRisk:
              type: [number, "null"]
              description: The least on the board, flagged cells included. Null if `unknown`.
            hitMine: {type: boolean}
            better:
              $ref: "#/components/schemas/Cell"
              description: |
                With `needless` and `blunder`: the nearest safe cell, or else the solver's choice.
            reason:
              $ref: "#/components/schemas/Reason"
              description: With `because`, why `better` was safe. A huge game's may be left out.
            because: {$ref: "#/components/schemas/Because"}
    NewState:
      description: A new game's state, which always has its `gameId`.
      allOf:
        - $ref: "#/components/schemas/State"
        - type: object
          required: [gameId]
          properties:
            gameId: {$ref: "#/components/schemas/GameId"}
    StartedGame:
      oneOf:
        - $ref: "#/components/schemas/NewState"
        - $ref: "#/components/schemas/NumberStart"
      discriminator:
        propertyName: game
        mapping:
          minesweeper: "#/components/schemas/NewState"
          number: "#/components/schemas/NumberStart"
    AnyState:
      oneOf:
        - $ref: "#/components/schemas/State"
        - $ref: "#/components/schemas/NumberState"
      discriminator:
        propertyName: game
        mapping:
          minesweeper: "#/components/schemas/State"
          number: "#/components/schemas/NumberState"
    Difficulties:
      type: object
      required: [difficulties]
      properties:
        difficulties:
          type: array
          items: {$ref: "#/components/schemas/Difficulty"}
    Difficulty:
      type: object
      required: [name, rows, cols, mines]
      properties:
        name: {$ref: "#/components/schemas/DifficultyName"}
        rows: {$ref: "#/components/schemas/Side"}
        cols: {$ref: "#/components/schemas/Side"}
        mines: {type: integer, minimum: 1}
    Records:
      type: object
      required: [total, records]
      properties:
        total:
          type: integer
          minimum: 0
          description: All that match, whatever `limit` and `offset` are.
        records:
          type: array
          items: {$ref: "#/components/schemas/BestTime"}
    BestTime:
      type: object
      required: [rank, difficulty, noGuess, player, timeMs, score, hintsUsed, bbbv, date, watchId, accountId]
      properties:
        rank: {type: integer, minimum: 1, description: The place in the unfiltered list.}
        accountId: {type: [string, "null"], format: uuid, description: "If set, `player` is its current name."}
        difficulty: {$ref: "#/components/schemas/DifficultyName"}
        noGuess: {type: boolean}
        player: {type: [string, "null"], minLength: 1, maxLength: 32}
        timeMs: {type: integer, minimum: 0}
        score: {type: integer, minimum: 0}
        hintsUsed: {type: integer, minimum: 0, maximum: 3}
        bbbv: {type: integer, minimum: 2}
        date: {type: string, format: date-time, description: "When it was won, in UTC."}
        watchId: {$ref: "#/components/schemas/WatchId"}
    AccountId: {type: string, format: uuid, description: An account's public id.}
    AccountName:
      type: string
      description: |
        1 to 24 characters in any script, kept as NFC, of which one must be visible. It is unique
        after NFKC case folding, with invisible characters and spaces left out. No word may mix
        Latin with Cyrillic or Greek letters.
    Standing: {type: string, enum: [ok, verified, banned]}
    AnyDifficultyName:
      oneOf:
        - {$ref: "#/components/schemas/DifficultyName"}
        - {type: string, const: custom}
    AccountRequest:
      type: object
      properties:
        name: {$ref: "#/components/schemas/AccountName"}
        bot: {type: boolean, description: "A program's account, for good: it has leaderboards of its own."}
    RenameRequest:
      type: object
      required: [name]
      properties:
        name: {$ref: "#/components/schemas/AccountName"}
    ModerateRequest:
      type: object
      properties:
        accountId: {$ref: "#/components/schemas/AccountId"}
        name: {$ref: "#/components/schemas/AccountName"}
        standing: {$ref: "#/components/schemas/Standing"}
        clearName: {type: boolean}
    Account:
      type: object
      required: [accountId, name, bot, standing, createdAt, statistics]
      properties:
        accountId: {$ref: "#/components/schemas/AccountId"}
        name: {type: [string, "null"], minLength: 1, maxLength: 24}
        bot: {type: boolean}
        standing: {$ref: "#/components/schemas/Standing"}
        createdAt: {type: string, format: date-time}
        statistics:
          type: array
          description: A row for each difficulty and `noGuess` played.
          items: {$ref: "#/components/schemas/Statistics"}
    NewAccount:
      allOf:
        - {$ref: "#/components/schemas/Account"}
        - type: object
          required: [token]
          properties:
            token: {type: string, pattern: ^msa_, description: Shown this once.}
    KeptToken:
      type: object
      required: [token]
      properties:
        token: {type: [string, "null"]}
    Statistics:
      type: object
      description: |
        Counts every ended game that was ranked when it started. One that was resigned, expired or
        evicted after its first dig is a loss, and so is one that was unranked on the way.
      required: [difficulty, noGuess, played, won, streak, bestStreak, best]
      properties:
        difficulty: {$ref: "#/components/schemas/DifficultyName"}
        noGuess: {type: boolean}
        played: {type: integer, minimum: 1}
        won: {type: integer, minimum: 0}
        streak: {type: integer, minimum: 0}
        bestStreak: {type: integer, minimum: 0}
        best:
          type: [object, "null"]
          description: The fastest counted win.
          required: [timeMs, watchId, hasReplay]
          properties:
            timeMs: {type: integer, minimum: 1}
            watchId: {$ref: "#/components/schemas/WatchId"}
            hasReplay: {type: boolean}
    Games:
      type: object
      required: [total, games]
      properties:
        total: {type: integer, minimum: 0}
        games:
          type: array
          items: {$ref: "#/components/schemas/PlayedGame"}
    PlayedGame:
      type: object
      description: The fields from `timeMs` on are present once the game has ended.
      required: [watchId, difficulty, rows, cols, mines, noGuess, ranked, status, startedAt]
      properties:
        watchId: {$ref: "#/components/schemas/WatchId"}
        gameId:
          type: [string, "null"]
          format: uuid
          description: For the token's holder. Null for a game begun under an earlier token.
        difficulty: {$ref: "#/components/schemas/AnyDifficultyName"}
        rows: {$ref: "#/components/schemas/Side"}
        cols: {$ref: "#/components/schemas/Side"}
        mines: {type: integer, minimum: 1}
        noGuess: {type: boolean}
        ranked: {type: boolean, description: "Whether it began ranked, and so counts in the statistics."}
        status: {type: string, enum: [ready, playing, won, lost]}
        startedAt: {type: string, format: date-time}
        timeMs: {type: integer, minimum: 0}
        progress: {type: integer, minimum: 0, maximum: 100}
        bbbv: {type: integer, minimum: 0}
        hintsUsed: {type: integer, minimum: 0, maximum: 3}
        hasReplay: {type: boolean, description: "False while it is sealed, and a lost one then has no `bbbv`."}
        challengeId: {$ref: "#/components/schemas/ChallengeId"}
        boardNumber: {type: integer, minimum: 1, description: "With `challengeId`, of an attempt."}
    Leaderboard:
      type: object
      required: [total, offset, from, until, entries]
      properties:
        total: {type: integer, minimum: 0}
        offset: {type: integer, minimum: 0, description: Of this page.}
        from: {type: [string, "null"], format: date-time, description: Null for all time.}
        until: {type: [string, "null"], format: date-time, description: The start of the next period.}
        you:
          description: With a token, that account's entry.
          oneOf:
            - {$ref: "#/components/schemas/LeaderboardEntry"}
            - {type: "null"}
        entries:
          type: array
          items: {$ref: "#/components/schemas/LeaderboardEntry"}
    LeaderboardEntry:
      type: object
      required: [rank, accountId, name, verified, timeMs, bbbv, date, watchId, hasReplay]
      properties:
        rank: {type: integer, minimum: 1}
        accountId: {$ref: "#/components/schemas/AccountId"}
        name: {type: [string, "null"]}
        verified: {type: boolean}
        timeMs: {type: integer, minimum: 1}
        bbbv: {type: integer, minimum: 2}
        date: {type: string, format: date-time}
        watchId: {$ref: "#/components/schemas/WatchId"}
        hasReplay: {type: boolean}
    ChallengeId:
      type: string
      description: A UUID, or such as `daily-2026-12-25`. In a request, `daily` means today's.
    ChallengeRequest:
      type: object
      properties:
        title: {type: string, maxLength: 64}
        difficulty:
          $ref: "#/components/schemas/AnyDifficultyName"
          description: The default is `medium`. Or give `rows`, `cols` and `mines`, for up to 2,500 cells.
        rows: {$ref: "#/components/schemas/Side"}
        cols: {$ref: "#/components/schemas/Side"}
        mines: {type: integer, minimum: 1}
        noGuess: {type: boolean, description: True by default.}
        boards: {type: integer, minimum: 1, maximum: 500, description: Played in order; 1 by default.}
        deal:
          type: string
          enum: [same, own]
          description: Whether everyone gets the same boards (the default), or each entrant others.
        race:
          type: boolean
          description: Entrants join, and then the host starts it. Otherwise it is open at once.
        seconds:
          type: integer
          minimum: 5
          maximum: 2678400
          description: How long it stays open. By default a day, or 600 for a race.
        after:
          type: string
          format: uuid
          description: |
            The id of a closed race that the caller entered, sent with no other setting. The reply
            is that race's rematch. The first caller creates it and is its host. Each caller is
            entered, unless the rematch has been started.
    RaceRequest:
      type: object
      required: [challengeId]
      properties:
        challengeId: {$ref: "#/components/schemas/ChallengeId"}
    ChallengeSummary:
      type: object
      required: [challengeId, title, host, difficulty, rows, cols, mines, noGuess, boards, deal, race,
                 seconds, status, opensAt, closesAt, now, next, total]
      properties:
        challengeId: {$ref: "#/components/schemas/ChallengeId"}
        title: {type: [string, "null"]}
        host:
          type: [object, "null"]
          description: Null for a daily, and once the host is erased or banned.
          required: [accountId, name]
          properties:
            accountId: {$ref: "#/components/schemas/AccountId"}
            name: {type: [string, "null"]}
        difficulty: {$ref: "#/components/schemas/AnyDifficultyName"}
        rows: {$ref: "#/components/schemas/Side"}
        cols: {$ref: "#/components/schemas/Side"}
        mines: {type: integer, minimum: 1}
        noGuess: {type: boolean}
        boards: {type: integer, minimum: 1}
        deal: {type: string, enum: [same, own]}
        race: {type: boolean}
        seconds: {type: integer}
        status: {type: string, enum: [waiting, open, closed], description: "`waiting` through a countdown too."}
        opensAt: {type: [string, "null"], format: date-time, description: Null until a race is started.}
        closesAt:
          type: [string, "null"]
          format: date-time
          description: |
            Null while unknown. A race closes early once everyone has finished. One that has not
            been started closes after a day, or when its host is erased or banned.
        now: {type: string, format: date-time, description: The server's time.}
        next: {type: [string, "null"], format: uuid, description: A race's rematch.}
        total: {type: integer, minimum: 0, description: The rows of its standings.}
    Challenge:
      allOf:
        - {$ref: "#/components/schemas/ChallengeSummary"}
        - type: object
          required: [offset, standings]
          properties:
            offset: {type: integer, minimum: 0, description: Of this page.}
            you:
              description: With a token, that account's row.
              oneOf:
                - {$ref: "#/components/schemas/Entrant"}
                - {type: "null"}
            standings:
              type: array
              items: {$ref: "#/components/schemas/Entrant"}
    Challenges:
      type: object
      required: [total, challenges]
      properties:
        total: {type: integer, minimum: 0}
        challenges:
          type: array
          items: {$ref: "#/components/schemas/ChallengeSummary"}
    Entrant:
      type: object
      required: [rank, accountId, name, bot, verified, status, played, won, progress, timeMs, progressSum]
      properties:
        rank: {type: integer, minimum: 1}
        accountId: {$ref: "#/components/schemas/AccountId"}
        name: {type: [string, "null"]}
        bot: {type: boolean}
        verified: {type: boolean}
        status:
          type: string
          enum: [waiting, playing, finished]
          description: "`playing` from its first board until its last has ended, or the close."
        played: {type: integer, minimum: 0, description: Boards ended.}
        won: {type: integer, minimum: 0}
        progress:
          type: integer
          minimum: 0
          maximum: 100
          description: Of the latest ended board; in a race, of the board in play if there is one.
        timeMs:
          type: [integer, "null"]
          description: |
            The sum of the ended attempts' times; in a race, the time from `opensAt` to the end of
            the latest. Null until one has ended.
        progressSum: {type: integer, minimum: 0, description: "The sum of progress that the order goes by."}
        watchId: {type: [string, "null"], format: uuid, description: "After the close, of the last attempt."}
        hasReplay: {type: boolean, description: "After the close. For two seconds more, the replay may answer `sealed`."}
    Features:
      type: object
      required: [accounts, analysis, utcOffset, now]
      properties:
        accounts: {type: string, enum: [open, admin, "off"]}
        analysis: {type: boolean}
        utcOffset: {type: string, description: "Where days begin, such as +09:00."}
        now: {type: string, format: date-time}
    Analysis:
      type: object
      required: [probabilities, safe, certainMines, best]
      properties:
        probabilities:
          type: array
          description: One list a row of the exact chance of a mine; null where opened.
          items:
            type: array
            items: {type: [number, "null"], minimum: 0, maximum: 1}
        safe:
          type: array
          items: {$ref: "#/components/schemas/Cell"}
        certainMines:
          type: array
          items: {$ref: "#/components/schemas/Cell"}
        best:
          description: |
            The recommended dig: safe whenever a safe cell exists, and never a certain mine. Null
            if only mines are left.
          oneOf:
            - $ref: "#/components/schemas/Recommendation"
            - type: "null"
        proof:
          type: object
          description: Why the cell at `row` and `col` is safe, if they were sent.
          required: [reason, because]
          properties:
            reason: {$ref: "#/components/schemas/Reason"}
            because: {$ref: "#/components/schemas/Because"}
    Recommendation:
      allOf:
        - $ref: "#/components/schemas/Cell"
        - type: object
          required: [mineProbability]
          properties:
            mineProbability: {type: number, minimum: 0, maximum: 1}

    NumberStart:
      type: object
      required: [message, gameId, game]
      properties:
        message: {type: string}
        gameId: {$ref: "#/components/schemas/GameId"}
        game: {type: string, const: number}
        watchId: {$ref: "#/components/schemas/NoWatchId"}
        board: {$ref: "#/components/schemas/NoBoard"}
    NumberState:
      type: object
      required: [gameId, game, status, attempts, hint]
      properties:
        gameId: {$ref: "#/components/schemas/GameId"}
        game: {type: string, const: number}
        watchId: {$ref: "#/components/schemas/NoWatchId"}
        board: {$ref: "#/components/schemas/NoBoard"}
        status: {type: string, enum: [playing, won]}
        attempts: {type: integer, minimum: 0}
        hint:
          description: The answer to the last guess; null before any.
          oneOf:
            - $ref: "#/components/schemas/NumberHint"
            - type: "null"
    # Named so that typed code can read them from either game's reply. Nothing fits these two, and
    # `false` would say so more plainly, but openapi-fetch then drops the field.
    NoWatchId: {type: string, not: {}, description: The number game has none.}
    NoBoard: {type: array, items: {type: string}, not: {}, description: The number game has none.}
    NumberHint:
      type: string
      enum: [UP 👍, DOWN 👎, CORRECT 🎉]
      description: "`UP 👍` says that the number is above the guess."
    GuessResult:
      type: object
      required: [hint, attempts]
      properties:
        hint: {$ref: "#/components/schemas/NumberHint"}
        attempts: {type: integer, minimum: 1}

    Health:
      type: object
      required: [status]
      properties:
        status: {type: string, const: ok}
    Problem:
      type: object
      description: An error, as RFC 9457 lays it out.
      required: [status, title, code, message, detail]
      properties:
        status: {type: integer, description: The HTTP status.}
        title: {type: string}
        code: {$ref: "#/components/schemas/ErrorCode"}
        message: {type: string, description: "For the player, in their language."}
        detail: {type: string, description: "For the programmer: the cause and the mend."}
        field: {type: string, description: "The field at fault, where there is one."}
        version: {type: integer, description: "With `version_conflict`, the game's version."}
    ErrorCode:
      type: string
      description: |
        Checks go in this order: rate, route, token, fields, the game, the cell's range, the 409s.

        | Status | Code | Cause |
        |---|---|---|
        | 400 | `invalid_request` | A field or the body is wrong |
        | 400 | `unknown_game` | The id is malformed, has expired, or is of the other kind |
        | 400 | `wrong_game` | The route belongs to the other game |
        | 400 | `unknown_account` | No account has that id or name |
        | 400 | `unknown_challenge` | No challenge has that id, or that daily's day has not begun |
        | 401 | `unauthorized` | The token is missing or unknown |
        | 403 | `not_allowed` | It is not for the caller, or the server has turned it off |
        | 404 | `not_found` | There is no such route |
        | 405 | `method_not_allowed` | `Allow` lists the route's methods |
        | 409 | `version_conflict` | The game is not at `version` |
        | 409 | `game_over` | The game has ended. An attempt past its `closesAt` gets this whatever `version` is |
        | 409 | `not_started` | A hint, resignation, pause or analysis before any cell is open |
        | 409 | `no_hints_left` | All three are used |
        | 409 | `move_limit` | The game would pass 10,000 moves, or four a cell if that is more; or, for `/player`, 100 names |
        | 409 | `game_in_progress` | A replay, a review or `from` before the end |
        | 409 | `name_taken` | Another account has that name |
        | 409 | `sealed` | It is an attempt at a challenge that has not closed, or only just has: then `Retry-After` says how long to wait |
        | 409 | `not_open` | The race has not opened; `Retry-After` says when it will, once that is known |
        | 409 | `challenge_closed` | The challenge has closed |
        | 409 | `entries_closed` | The race has been started, or is full |
        | 409 | `no_boards_left` | The entrant has played every board |
        | 413 | `too_large` | The body is over 256 KiB, or the URL and headers are over 19 KiB |
        | 422 | `impossible_position` | No layout fits the position |
        | 422 | `too_complex` | The position is beyond the solver's budget |
        | 422 | `no_guess_unavailable` | No board that logic can win was found, or none that suits a challenge |
        | 429 | `rate_limited` | The client is asking too fast |
        | 500 | `internal_error` | A bug in the server, or damage in its database |
        | 503 | `server_full` | There is no room for another game, account or challenge |
        | 503 | `server_busy` | A queue is full |
        | 503 | `storage_unavailable` | The database takes no writes |
      enum:
        - invalid_request
        - unknown_game
        - wrong_game
        - unknown_account
        - unknown_challenge
        - unauthorized
        - not_allowed
        - not_found
        - method_not_allowed
        - version_conflict
        - game_over
        - not_started
        - no_hints_left
        - move_limit
        - game_in_progress
        - name_taken
        - sealed
        - not_open
        - challenge_closed
        - entries_closed
        - no_boards_left
        - too_large
        - impossible_position
        - too_complex
        - no_guess_unavailable
        - rate_limited
        - internal_error
        - server_full
        - server_busy
        - storage_unavailable

  examples:
    ready:
      summary: A new game
      value:
        gameId: 550e8400-e29b-41d4-a716-446655440000
        watchId: 0b1f6c52-7d0e-5c3a-9a41-3f8e2d6b7c90
        game: minesweeper
        player: null
        difficulty: custom
        rows: 3
        cols: 4
        mines: 2
        noGuess: false
        ranked: false
        status: ready
        version: 0
        lastMove: null
        minesLeft: 2
        opened: 0
        progress: 0
        score: 0
        hintsLeft: 3
        elapsedMs: 0
        board: ["####", "####", "####"]
        message: "A new game has begun! Take care: the mines are already laid."
    playing:
      summary: A game in play
      value:
        gameId: 550e8400-e29b-41d4-a716-446655440000
        watchId: 0b1f6c52-7d0e-5c3a-9a41-3f8e2d6b7c90
        game: minesweeper
        player: null
        difficulty: custom
        rows: 3
        cols: 4
        mines: 2
        noGuess: false
        ranked: false
        status: playing
        version: 2
        lastMove: {action: flag, row: 0, col: 2}
        minesLeft: 1
        opened: 6
        progress: 60
        score: 11
        hintsLeft: 3
        elapsedMs: 4210
        board: ["01F#", "02##", "01##"]
    changes:
      summary: With view=changes
      value:
        gameId: 550e8400-e29b-41d4-a716-446655440000
        watchId: 0b1f6c52-7d0e-5c3a-9a41-3f8e2d6b7c90
        game: minesweeper
        player: null
        difficulty: custom
        rows: 3
        cols: 4
        mines: 2
        noGuess: false
        ranked: false
        status: playing
        version: 3
        lastMove: {action: chord, row: 0, col: 1}
        minesLeft: 1
        opened: 7
        progress: 70
        score: 15
        hintsLeft: 3
        elapsedMs: 5030
        changes: [[1, 2, "2"]]
    hinted:
      summary: A hint that explains itself
      value:
        gameId: 550e8400-e29b-41d4-a716-446655440000
        watchId: 0b1f6c52-7d0e-5c3a-9a41-3f8e2d6b7c90
        game: minesweeper
        player: null
        difficulty: custom
        rows: 3
        cols: 4
        mines: 2
        noGuess: false
        ranked: false
        status: playing
        version: 2
        lastMove: {action: hint, row: 1, col: 2}
        minesLeft: 2
        opened: 7
        progress: 70
        score: 4
        hintsLeft: 2
        elapsedMs: 4210
        board: ["01##", "022#", "01##"]
        message: The numbers prove that this cell is safe.
        hint:
          row: 1
          col: 2
          reason: pair
          because: [{row: 0, col: 1}, {row: 1, col: 1}, {row: 2, col: 1}]
    won:
      summary: A won game
      value:
        gameId: 550e8400-e29b-41d4-a716-446655440000
        watchId: 0b1f6c52-7d0e-5c3a-9a41-3f8e2d6b7c90
        game: minesweeper
        player: null
        difficulty: custom
        rows: 3
        cols: 4
        mines: 2
        noGuess: false
        ranked: false
        status: won
        version: 5
        lastMove: {action: dig, row: 2, col: 3}
        minesLeft: 0
        opened: 10
        progress: 100
        score: 23
        hintsLeft: 3
        elapsedMs: 10000
        board: ["01F1", "0222", "01F1"]
        message: 🎉 Congratulations! You have cleared the board.
        stats:
          bbbv: 5
          bbbvSolved: 5
          openings: 1
          islands: 1
          clicks: 5
          usefulClicks: 5
          flagless: true
          bbbvPerSecond: 0.5
          efficiency: 1
    replay:
      summary: A game lost on its second move
      value:
        gameId: 550e8400-e29b-41d4-a716-446655440000
        watchId: 0b1f6c52-7d0e-5c3a-9a41-3f8e2d6b7c90
        game: minesweeper
        player: null
        difficulty: custom
        rows: 3
        cols: 4
        mines: 2
        noGuess: false
        ranked: false
        status: lost
        version: 2
        lastMove: {action: dig, row: 0, col: 2}
        minesLeft: 2
        opened: 6
        progress: 60
        score: 11
        hintsLeft: 3
        elapsedMs: 2000
        board: ["01X#", "02##", "01*#"]
        message: "💥 Game over: you hit a mine."
        stats:
          bbbv: 5
          bbbvSolved: 1
          openings: 1
          islands: 1
          clicks: 2
          usefulClicks: 2
          flagless: true
          bbbvPerSecond: 0.5
          efficiency: 0.5
        layout: ["..*.", "....", "..*."]
        moves:
          - action: dig
            row: 0
            col: 0
            mark: null
            atMs: 0
            changes: [[0, 0, "0"], [0, 1, "1"], [1, 0, "0"], [1, 1, "2"], [2, 0, "0"], [2, 1, "1"]]
          - action: dig
            row: 0
            col: 2
            mark: null
            atMs: 2000
            changes: [[0, 2, "X"], [2, 2, "*"]]
    numberStarted:
      summary: A new number game
      value:
        message: A new game has begun! Guess the number from 1 to 100. 🤔
        gameId: 550e8400-e29b-41d4-a716-446655440000
        game: number
    numberState:
      summary: A number game in play
      value:
        gameId: 550e8400-e29b-41d4-a716-446655440000
        game: number
        status: playing
        attempts: 1
        hint: UP 👍
