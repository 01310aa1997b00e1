#!/bin/bash
# Builds calls.c and the Java source given, and times its warm rounds. Needs cc.
set -eu
here=$(dirname "$(readlink -f "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cc -O2 -shared -fPIC -o "$work/libcalls.so" "$here/calls.c"
$JVM -m jdk.compiler/com.sun.tools.javac.Main -d "$work" "$1" "$here"/../workloads/support/{Warm,Check}.java
$JVM --enable-native-access=ALL-UNNAMED -Djava.library.path="$work" -cp "$work" Warm "$(basename "$1" .java)"
