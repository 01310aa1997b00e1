#!/bin/sh
# Runs a command with a supported JDK in JAVA_HOME and first on PATH.
set -eu

JAVA_HOME=$("$(dirname "$0")/jdk.sh")
PATH=$JAVA_HOME/bin:$PATH
export JAVA_HOME PATH
exec "$@"
