package machine

import (
	"errors"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// run enters machine code, and serves it until it wants closures to go on.
//
//go:noescape
func run(c *context)

var _ = serve // only run calls it

func onCStackAddress() uintptr

//go:linkname cgocall runtime.cgocall
//go:noescape
func cgocall(function uintptr, argument unsafe.Pointer) int32

// runOnCStack enters machine code there, until it leaves. The program must be linked to C.
func runOnCStack(c *context) { cgocall(onCStackAddress(), unsafe.Pointer(c)) }

// goroutine returns Go's record of the running goroutine.
func goroutine() unsafe.Pointer

// checkGoRuntime makes sure that a goroutine's record starts as goroutineStart says.
func checkGoRuntime() error {
	var local byte
	g := (*goroutineStart)(goroutine())
	here := uintptr(unsafe.Pointer(&local))
	guardFits := int(g.stackGuard) < 0 || g.stackLow < g.stackGuard && g.stackGuard < g.stackHigh
	if g.stackLow > here || here >= g.stackHigh || !guardFits {
		return errors.New("this version of Go keeps goroutines in a form that fastjvm does not know")
	}
	if !rt.KnowsMutexes() {
		return errors.New("this version of Go keeps mutexes in a form that fastjvm does not know")
	}
	return nil
}
