package cache

import (
	"debug/elf"
	"errors"
	"fmt"
	"sync"
)

// BuildID returns what tells this executable from any other that Go has built.
var BuildID = sync.OnceValues(func() (string, error) {
	executable, err := elf.Open("/proc/self/exe")
	if err != nil {
		return "", fmt.Errorf("cannot tell which build is running: %w", err)
	}
	defer func() { _ = executable.Close() }() // it was only read
	const shortestID = 32
	note := executable.Section(".note.go.buildid")
	if note == nil || note.Size < shortestID {
		return "", errors.New("the executable has no Go build ID")
	}
	id, err := note.Data()
	return string(id), err
})
