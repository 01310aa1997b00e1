#!/bin/sh
# Writes to dist/ an archive with a static binary for each architecture, and their checksums.
set -eu
cd "$(dirname "$0")/.."

version=$(sed -n 's/^const Version = "\(.*\)"$/\1/p' internal/boot/vm.go)
rm -rf dist
mkdir dist
for architecture in amd64 arm64; do
	name=fastjvm-$version-linux-$architecture
	mkdir "dist/$name"
	CGO_ENABLED=0 GOOS=linux GOARCH=$architecture go build -trimpath -o "dist/$name/fastjvm" ./cmd/fastjvm
	cp -R README.md CHANGELOG.md docs examples "dist/$name"
	tar -C dist --exclude '*_test.go' --sort=name --owner=0 --group=0 --numeric-owner -czf "dist/$name.tar.gz" "$name"
	rm -r "dist/$name"
done
cd dist
sha256sum ./*.tar.gz | sed 's| \./| |' >SHA256SUMS
cat SHA256SUMS
