# For `promtool test rules`. Each alert fires for the server that is in trouble, and for no other.
rule_files: [../../packaging/monitoring/alerts.yaml]
evaluation_interval: 1m

tests:
  - name: a server stays down, while another only restarts
    interval: 1m
    input_series:
      - series: up{job="minesweeperd", instance="a"}
        values: 1 0x9
      - series: up{job="minesweeperd", instance="b"}
        values: 1 1 0 1x9
    alert_rule_test:
      - {eval_time: 2m, alertname: MinesweeperDown}
      - eval_time: 3m
        alertname: MinesweeperDown
        exp_alerts:
          - exp_labels: {severity: critical, job: minesweeperd, instance: a}
            exp_annotations:
              summary: The server cannot be scraped. It is down, or Prometheus lacks the admin token.

  - name: nothing scrapes the server
    interval: 1m
    input_series:
      - series: up{job="other"}
        values: 1x9
    alert_rule_test:
      - {eval_time: 1m, alertname: MinesweeperDown}
      - eval_time: 3m
        alertname: MinesweeperDown
        exp_alerts:
          - exp_labels: {severity: critical, job: minesweeperd}
            exp_annotations:
              summary: The server cannot be scraped. It is down, or Prometheus lacks the admin token.

  - name: the disk is full
    interval: 1m
    input_series:
      - series: minesweeper_store_ready{instance="a"}
        values: 1 0x9
      - series: minesweeper_store_ready{instance="b"}
        values: 1 1 0 1x9
    alert_rule_test:
      - {eval_time: 1m, alertname: MinesweeperStoreUnavailable}
      - eval_time: 2m
        alertname: MinesweeperStoreUnavailable
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations:
              summary: No move can be stored. Check the disk or the database; the log has the cause.

  - name: failures go on, and are no lasting outage
    interval: 1m
    input_series:
      - series: minesweeper_store_failures_total{instance="a"}
        values: 0+1x20
      - series: minesweeper_store_ready{instance="a"}
        values: 1 1 0 1 1 0 1 1 0 1 1 0 1x9
      - series: minesweeper_store_failures_total{instance="b"}
        values: 0+1x20
      - series: minesweeper_store_ready{instance="b"}
        values: 0x20
    alert_rule_test:
      - {eval_time: 9m, alertname: MinesweeperStoreFailing}
      - eval_time: 12m
        alertname: MinesweeperStoreFailing
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: The store takes writes, but keeps failing some requests. See the log.

  - name: the server is full, and not only busy for a moment
    interval: 1m
    input_series:
      - series: minesweeper_http_requests_total{instance="a", method="POST", route="/api/game/start", status="503"}
        values: 0+6x20
      - series: minesweeper_http_requests_total{instance="a", method="POST", route="/api/game/start", status="200"}
        values: 0+94x20
      - series: minesweeper_http_requests_total{instance="b", method="POST", route="/api/game/start", status="503"}
        values: 0+4x20
      - series: minesweeper_http_requests_total{instance="b", method="POST", route="/api/game/start", status="200"}
        values: 0+96x20
    alert_rule_test:
      - {eval_time: 9m, alertname: MinesweeperTurningPlayersAway}
      - eval_time: 12m
        alertname: MinesweeperTurningPlayersAway
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, method: POST, route: /api/game/start}
            exp_annotations:
              summary: Over 5% of new games, accounts or challenges get 503. If the store is sound, raise --max-games, --max-db-mb or --max-accounts.

  - name: a 500 before the first scrape, and not a new server that has sent none
    interval: 1m
    input_series:
      - series: minesweeper_http_requests_total{status="500"}
        values: _x5 1x40
      - series: minesweeper_http_requests_total{instance="b", status="500"}
        values: 0x45
      - series: minesweeper_http_requests_total{status="200"}
        values: 0+9x45
    alert_rule_test:
      - {eval_time: 4m, alertname: MinesweeperInternalError}
      - {eval_time: 30m, alertname: MinesweeperInternalError}
      - eval_time: 6m
        alertname: MinesweeperInternalError
        exp_alerts:
          - exp_labels: {severity: warning, status: "500"}
            exp_annotations:
              summary: A request got 500, from a bug or a damaged database. See the log.

  - name: a later 500, and not a gap in the scrapes
    interval: 1m
    input_series:
      - series: minesweeper_http_requests_total{status="500"}
        values: 1x20 _x10 1x30 2x9
    alert_rule_test:
      - {eval_time: 42m, alertname: MinesweeperInternalError}
      - eval_time: 64m
        alertname: MinesweeperInternalError
        exp_alerts:
          - exp_labels: {severity: warning, status: "500"}
            exp_annotations:
              summary: A request got 500, from a bug or a damaged database. See the log.

  - name: moves are slow, and not only analyses
    interval: 1m
    input_series:
      - series: minesweeper_http_request_duration_seconds_bucket{instance="a", route="/api/game/moves", le="0.25"}
        values: 0+90x20
      - series: minesweeper_http_request_duration_seconds_bucket{instance="a", route="/api/game/moves", le="1"}
        values: 0+100x20
      - series: minesweeper_http_request_duration_seconds_bucket{instance="a", route="/api/game/moves", le="+Inf"}
        values: 0+100x20
      - series: minesweeper_http_request_duration_seconds_bucket{instance="b", route="/api/game/analyze", le="1"}
        values: 0x20
      - series: minesweeper_http_request_duration_seconds_bucket{instance="b", route="/api/game/analyze", le="+Inf"}
        values: 0+100x20
    alert_rule_test:
      - {eval_time: 9m, alertname: MinesweeperSlowMoves}
      - eval_time: 12m
        alertname: MinesweeperSlowMoves
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: Over 1% of moves take more than 250 ms. Compare the time of a commit.

  - name: connections run short
    interval: 1m
    input_series:
      - series: minesweeper_http_connections{instance="a"}
        values: 810x9
      - series: minesweeper_http_connections_limit{instance="a"}
        values: 1000x9
      - series: minesweeper_http_connections{instance="b"}
        values: 790x9
      - series: minesweeper_http_connections_limit{instance="b"}
        values: 1000x9
    alert_rule_test:
      - {eval_time: 4m, alertname: MinesweeperConnectionsNearLimit}
      - eval_time: 6m
        alertname: MinesweeperConnectionsNearLimit
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: Over 80% of the connections are in use. Allow more open files, or add a replica.

  - name: unfinished games go, and not only ended ones
    interval: 1m
    input_series:
      - series: minesweeper_store_removals_total{cause="evicted_idle"}
        values: 0x5 3x9
      - series: minesweeper_store_removals_total{cause="evicted_ended"}
        values: 0+9x15
    alert_rule_test:
      - {eval_time: 5m, alertname: MinesweeperEvictingUnfinishedGames}
      - eval_time: 7m
        alertname: MinesweeperEvictingUnfinishedGames
        exp_alerts:
          - exp_labels: {severity: warning, cause: evicted_idle}
            exp_annotations:
              summary: Unfinished games are removed to make room. Raise --max-games or --max-db-mb.

  - name: the queue holds more than one client's share
    interval: 1m
    input_series:
      - series: minesweeper_worker_queue_tasks{instance="a"}
        values: 129x9
      - series: minesweeper_worker_queue_tasks{instance="b"}
        values: 128x9
    alert_rule_test:
      - {eval_time: 4m, alertname: MinesweeperWorkersBehind}
      - eval_time: 6m
        alertname: MinesweeperWorkersBehind
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: Hints and analyses are queueing. The server needs more cores.
