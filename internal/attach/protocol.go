package attach

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
)

// In version 1, a request is five strings that each end in a zero byte: the version, a command and three arguments.
// A reply is a line with a status, and then text until the connection closes. Tools that know version 2 fall back on this one.

const (
	version        = "1"
	maxRequestSize = 1 << 20
)

// The statuses of a reply.
const (
	succeeded  = 0
	failed     = -1
	badVersion = 101
)

var errVersion = errors.New("the tool speaks another version of the protocol")

// arguments are those of a command. One that was not given is "".
type arguments [3]string

type request struct {
	command   string
	arguments arguments
	done      chan reply
}

type reply struct {
	status int
	text   string
}

func readRequest(from io.Reader) (r request, err error) {
	reader := bufio.NewReader(io.LimitReader(from, maxRequestSize))
	var spoken string
	for _, field := range []*string{&spoken, &r.command, &r.arguments[0], &r.arguments[1], &r.arguments[2]} {
		text, err := reader.ReadString(0)
		if err != nil {
			return r, err
		}
		*field = strings.TrimSuffix(text, "\x00")
		if spoken != version {
			return r, errVersion
		}
	}
	return r, nil
}

func (r request) writeTo(w io.Writer) error {
	_, err := io.WriteString(w, version+"\x00"+r.command+"\x00"+strings.Join(r.arguments[:], "\x00")+"\x00")
	return err
}

func (r reply) writeTo(w io.Writer) {
	_, _ = fmt.Fprintf(w, "%d\n%s", r.status, r.text) // the tool may have left
}
