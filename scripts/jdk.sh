#!/bin/sh
# Prints the folder of a JDK that fastjvm supports, compiler included. If the
# machine has none, says so and installs one with the system's package manager.
set -eu

release=17

say() { printf '%s\n' "$*" >&2; }

usable() {
	[ -x "$1/bin/javac" ] && [ -x "$1/bin/java" ] && [ -f "$1/lib/modules" ] &&
		grep -qs "^JAVA_VERSION=\"${release}[.\"+-]" "$1/release"
}

# Looks where fastjvm itself does, in the same order.
candidates() {
	printf '%s\n' "${JAVA_HOME:-}"
	printf '%s\n' "$PATH" | tr : '\n' | while IFS= read -r folder; do
		if [ -x "$folder/java" ]; then
			launcher=$(readlink -f "$folder/java")
			printf '%s\n' "${launcher%/bin/java}"
		fi
	done
	printf '%s\n' /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /usr/local/* /opt/java/* /opt/jdk/* /opt/* \
		"${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/*
}

find_jdk() {
	candidates | while IFS= read -r home; do
		if [ -n "$home" ] && usable "$home"; then
			readlink -f "$home"
			cat >/dev/null # spares the writer a broken pipe
		fi
	done
}

has() { command -v "$1" >/dev/null; }

as_root() {
	say "+ $*"
	if [ "$(id -u)" -eq 0 ]; then
		"$@"
	elif has sudo; then
		sudo "$@"
	else
		say "That command needs root, and there is no sudo."
		return 1
	fi
}

install_jdk() {
	if has apt-get; then
		as_root apt-get update &&
			as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "openjdk-$release-jdk-headless"
	elif has dnf; then
		as_root dnf install -y "java-$release-openjdk-devel"
	elif has yum; then
		as_root yum install -y "java-$release-openjdk-devel"
	elif has zypper; then
		as_root zypper --non-interactive install "java-$release-openjdk-devel"
	elif has pacman; then
		as_root pacman -S --needed --noconfirm "jdk$release-openjdk"
	elif has apk; then
		as_root apk add "openjdk$release-jdk"
	else
		say "Found none of apt-get, dnf, yum, zypper, pacman and apk."
		return 1
	fi
}

if [ -n "${JAVA_HOME:-}" ] && ! usable "$JAVA_HOME"; then
	say "JAVA_HOME ($JAVA_HOME) is not a JDK $release with javac; looking for another."
fi
home=$(find_jdk)
if [ -z "$home" ]; then
	say "No JDK $release with javac was found; installing one."
	if install_jdk >&2; then
		home=$(find_jdk)
	fi
fi
if [ -z "$home" ]; then
	say "Could not install JDK $release. Install it yourself and point JAVA_HOME at it."
	exit 1
fi
printf '%s\n' "$home"
