# Prometheus alert rules. The first expects the scrape job to be named minesweeperd.
groups:
  - name: minesweeperd
    rules:
      - alert: MinesweeperDown
        expr: up{job="minesweeperd"} == 0 or absent(up{job="minesweeperd"})
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The server cannot be scraped. It is down, or Prometheus lacks the admin token.

      - alert: MinesweeperStoreUnavailable
        expr: minesweeper_store_ready == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: No move can be stored. Check the disk or the database; the log has the cause.

      # This takes in a store that goes in and out of an outage, which the rule above would miss.
      - alert: MinesweeperStoreFailing
        expr: |
          rate(minesweeper_store_failures_total[5m]) > 0
          unless max_over_time(minesweeper_store_ready[3m]) == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The store takes writes, but keeps failing some requests. See the log.

      - alert: MinesweeperTurningPlayersAway
        expr: |
          rate(minesweeper_http_requests_total{method="POST", route=~"/api/game/(start|accounts|challenges)", status="503"}[5m])
          / ignoring (status) sum without (status) (rate(minesweeper_http_requests_total[5m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 5% of new games, accounts or challenges get 503. If the store is sound, raise --max-games, --max-db-mb or --max-accounts.

      # increase() misses what a new server has counted before its first scrape.
      - alert: MinesweeperInternalError
        expr: |
          increase(minesweeper_http_requests_total{status="500"}[15m]) > 0
          or (
            minesweeper_http_requests_total{status="500"} > 0
            unless last_over_time(minesweeper_http_requests_total{status="500"}[1h] offset 15m)
          )
        labels: {severity: warning}
        annotations:
          summary: A request got 500, from a bug or a damaged database. See the log.

      - alert: MinesweeperSlowMoves
        expr: |
          histogram_quantile(0.99, sum without (method, route) (rate(
            minesweeper_http_request_duration_seconds_bucket{route=~"/api/game/(dig|flag|chord|moves)"}[5m]
          ))) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 1% of moves take more than 250 ms. Compare the time of a commit.

      - alert: MinesweeperConnectionsNearLimit
        expr: minesweeper_http_connections / minesweeper_http_connections_limit > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Over 80% of the connections are in use. Allow more open files, or add a replica.

      - alert: MinesweeperEvictingUnfinishedGames
        expr: increase(minesweeper_store_removals_total{cause="evicted_idle"}[30m]) > 0
        labels: {severity: warning}
        annotations:
          summary: Unfinished games are removed to make room. Raise --max-games or --max-db-mb.

      - alert: MinesweeperWorkersBehind
        expr: minesweeper_worker_queue_tasks > 128
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Hints and analyses are queueing. The server needs more cores.
