package jcmd

import (
	"errors"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// This file has the natives of DiagnosticCommandMBean.

const (
	beanClass    = "com/sun/management/internal/DiagnosticCommandImpl"
	commandInfo  = "com/sun/management/internal/DiagnosticCommandInfo"
	argumentInfo = "com/sun/management/internal/DiagnosticCommandArgumentInfo"
	aString      = "Ljava/lang/String;"
)

// Natives is an rt.Library.
func (c *Commands) Natives(class string) rt.Natives {
	if class != beanClass {
		return nil
	}
	return rt.Natives{
		"setNotificationEnabled":   rt.Nothing(), // the commands never change
		"getDiagnosticCommands":    rt.Func1(commandNames),
		"getDiagnosticCommandInfo": rt.Func2(describeCommands),
		"executeDiagnosticCommand": rt.Func2(c.execute),
	}
}

func (c *Commands) execute(t *rt.Thread, _, line rt.Handle) (rt.Handle, error) {
	if line.IsNull() {
		return rt.Handle{}, rt.NullPointer()
	}
	output, err := c.Run(t, bean, line.Text())
	if problem, isMisuse := errors.AsType[UsageError](err); isMisuse {
		err = rt.Errorf(rt.IllegalArgumentException, "%s", string(problem))
	}
	if err != nil {
		return rt.Handle{}, err
	}
	return t.NewStringFromChars(classfile.DecodeText(output))
}

func commandNames(t *rt.Thread, _ rt.Handle) (rt.Handle, error) {
	return rt.MapToArray(t, t.VM.Known.String, offered(t.VM, bean), func(c command) (rt.Handle, error) { return t.NewString(c.name) })
}

// describeCommands is given only what commandNames has returned.
func describeCommands(t *rt.Thread, _, names rt.Handle) (rt.Handle, error) {
	class, err := t.BootClass(commandInfo)
	if err != nil {
		return rt.Handle{}, err
	}
	wanted := make([]command, names.Length())
	for i := range wanted {
		wanted[i], _ = find(t.VM, bean, names.Element(int32(i)).Text())
	}
	return rt.MapToArray(t, class, wanted, func(c command) (rt.Handle, error) {
		const enabled, summary, rest = true, "(" + aString + aString + aString, "ZLjava/util/List;)V"
		parameters, err := describeParameters(t, c.parameters)
		if err != nil {
			return rt.Handle{}, err
		}
		if class.FieldNamed("permissionClass") == nil {
			return t.New(commandInfo, summary+rest, c.name, c.description, c.impact, enabled, parameters)
		}
		var permissionClass any
		if c.permission != "" {
			permissionClass = "java.lang.management.ManagementPermission"
		}
		return t.New(commandInfo, summary+aString+aString+aString+rest,
			c.name, c.description, c.impact, permissionClass, orNull(c.permission), nil, enabled, parameters)
	})
}

// describeParameters returns a List.
func describeParameters(t *rt.Thread, parameters []parameter) (rt.Handle, error) {
	class, err := t.BootClass(argumentInfo)
	if err != nil {
		return rt.Handle{}, err
	}
	positionals := 0
	array, err := rt.MapToArray(t, class, parameters, func(p parameter) (rt.Handle, error) {
		const descriptor, isMultiple = "(" + aString + aString + aString + aString + "ZZZI)V", false
		position := -1
		if p.isPositional {
			position = positionals
			positionals++
		}
		return t.New(argumentInfo, descriptor,
			p.name, p.description, string(p.kind), orNull(p.initial), p.isMandatory, !p.isPositional, isMultiple, position)
	})
	if err != nil {
		return rt.Handle{}, err
	}
	return t.HoldResult(t.CallStatic("java/util/Arrays", "asList", "([Ljava/lang/Object;)Ljava/util/List;", array))
}

func orNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}
