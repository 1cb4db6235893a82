# Any image with Rust, a C compiler and CA certificates will do.
ARG BUILD_IMAGE=rust:1-slim-bookworm
ARG RUNTIME_IMAGE=scratch

FROM ${BUILD_IMAGE} AS build
WORKDIR /src
COPY . .
ENV CARGO_HOME=/cache/cargo CARGO_TARGET_DIR=/cache/target
# The cache outlives the build, so a source change compiles only this project's own crates.
# It is locked, since a cluster builds one image for each node.
RUN --mount=type=cache,target=/cache,sharing=locked \
    cargo build --release --locked --bin battleship && sh deploy/image-root.sh /cache/target/release /image

FROM ${RUNTIME_IMAGE}
COPY --from=build /image/root/ /
# A fresh named volume takes its owner from this folder.
COPY --from=build --chown=65532:65532 /image/volume/ /
ENV PATH=/usr/local/bin LANG=C.UTF-8 BATTLESHIP_DATABASE=/data/battleship.db BATTLESHIP_HOME=/data/player
ENV BATTLESHIP_IN_CONTAINER=true
USER 65532:65532
WORKDIR /data
VOLUME /data
EXPOSE 7878
HEALTHCHECK --interval=15s --timeout=6s --start-period=10s CMD ["battleship-server", "health"]
CMD ["battleship-server"]
