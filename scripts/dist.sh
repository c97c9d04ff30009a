#!/bin/sh
# Builds the release archives and their checksums in dist/. Arguments such as linux/arm64 pick targets.
set -eu
cd "$(dirname "$0")/.."

version=${VERSION:-$(git describe --tags --always --dirty 2>/dev/null || echo unknown)}
[ $# -gt 0 ] || set -- linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

rm -rf dist
for target in "$@"; do
  name=owners-${target%/*}-${target#*/}
  echo "dist/$name.tar.gz" >&2
  GOOS=${target%/*} GOARCH=${target#*/} CGO_ENABLED=0 \
    go build -trimpath -ldflags "-s -w -X main.version=$version" -o "dist/$name/" ./cmd/owners
  cp LICENSE "dist/$name/"
  tar -C dist -czf "dist/$name.tar.gz" "$name"
done

cd dist
if command -v sha256sum >/dev/null; then sha256sum -- *.tar.gz; else shasum -a 256 -- *.tar.gz; fi >SHA256SUMS
