package services

import (
	"time"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// millisSinceFullCollection tells RMI when to collect again, so that dead remote objects are found.
func millisSinceFullCollection(t *rt.Thread) (int64, error) {
	age := time.Since(t.VM.Collector.Start())
	if full := t.VM.Collector.LastPause(gc.FullPause); full != nil {
		age -= full.End
	}
	return age.Milliseconds(), nil
}

// isPrivateFile reports whether only its owner can read or write a file, as a JMX password file must be.
func isPrivateFile(t *rt.Thread, name rt.Handle) (bool, error) {
	path, err := posix.Encode(t, name)
	if err != nil {
		return false, err
	}
	var status unix.Stat_t
	if err := posix.Do(t, func() error { return unix.Stat(path, &status) }); err != nil {
		return false, posix.IOException(err)
	}
	return status.Mode&(unix.S_IRGRP|unix.S_IWGRP|unix.S_IROTH|unix.S_IWOTH) == 0, nil
}
