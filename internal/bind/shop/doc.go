// Package shop has the bindings that the tests of package bind use. Those tests write them again if given -update.
package shop
