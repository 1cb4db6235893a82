# A tag such as v0.1.0 publishes an archive for each platform, and the container image.
# Started by hand, it builds the same and publishes nothing.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag names the programs' version
        if: github.event_name == 'push'
        run: grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml

  archive:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        include:
          # Built on Debian 12, so that they also run where the C library is that old.
          - runner: ubuntu-24.04
            container: rust:1-bookworm
          - runner: ubuntu-24.04-arm
            container: rust:1-bookworm
          - runner: macos-15
          - runner: macos-15-intel
          # Otherwise a player would have to install the Visual C++ runtime.
          - runner: windows-2025
            rustflags: -C target-feature=+crt-static
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      RUSTFLAGS: ${{ matrix.rustflags }}
    steps:
      - uses: actions/checkout@v5
      - run: deploy/release.sh
      - name: Fire a shot in a solo game
        run: |
          printf 'random\nb7\n' | target/release/battleship --mute --lang en --nick Ada solo >game.txt
          grep 'B7: ' game.txt
      - uses: actions/upload-artifact@v5
        with:
          name: archive-${{ matrix.runner }}
          path: |
            target/dist/*.tar.gz
            target/dist/*.zip
          if-no-files-found: error

  # Each architecture is built on a machine of its own kind, since an emulated Rust build is very slow.
  image:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        include:
          - runner: ubuntu-24.04
            architecture: amd64
          - runner: ubuntu-24.04-arm
            architecture: arm64
    runs-on: ${{ matrix.runner }}
    env:
      ARCHITECTURE: ${{ matrix.architecture }}
    steps:
      - uses: actions/checkout@v5
      - run: |
          docker build --tag "battleship:$ARCHITECTURE" \
            --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" .
          docker run --rm "battleship:$ARCHITECTURE" battleship-server --version
          docker save --output "$ARCHITECTURE.tar" "battleship:$ARCHITECTURE"
      - uses: actions/upload-artifact@v5
        with:
          name: image-${{ matrix.architecture }}
          path: ${{ matrix.architecture }}.tar
          if-no-files-found: error

  publish:
    if: github.event_name == 'push'
    needs: [archive, image]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v6
        with:
          pattern: image-*
          merge-multiple: true
      - uses: actions/download-artifact@v6
        with:
          pattern: archive-*
          merge-multiple: true
          path: archives
      - name: Publish one image for both architectures
        run: |
          repository=ghcr.io/${GITHUB_REPOSITORY,,}
          image=$repository:${GITHUB_REF_NAME#v}
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          for architecture in amd64 arm64; do
            docker load --input "$architecture.tar"
            docker tag "battleship:$architecture" "$image-$architecture"
            docker push "$image-$architecture"
          done
          tags=(--tag "$image")
          # A version such as 1.0.0-rc.1 is a trial, which nobody should get unasked.
          [[ $GITHUB_REF_NAME == *-* ]] || tags+=(--tag "$repository:latest")
          docker buildx imagetools create "${tags[@]}" "$image-amd64" "$image-arm64"
      - name: Publish the archives
        working-directory: archives
        run: |
          sha256sum battleship-* >SHA256SUMS
          flags=(--verify-tag --generate-notes)
          [[ $GITHUB_REF_NAME != *-* ]] || flags+=(--prerelease)
          gh release create "$GITHUB_REF_NAME" "${flags[@]}" battleship-* SHA256SUMS
