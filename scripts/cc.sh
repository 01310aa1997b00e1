#!/bin/sh
# If the machine has no C compiler with the C library's headers, says so and installs one with the system's package manager.
set -eu

. "$(dirname "$0")/packages.sh"

compiles() { echo '#include <pthread.h>' | cc -E - >/dev/null 2>&1; }

if ! compiles; then
	say "No C compiler was found, which the tests of C libraries need; installing one."
	install_packages "gcc libc6-dev" "gcc glibc-devel" "gcc" "gcc musl-dev" >&2 || true
fi
if ! compiles; then
	say "Could not install a C compiler. Install one yourself, as cc."
	exit 1
fi
