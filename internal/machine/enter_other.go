//go:build !amd64

package machine

import (
	"errors"
	"runtime"
)

func run(c *context) { serve(c) } // never reached: New fails

func checkGoRuntime() error { return errors.New("there is no compiler for " + runtime.GOARCH) }

func runOnCStack(c *context) { run(c) }
