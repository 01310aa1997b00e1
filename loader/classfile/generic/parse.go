package generic

import "strings"

// ParseType reads a field's signature.
func ParseType(text string) Type { return (&parser{text}).javaType() }

// ParseClass reads a class's signature.
func ParseClass(text string) (s ClassSignature) {
	p := &parser{text}
	s.TypeParameters = p.typeParameters()
	s.Supertypes = p.typesUpTo("")
	return s
}

// ParseMethod reads a method's signature.
func ParseMethod(text string) (s MethodSignature) {
	p := &parser{text}
	s.TypeParameters = p.typeParameters()
	p.take("(")
	s.Parameters = p.typesUpTo(")")
	s.Result = p.javaType()
	s.Throws = p.typesUpTo("")
	return s
}

type parser struct{ rest string }

func (p *parser) take(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *parser) nameUpTo(delimiters string) (name string) {
	end := strings.IndexAny(p.rest, delimiters)
	if end < 0 {
		end = len(p.rest)
	}
	name, p.rest = p.rest[:end], p.rest[end:]
	return name
}

// typesUpTo reads types, and then the text that closes their list.
func (p *parser) typesUpTo(end string) (types []Type) {
	for p.rest != "" && (end == "" || !p.take(end)) {
		types = append(types, p.javaType())
	}
	return types
}

func (p *parser) javaType() Type {
	p.take("^")
	if p.rest == "" {
		return Type{}
	}
	letter := p.rest[:1]
	p.rest = p.rest[1:]
	switch letter {
	case "[":
		return Type{Kind: Array, Of: new(p.javaType())}
	case "*":
		return Type{Kind: Unbounded}
	case "+":
		return Type{Kind: Extends, Of: new(p.javaType())}
	case "-":
		return Type{Kind: Super, Of: new(p.javaType())}
	case "T":
		defer p.take(";")
		return Type{Kind: Variable, Name: p.nameUpTo(";")}
	case "L":
		defer p.take(";")
		return p.classType()
	}
	return Type{Kind: Primitive, Name: letter}
}

func (p *parser) classType() Type {
	t := Type{Kind: Class, Name: p.nameUpTo("<;")}
	for p.take("<") {
		t.Arguments = p.typesUpTo(">")
		if p.take(".") {
			inner := strings.ReplaceAll(p.nameUpTo("<;"), ".", "$")
			t = Type{Kind: Class, Name: t.Name + "$" + inner, Of: new(t)}
		}
	}
	return t
}

// typeParameters reads what a generic class or method starts with, if that is there.
func (p *parser) typeParameters() (parameters []Parameter) {
	if !p.take("<") {
		return nil
	}
	for p.rest != "" && !p.take(">") {
		parameter := Parameter{Name: p.nameUpTo(":")}
		for p.take(":") {
			if onlyInterfaces := strings.HasPrefix(p.rest, ":"); !onlyInterfaces {
				parameter.Bounds = append(parameter.Bounds, p.javaType())
			}
		}
		parameters = append(parameters, parameter)
	}
	return parameters
}
