package launch

import (
	"fmt"
	"strings"
)

const linkageProblem = "LinkageError occurred while loading main class "

// An Error says why a program could not be started.
type Error struct {
	// Problem starts as java's message does, since scripts look for that.
	Problem string
	Cause   error // may be nil
	Remedy  string
}

func (e *Error) Error() string {
	if e.Cause == nil {
		return e.Problem + "\n" + e.Remedy
	}
	lead := "Caused by: "
	if strings.HasPrefix(e.Problem, linkageProblem) {
		lead = "\t"
	}
	return fmt.Sprintf("%s\n%s%v\n%s", e.Problem, lead, e.Cause, e.Remedy)
}

func (e *Error) Unwrap() error { return e.Cause }
