# From the top of the source tree: docker build -f docker/Dockerfile -t minesweeperd .
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /source
COPY dev ./
RUN ./dev install run postgresql
COPY Makefile openapi.yaml ./
COPY include include
COPY src src
RUN make -j"$(nproc)" WITH_POSTGRESQL=yes LDFLAGS=-s build/minesweeperd

FROM ${BASE}
RUN apt-get -qq update \
    && apt-get -qq install --no-install-recommends \
        libjansson4 libmicrohttpd12 libpq5 libsqlite3-0 libutf8proc2 libuuid1 \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/archives/*.deb \
    && useradd --uid 10001 --no-create-home --home-dir /data --shell /usr/sbin/nologin minesweeper \
    && install -d -o minesweeper -g minesweeper -m 700 /data
COPY --from=build /source/build/minesweeperd /usr/local/bin/
COPY packaging/minesweeperd-backup /usr/local/bin/

ENV MINESWEEPER_HOST=0.0.0.0 MINESWEEPER_DB=/data/minesweeper.db
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=5s --timeout=5s --start-period=60s CMD ["minesweeperd", "health"]
ENTRYPOINT ["minesweeperd"]
