package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxOptionsFile is the most bytes in a file of options.
const maxOptionsFile = 16 << 20

// arguments yields the words of a command line. It expands @files on demand, since those after the program are the program's.
type arguments struct {
	ready   []string // words that are not expanded again
	written []string
	// literal is set by --disable-@files.
	literal bool
}

// next takes a word, if there is one.
func (a *arguments) next() (word string, ok bool, err error) {
	for len(a.ready) == 0 {
		if len(a.written) == 0 {
			return "", false, nil
		}
		word, a.written = a.written[0], a.written[1:]
		switch {
		case a.literal:
			return word, true, nil
		case strings.HasPrefix(word, "--source") && strings.Contains(word, " ") && len(strings.Fields(word)) > 1:
			// The kernel passes all the options of a #! line as one word.
			a.written = append(strings.Fields(word), a.written...)
		case strings.HasPrefix(word, "@@"):
			return word[1:], true, nil
		case strings.HasPrefix(word, "@") && word != "@":
			text, err := readOptionsFile(word[1:])
			if err != nil {
				return "", false, err
			}
			a.ready = splitArgumentFile(text)
		default:
			return word, true, nil
		}
	}
	word, a.ready = a.ready[0], a.ready[1:]
	return word, true, nil
}

// rest returns the words that have not been taken.
func (a *arguments) rest() []string { return slices.Concat(a.ready, a.written) }

// readOptionsFile returns a file's bytes, or its text in UTF-8 if it starts with a byte-order mark.
func readOptionsFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("could not open `%s': %w", path, errors.Unwrap(err))
	}
	data, err := io.ReadAll(io.LimitReader(file, maxOptionsFile+1))
	if err = errors.Join(err, file.Close()); err != nil {
		return "", fmt.Errorf("could not read options: %w", err)
	}
	if len(data) > maxOptionsFile {
		return "", fmt.Errorf("%s is larger than %d MiB, the limit for a file of options", path, maxOptionsFile>>20)
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		return "", fmt.Errorf("%s is not a text file of options; save it as UTF-8", path)
	}
	return string(data), nil
}

// splitArgumentFile finds the words of an @file, by the rules in docs/usage.md.
func splitArgumentFile(text string) (words []string) {
	const blank, lineEnd = " \t\f\r\n", "\r\n"
	var (
		word   []byte
		inWord bool
		quote  byte // the one that is open, or 0
		quoted int  // the length of word at its last closing quote
	)
	for text != "" {
		c := text[0]
		text = text[1:]
		switch {
		case c == '\n' || c == '\r' || quote == 0 && strings.IndexByte(blank, c) >= 0:
			if inWord {
				words = append(words, string(word))
				word, inWord, quote, quoted = word[:0], false, 0, 0
			}
		case quote == 0 && c == '#':
			// As in java, a comment swallows the unquoted text that it touches.
			word, inWord = word[:quoted], false
			if end := strings.IndexAny(text, lineEnd); end >= 0 {
				text = text[end:]
			} else {
				text = ""
			}
		case quote == 0 && (c == '"' || c == '\''):
			quote, inWord = c, true
		case quote != 0 && c == quote:
			quote, quoted = 0, len(word)
		case quote != 0 && c == '\\':
			if text == "" || strings.IndexByte(lineEnd, text[0]) >= 0 {
				text = strings.TrimLeft(text, blank)
				inWord = text != ""
			} else {
				word, text = append(word, unescape(text[0])), text[1:]
			}
		default:
			word, inWord = append(word, c), true
		}
	}
	if inWord && len(word) > 0 {
		words = append(words, string(word))
	}
	return words
}

func unescape(c byte) byte {
	if i := strings.IndexByte("nrtf", c); i >= 0 {
		return "\n\r\t\f"[i]
	}
	return c
}

// splitOptions finds the words of a variable or of a -XX:VMOptionsFile, which have quotes but no escapes or comments.
func splitOptions(text, source string) (words []string, err error) {
	const blank = " \t\n\v\f\r"
	for text = strings.TrimLeft(text, blank); text != ""; text = strings.TrimLeft(text, blank) {
		var word strings.Builder
		for text != "" && strings.IndexByte(blank, text[0]) < 0 {
			part, rest, closed := text[:1], text[1:], true
			if part == `"` || part == "'" {
				part, rest, closed = strings.Cut(rest, part)
			}
			if !closed {
				return nil, errors.New("Unmatched quote in " + source)
			}
			word.WriteString(part)
			text = rest
		}
		words = append(words, word.String())
	}
	return words, nil
}

// pickUp returns the options in an environment variable, and says so on standard error after the prefix.
func pickUp(prefix, variable string) ([]string, error) {
	text, isSet := os.LookupEnv(variable)
	if !isSet {
		return nil, nil
	}
	fmt.Fprintf(os.Stderr, "%sPicked up %s: %s\n", prefix, variable, text)
	return splitOptions(text, "environment variable "+variable)
}
