package disasm

import (
	"strings"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A signature reads a descriptor or a generic signature (JVMS §4.7.9.1), and spells its parts as Java source does.
// The VM never checks signatures, so it takes any text: each step consumes some, and it stops at the end.
type signature struct{ rest string }

const object = "java.lang.Object"

// signatureOf returns the generic signature among the attributes, or else the descriptor.
func signatureOf(pool *classfile.Pool, attributes classfile.Attributes, descriptor string) *signature {
	if generic := pool.UTF8(attributes.Index(pool, "Signature")); generic != "" {
		descriptor = generic
	}
	return &signature{Printable(descriptor)}
}

func (s *signature) take(prefix string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, prefix)
	return found
}

func (s *signature) nameUpTo(delimiters string) (name string) {
	end := strings.IndexAny(s.rest, delimiters)
	if end < 0 {
		end = len(s.rest)
	}
	name, s.rest = s.rest[:end], s.rest[end:]
	return strings.ReplaceAll(name, "/", ".")
}

// typesUpTo reads types, and then the text that closes their list.
func (s *signature) typesUpTo(end string) (types []string) {
	for s.rest != "" && (end == "" || !s.take(end)) {
		types = append(types, s.javaType())
	}
	return types
}

func (s *signature) javaType() string {
	if s.rest == "" {
		return ""
	}
	letter := s.rest[0]
	s.rest = s.rest[1:]
	switch letter {
	case '[':
		return s.javaType() + "[]"
	case '*':
		return "?"
	case '+':
		return "? extends " + s.javaType()
	case '-':
		return "? super " + s.javaType()
	case '^':
		return s.javaType()
	case 'L', 'T':
		name := s.nameUpTo("<;")
		for s.take("<") {
			name += "<" + strings.Join(s.typesUpTo(">"), ", ") + ">" + s.nameUpTo("<;")
		}
		s.take(";")
		return name
	}
	return classfile.Type(letter).Keyword()
}

// typeParameters reads what a generic class or method starts with, if that is there.
func (s *signature) typeParameters() string {
	if !s.take("<") {
		return ""
	}
	var parameters []string
	for s.rest != "" && !s.take(">") {
		parameter, joint := s.nameUpTo(":"), " extends "
		for s.take(":") {
			if strings.HasPrefix(s.rest, ":") {
				continue // only interfaces bound it
			}
			if bound := s.javaType(); bound != object {
				parameter, joint = parameter+joint+bound, " & "
			}
		}
		parameters = append(parameters, parameter)
	}
	return "<" + strings.Join(parameters, ", ") + ">"
}
