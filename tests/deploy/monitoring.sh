#!/bin/bash
# Holds the alert rules and the dashboard to promtool, and to what a server exports.
# Usage: monitoring.sh DAEMON
# shellcheck source=tests/deploy/common.sh
. tests/deploy/common.sh

daemon=$1
alerts=packaging/monitoring/alerts.yaml
dashboard=packaging/monitoring/dashboard.json

each_alert_fires_when_it_should() {
    promtool test rules tests/deploy/alerts.test.yaml
    diff <(sed -n 's/.*- alert: //p' $alerts | sort) \
        <(sed -n 's/^ *alertname: //p' tests/deploy/alerts.test.yaml | sort -u)
}

the_dashboards_queries_parse() {
    # shellcheck disable=SC2016 # a variable of Grafana
    jq '{groups: [{name: "panels", rules: [.panels[].targets[] | {record: "query", expr}]}]}' \
        $dashboard | sed 's/$__rate_interval/5m/g' >"$work/queries.json"
    promtool check rules "$work/queries.json"
}

the_manuals_configuration_is_valid() {
    recipe docs/operations.md Monitor 1 yaml |
        sed "s|/usr/share/minesweeperd|$top/packaging|" >"$work/prometheus.yml"
    promtool check config "$work/prometheus.yml"
}

the_server_exports_each_metric_and_label_that_they_use() {
    serve "$daemon" --port 0 --db :memory:
    win_a_game
    fetch /metrics >"$work/metrics"

    grep -ohE 'minesweeper_\w+' $alerts $dashboard | sort -u >"$work/names"
    [ "$(wc -l <"$work/names")" -gt 15 ]
    while read -r name; do
        grep -q "^${name}[{ ]" "$work/metrics" || fail "there is no $name"
    done <"$work/names"

    grep -oP 'sum by \(\w+\) \(rate\(\w+' $dashboard | tr -c 'a-z_\n' ' ' >"$work/groupings"
    while read -r _ _ label _ name; do
        grep -qE "^$name.*[{,]$label=" "$work/metrics" || fail "$name has no $label"
    done <"$work/groupings"
    grep -F "$(grep -oE '\w+\{cause="\w+"\}' $alerts)" "$work/metrics"
    # The alert's threshold is exact only at the edge of a bucket.
    grep 'route="/api/game/dig",le="0.25"' "$work/metrics"
}

run_tests \
    each_alert_fires_when_it_should \
    the_dashboards_queries_parse \
    the_manuals_configuration_is_valid \
    the_server_exports_each_metric_and_label_that_they_use
