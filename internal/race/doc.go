// Package race tells Go's race detector of the order that it cannot see: it ignores even atomic
// accesses to memory that is not Go's, such as closures, class shapes and objects' marks.
// In other builds the package costs nothing.
package race
