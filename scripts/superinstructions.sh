#!/usr/bin/env bash
# Chooses the superinstructions anew, from what the corpus, the suite and some applications execute.
# Each argument is an application's folder, with an executable "run" that starts "$JVM".
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/census"

go build -C "$root" -o "$work/fastjvm" ./cmd/fastjvm
javac -encoding UTF-8 -d "$work/classes" "$root"/bench/{corpus,workloads,workloads/support}/*.java
for source in "$root"/bench/{corpus,workloads}/*.java; do
	name=$(basename "$source" .java)
	echo "$name"
	(cd "$root/bench/workloads" && "$work/fastjvm" --census "$work/census/$name" -cp "$work/classes" "$name" >/dev/null)
done
for application in "$@"; do
	echo "$application"
	# An application's status is its own affair: a compiler's job may be to find errors.
	JVM="$work/fastjvm --census $work/census/$(basename "$application")" "$application/run" >/dev/null || true
done

cd "$root/threaded"
go run ./gen -learn 4500 "$work"/census/*
go generate
go run ./gen "$work"/census/*
