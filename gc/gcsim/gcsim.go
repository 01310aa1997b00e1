// Package gcsim teaches garbage collection: it runs a script of allocations and
// references on the real collector, and prints the heap after each line.
//
// An object is an array of references, with an element for each letter, as long as its
// cells allow. All that is printed is read back from the heap and from weak roots.
package gcsim

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the most cells in a heap, which is printed as one row.
const MaxSize = 1000

// Options describe the heap.
type Options struct {
	Size        int  // in cells
	Generations bool // or else one compacted space
}

// Run runs a script up to its end, or its first error.
func Run(script io.Reader, out io.Writer, options Options) (err error) {
	if options.Size < 1 || options.Size > MaxSize {
		return fmt.Errorf("the size must be from 1 to %d cells, not %d", MaxSize, options.Size)
	}
	s, err := newSimulation(options, out)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.collector.Close()) }()
	lines := bufio.NewScanner(transform.NewReader(script, unicode.BOMOverride(transform.Nop)))
	number := 1
	for lines.Scan() {
		for line := range strings.SplitSeq(lines.Text(), "\r") { // a lone CR ends a line too
			if err := s.runLine(line); err != nil {
				return fmt.Errorf("line %d: %w", number, err)
			}
			number++
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d: longer than %d KiB", number, bufio.MaxScanTokenSize>>10)
	}
	return lines.Err()
}

func (s *simulation) runLine(line string) error {
	step, ok, err := parseStep(line)
	if !ok {
		return err
	}
	if step.verb == allocateVerb {
		err = s.allocate(step.subject, step.cells)
	} else {
		err = s.link(step.subject, step.target, step.verb == referVerb)
	}
	if err != nil {
		return err
	}
	return s.print(step.String(), s.references())
}
