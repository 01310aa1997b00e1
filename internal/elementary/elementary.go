// Package elementary has the functions of java.lang.Math that HotSpot does not take from StrictMath.
//
// HotSpot's results are nearly always the correctly rounded ones, and StrictMath's often are not. So that programs
// print the same digits here, each function is within 0.51 ulp. It looks up the nearest point of a table, covers the short
// rest with a Taylor series, and adds the largest part last. Special values and extreme arguments go to fdlibm.
//
// Package formula has the algorithms. This package's code and its table are generated from it.
package elementary

//go:generate go run ./gen
