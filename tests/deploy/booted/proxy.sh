#!/bin/bash
# The steps for nginx and TLS, with Pebble as the authority that certbot asks. It changes the whole
# system, so only boot.sh runs it. There example.org is the root itself.
# shellcheck source=tests/deploy/common.sh
. tests/deploy/common.sh

[ -e /etc/systemd/system/tests.service ] || fail "this is for make check-deb to run"
page=docs/deploying.md
name=example.org
url=http://$name
export CURL_CA_BUNDLE=$work/authority.pem

start_the_authority() {
    cd "$work" || exit
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost \
        -keyout pebble.key -out pebble.pem
    jq -n '{pebble: {listenAddress: "127.0.0.1:14000", managementListenAddress: "127.0.0.1:15000",
                     certificate: "pebble.pem", privateKey: "pebble.key", httpPort: 80}}' >pebble.json
    systemd-run --same-dir -E PEBBLE_VA_NOSLEEP=1 -E PEBBLE_WFE_NONCEREJECT=0 -E PEBBLE_AUTHZREUSE=0 \
        pebble -config pebble.json
    eventually curl -sk https://127.0.0.1:15000/roots/0 -o "$CURL_CA_BUNDLE"
    printf '%s\n' 'server = https://127.0.0.1:14000/dir' no-verify-ssl agree-tos non-interactive \
        register-unsafely-without-email >>/etc/letsencrypt/cli.ini
}

the_root_is_prepared() {
    printf '127.0.0.1 localhost %s\n' "$name $(uname -n)" >/etc/hosts
    apt-get install ./build/minesweeperd_*.deb certbot pebble iproute2
    systemctl stop certbot.timer
    ln -s "$top/tests/deploy/booted/docker" /usr/local/bin
    ip address add 2001:db8:1::1 dev lo
    ip address add 2001:db8:2::1 dev lo
    ip address add 127.0.0.2 dev lo # or glibc would take this for a machine without IPv4
    start_the_authority
}

await_site() {
    eventually fetch /readyz
}

# status_from ADDRESS
status_from() {
    curl -s -o /dev/null -w '%{http_code}' --interface "$1" --resolve "$name:80:[::1]" \
        "$url/api/game/difficulties"
}

is_limited() {
    [ "$(status_from "$1")" = 429 ]
}

# At one request a second, one player's 429 would be the other's too if they shared an allowance.
has_an_allowance_for_each_ipv6_player() {
    eventually is_limited 2001:db8:1::1
    [ "$(status_from 2001:db8:2::1)" = 200 ]
}

latest_certificate() {
    openssl x509 -noout -serial -in /etc/letsencrypt/live/$name/cert.pem
}

serves_the_latest_certificate() {
    [ "$(openssl s_client -connect 127.0.0.1:443 -servername $name </dev/null |
        openssl x509 -noout -serial)" = "$(latest_certificate)" ]
}

redirects_to_https() {
    [ "$(curl -s -o /dev/null -w '%{redirect_url}' "http://$name/?a=b")" = "https://$name/?a=b" ]
}

serves_https_and_renews() {
    local url=https://$name first

    await_site
    eventually redirects_to_https
    first=$(latest_certificate)
    (cd / && certbot renew --force-renewal --no-random-sleep-on-renew)
    [ "$(latest_certificate)" != "$first" ]
    eventually serves_the_latest_certificate
    win_a_game
}

the_systems_nginx_serves_the_game_beside_its_own_site() {
    follow $page "The system's nginx"
    await_site
    systemctl restart nginx # for a moment after a reload, the old workers answer too
    win_a_game
    if fetch /metrics; then fail "/metrics is open"; fi
    [[ $(curl -s http://localhost/) == *nginx* ]]
}

it_sends_a_problem_while_the_server_is_down_and_logs_no_game_id() {
    win_a_game
    systemctl stop minesweeperd
    curl -s "$url/api/game/state?gameId=$game" | jq -e '.status == 503'
    eventually grep 'path=/api/game/state status=503' /var/log/nginx/minesweeperd.log
    if grep -r "$game" /var/log/nginx; then fail "the gameId was logged"; fi
    systemctl start minesweeperd
    await_site
}

it_gives_each_ipv6_player_an_allowance() {
    echo MINESWEEPER_RATE_LIMIT=1 >>/etc/default/minesweeperd
    systemctl reset-failed
    systemctl restart minesweeperd
    await_site
    has_an_allowance_for_each_ipv6_player
    sed -i /RATE_LIMIT/d /etc/default/minesweeperd
    systemctl restart minesweeperd
}

it_gets_a_certificate_and_renews_it() {
    follow $page "The system's nginx" 2
    serves_https_and_renews
    systemctl stop nginx minesweeperd
    certbot delete --cert-name $name
}

as_compose_describes_them_nginx_and_the_server_heed_the_options() {
    echo NETWORK=127.0.83 >docker/.env
    follow $page Docker
    echo MINESWEEPER_RATE_LIMIT=1 >minesweeperd.env
    follow $page Options
    await_site
    # shellcheck disable=SC2016 # the $ is part of the token
    curl -sf -o /dev/null -H 'Authorization: Bearer choose$your#own' http://127.0.83.11:8080/metrics
    has_an_allowance_for_each_ipv6_player
    rm minesweeperd.env
}

they_get_a_certificate_and_renew_it() {
    cd docker || exit
    follow $page TLS 1
    follow $page TLS 2
    serves_https_and_renews
}

run_tests \
    the_root_is_prepared \
    the_systems_nginx_serves_the_game_beside_its_own_site \
    it_sends_a_problem_while_the_server_is_down_and_logs_no_game_id \
    it_gives_each_ipv6_player_an_allowance \
    it_gets_a_certificate_and_renews_it \
    as_compose_describes_them_nginx_and_the_server_heed_the_options \
    they_get_a_certificate_and_renew_it
