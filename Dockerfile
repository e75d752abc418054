FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    rustup target add wasm32-unknown-unknown \
    && cargo build --release --locked --package rejoin \
    && cp target/release/rejoin /rejoin

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --no-create-home rejoin \
    && install --directory --owner rejoin --group rejoin --mode 700 /data
COPY --from=build /rejoin /usr/local/bin/rejoin
COPY LICENSE /usr/share/doc/rejoin/

USER 10001:10001
# A rejoin.toml here is read.
WORKDIR /data
ENV REJOIN_DATA=/data
VOLUME /data
EXPOSE 8080/tcp 10207/tcp 3333/tcp 3333/udp 5152/udp 50000-50099/udp
EXPOSE 27900-27901/udp 29910/udp 80/tcp 6667/tcp 28900/tcp 28910/tcp 29900-29901/tcp 29920/tcp
ENTRYPOINT ["rejoin"]
CMD ["serve"]
