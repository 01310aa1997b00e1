package jcmd

import (
	"slices"
	"strconv"
	"strings"
)

// A kind is the type of a parameter, as help and the bean name it.
type kind string

const (
	boolean kind = "BOOLEAN"
	integer kind = "INT"
	text    kind = "STRING"
)

// A parameter is an option, which is given as name or name=value, or else is known by its position.
type parameter struct {
	name, description string
	kind              kind
	// initial is the default, or "" if there is none.
	initial                   string
	isPositional, isMandatory bool
}

func toggle(name, description string) parameter {
	return parameter{name: name, description: description, kind: boolean, initial: "false"}
}

func positional(name, description string) parameter {
	return parameter{name: name, description: description, kind: text, isPositional: true, isMandatory: true}
}

// arguments are the values that were given, by the names of their parameters. They have been checked.
type arguments map[string]string

func (a arguments) isOn(name string) bool { return a[name] == "true" }

// split cuts a line at the spaces that are not within single or double quotes, and drops those.
func split(line string) (words []string, err error) {
	var word []byte
	var quote byte
	isInWord := false
	for _, c := range []byte(line + " ") {
		switch {
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
			word = append(word, c)
		case c == '\'' || c == '"':
			quote, isInWord = c, true
		case c != ' ' && c != '\t' && c != '\n':
			word, isInWord = append(word, c), true
		case isInWord:
			words = append(words, string(word))
			word, isInWord = word[:0], false
		}
	}
	if quote != 0 {
		return nil, misuse("Format error in diagnostic command arguments: a quote is not closed")
	}
	return words, nil
}

func (c command) parse(words []string) (arguments, error) {
	if len(c.parameters) == 0 && len(words) > 0 {
		return nil, misuse("The argument list of this diagnostic command should be empty.")
	}
	given := arguments{}
	for _, word := range words {
		p, value, found := c.parameterFor(word, given)
		if !found {
			name, _, _ := strings.Cut(word, "=")
			return nil, misuse("Unknown argument '%s' in diagnostic command.", name)
		}
		if _, isRepeated := given[p.name]; isRepeated {
			return nil, misuse("Duplicates in diagnostic command arguments: '%s'", p.name)
		}
		checked, err := p.check(value)
		if err != nil {
			return nil, err
		}
		given[p.name] = checked
	}
	for _, p := range c.parameters {
		if p.isMandatory && given[p.name] == "" {
			return nil, misuse("The argument '%s' is mandatory.", p.name)
		}
	}
	return given, nil
}

// parameterFor finds the parameter that a word names, or else the next positional one. A mistyped option is not taken for that.
func (c command) parameterFor(word string, given arguments) (p parameter, value string, found bool) {
	name, value, hasValue := strings.Cut(word, "=")
	at := slices.IndexFunc(c.parameters, func(p parameter) bool { return p.name == name && (hasValue || !p.isPositional) })
	if at < 0 && !strings.HasPrefix(word, "-") {
		value = word
		at = slices.IndexFunc(c.parameters, func(p parameter) bool {
			_, isGiven := given[p.name]
			return p.isPositional && !isGiven
		})
	}
	if at < 0 {
		return p, "", false
	}
	return c.parameters[at], value, true
}

// check returns a value in its usual spelling.
func (p parameter) check(value string) (string, error) {
	switch p.kind {
	case boolean:
		isOn := value == "" || strings.EqualFold(value, "true")
		if !isOn && !strings.EqualFold(value, "false") {
			return "", misuse("Boolean parsing error in command argument '%s'. Could not parse: %s.", p.name, value)
		}
		return strconv.FormatBool(isOn), nil
	case integer:
		if _, err := strconv.Atoi(value); err != nil {
			return "", misuse("Integer parsing error in command argument '%s'. Could not parse: %s.", p.name, value)
		}
	}
	return value, nil
}
