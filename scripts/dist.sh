#!/bin/sh
# Writes to dist/ two archives for each architecture, with C libraries and without, and their checksums.
set -eu
cd "$(dirname "$0")/.."

version=$(sed -n 's/^const Version = "\(.*\)"$/\1/p' internal/boot/vm.go)

# pack ARCHITECTURE [TAG]
pack() {
	name=fastjvm-$version-linux-$1${2:+-$2}
	mkdir "dist/$name"
	CGO_ENABLED=0 GOOS=linux GOARCH=$1 go build -trimpath -tags "${2-}" -o "dist/$name/fastjvm" ./cmd/fastjvm
	cp -R README.md CHANGELOG.md docs examples "dist/$name"
	tar -C dist --exclude '*_test.go' --sort=name --owner=0 --group=0 --numeric-owner -czf "dist/$name.tar.gz" "$name"
	rm -r "dist/$name"
}

rm -rf dist
mkdir dist
pack amd64
pack amd64 static
pack arm64
pack arm64 static
cd dist
sha256sum ./*.tar.gz | sed 's| \./| |' >SHA256SUMS
cat SHA256SUMS
