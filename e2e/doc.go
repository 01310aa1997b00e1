// Package e2e tests fastjvm as a whole: it runs Java programs through the command or the Go API, with OpenJDK as the judge.
// It holds only tests. docs/contributing.md says how to add one.
package e2e
