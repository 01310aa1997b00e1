#!/bin/sh
# Prints the folder of a JDK that fastjvm supports, compiler included. If the
# machine has none, says so and installs one with the system's package manager.
#
# "jdk.sh RELEASE" only looks for that release, and fails if it is not installed.
set -eu

releases=${1:-25 21 17}

. "$(dirname "$0")/packages.sh"

# usable HOME RELEASES
usable() {
	[ -x "$1/bin/javac" ] && [ -x "$1/bin/java" ] && [ -f "$1/lib/modules" ] &&
		grep -Eqs "^JAVA_VERSION=\"($(echo "$2" | tr ' ' '|'))[.\"+-]" "$1/release"
}

# Prints those of the folders on standard input that are usable as one of some releases.
keep_usable() {
	while IFS= read -r home; do
		if [ -n "$home" ] && usable "$home" "$1"; then
			readlink -f "$home"
		fi
	done
}

chosen_folders() {
	printf '%s\n' "${JAVA_HOME:-}"
	printf '%s\n' "$PATH" | tr : '\n' | while IFS= read -r folder; do
		if [ -x "$folder/java" ]; then
			launcher=$(readlink -f "$folder/java")
			printf '%s\n' "${launcher%/bin/java}"
		fi
	done
}

install_folders() {
	printf '%s\n' /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /usr/local/* /opt/java/* /opt/jdk/* /opt/* \
		"${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/*
}

# Looks where fastjvm itself does: JAVA_HOME, PATH, and then the install folders for the newest release.
find_jdk() {
	{
		chosen_folders | keep_usable "$releases"
		for release in $releases; do
			install_folders | keep_usable "$release"
		done
	} | sed -n 1p
}

# install_jdk RELEASE
install_jdk() {
	install_packages "openjdk-$1-jdk-headless" "java-$1-openjdk-devel" "jdk$1-openjdk" "openjdk$1-jdk"
}

if [ $# -gt 0 ]; then
	find_jdk | grep .
	exit
fi
if [ -n "${JAVA_HOME:-}" ] && ! usable "$JAVA_HOME" "$releases"; then
	say "JAVA_HOME ($JAVA_HOME) is not a JDK 17, 21 or 25 with javac; looking for another."
fi
home=$(find_jdk)
if [ -z "$home" ]; then
	say "No JDK 17, 21 or 25 with javac was found; installing the newest that this system offers."
	for release in $releases; do
		if install_jdk "$release" >&2; then
			break
		fi
	done
	home=$(find_jdk)
fi
if [ -z "$home" ]; then
	say "Could not install a JDK. Install OpenJDK 17, 21 or 25 yourself and point JAVA_HOME at it."
	exit 1
fi
printf '%s\n' "$home"
