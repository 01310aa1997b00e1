package files

import (
	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func (l *library) consoleNatives() rt.Natives {
	return rt.Natives{
		"encoding":  rt.Func0(consoleEncoding),
		"istty":     rt.Func0(l.isInteractive),
		"ttyStatus": rt.Func0(l.terminalStreams),
		"echo":      rt.Func1(setEcho),
	}
}

// consoleEncoding is null: a terminal has no encoding apart from the locale's.
func consoleEncoding(*rt.Thread) (rt.Handle, error) { return rt.Handle{}, nil }

func (l *library) isInteractive(*rt.Thread) (bool, error) {
	return l.host.IsTerminal(unix.Stdin) && l.host.IsTerminal(unix.Stdout), nil
}

// terminalStreams has bit n set if descriptor n is a terminal.
func (l *library) terminalStreams(*rt.Thread) (streams int32, err error) {
	for fd := unix.Stdin; fd <= unix.Stderr; fd++ {
		if l.host.IsTerminal(fd) {
			streams |= 1 << fd
		}
	}
	return streams, nil
}

func setEcho(_ *rt.Thread, on bool) (wasOn bool, err error) {
	settings, err := unix.IoctlGetTermios(unix.Stdin, unix.TCGETS)
	if err != nil {
		return false, posix.IOException(err)
	}
	wasOn = settings.Lflag&unix.ECHO != 0
	settings.Lflag &^= unix.ECHO
	if on {
		settings.Lflag |= unix.ECHO
	}
	return wasOn, posix.IOException(unix.IoctlSetTermios(unix.Stdin, unix.TCSETS, settings))
}
