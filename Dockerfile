FROM rust:1.95-bookworm AS build
WORKDIR /build
COPY Cargo.toml Cargo.lock README.md ./
COPY benches benches
COPY openapi openapi
COPY src src
RUN cargo build --release --locked

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /build/target/release/pitboss /usr/local/bin/pitboss
USER 10001:10001
ENV PITBOSS_HOST=0.0.0.0 PITBOSS_PORT=8080
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s CMD ["sh", "-c", "curl -fsS \"http://127.0.0.1:$PITBOSS_PORT/healthz\""]
ENTRYPOINT ["pitboss"]
CMD ["serve"]
