#!/bin/sh
# Builds a release archive for this machine's platform, and prints its path.
set -eu
cd "$(dirname "$0")/.."
cargo build --release --locked
target=${CARGO_TARGET_DIR:-$PWD/target}
name=$("$target/release/battleship" --version | tr ' ' -)-$(rustc -vV | sed -n 's/^host: //p')
folder=$target/dist/$name

rm -rf "$folder"
mkdir -p "$folder/bin" "$folder/man" "$folder/completions"
for program in battleship battleship-server; do
    cp "$target/release/$program" "$folder/bin/"
    for shell in bash fish zsh; do
        "$folder/bin/$program" completions $shell >"$folder/completions/$program.$shell"
    done
done
"$folder/bin/battleship" man --lang en >"$folder/man/battleship.1"
cp -R README.md LICENSE docs examples protocol/schema.json "$folder/"
tar -czf "$folder.tar.gz" -C "$target/dist" "$name"
echo "$folder.tar.gz"
