package gcsim

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A name is a letter, counted from A.
type name int

const (
	stack       name = 0
	firstObject name = 1
	nameCount   name = 26
)

func (n name) String() string { return string(rune('A' + n)) }

const allocateVerb, referVerb, dropVerb = "a", "r", "k"

// A step is a line of the script.
type step struct {
	verb            string
	subject, target name
	cells           int
}

func (s step) String() string {
	if s.verb == allocateVerb {
		return fmt.Sprint(s.verb, " ", s.subject, s.cells)
	}
	return fmt.Sprint(s.verb, " ", s.subject, s.target)
}

// parseStep reports false, with no error, for a blank line or a comment.
func parseStep(line string) (s step, ok bool, err error) {
	line, _, _ = strings.Cut(line, "//")
	line, _, _ = strings.Cut(line, "#")
	words := strings.Fields(line)
	if len(words) == 0 {
		return s, false, nil
	}
	s.verb = strings.ToLower(words[0])
	if len(words) != 3 || s.verb != allocateVerb && s.verb != referVerb && s.verb != dropVerb {
		return s, false, fmt.Errorf(`%.40q is not like "a B 10" (allocate), "r A B" (refer) or "k A B" (drop)`, strings.TrimSpace(line))
	}
	if s.subject, err = parseName(words[1]); err != nil {
		return s, false, err
	}
	if s.verb != allocateVerb {
		if s.target, err = parseName(words[2]); err == nil && s.target == stack {
			err = errors.New("nothing can refer to A, the stack")
		}
	} else if s.subject == stack {
		err = errors.New("cannot allocate A, the stack; objects are B to Z")
	} else if s.cells, err = strconv.Atoi(words[2]); err != nil || s.cells < 1 {
		err = fmt.Errorf("the size %.40q is not a number of cells from 1 to %d", words[2], MaxSize)
	}
	return s, err == nil, err
}

func parseName(word string) (name, error) {
	letter := strings.ToUpper(word)[0]
	if len(word) != 1 || letter < 'A' || letter > 'Z' {
		return 0, fmt.Errorf("%.40q is not a name: A is the stack, and objects are B to Z", word)
	}
	return name(letter - 'A'), nil
}
