#!/bin/sh
# Runs the arm64 command that 'make build-arm64' has built, under qemu-user and with Debian's C library for arm64.
exec qemu-aarch64 -L /usr/aarch64-linux-gnu "$(dirname "$0")/../build/fastjvm-arm64" "$@"
