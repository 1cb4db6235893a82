#!/bin/sh
# Lays out the container image: both programs, the libraries they link, and the CA certificates.
set -eu
programs=$1 root=$2/root

mkdir -p "$root/usr/local/bin" "$2/volume/data"
cp "$programs/battleship" "$programs/battleship-server" "$root/usr/local/bin/"
for file in $(ldd "$root"/usr/local/bin/* | grep -o '[[:space:]]/[^ ]*' | sort -u) /etc/ssl/certs/ca-certificates.crt; do
    install -D "$file" "$root$file"
done
