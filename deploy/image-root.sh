#!/bin/sh
# Lays out the container image: both programs, the libraries they link, and the CA certificates.
set -eu
programs=$1 root=$2/root

mkdir -p "$root/usr/local/bin" "$2/volume/data"
cp "$programs/battleship" "$root/usr/local/bin/"
# The client holds the whole server, and is that under this name.
ln -s battleship "$root/usr/local/bin/battleship-server"
for file in $(ldd "$programs/battleship" | grep -o '[[:space:]]/[^ ]*' | sort -u) /etc/ssl/certs/ca-certificates.crt; do
    install -D "$file" "$root$file"
done
