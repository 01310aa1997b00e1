package instrument

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/verify"
)

// An event is a class file that transformers are to see.
type event struct {
	loader *loader.Loader
	// name is "" if it is not known.
	name   string
	domain rt.Handle
	// redefined is nil for a class that is being loaded.
	redefined *loader.Class
	// from is the first kind of transformer that takes part.
	from kind
}

func (e event) module() *loader.Module {
	switch {
	case e.redefined != nil:
		return e.redefined.Module
	case e.name == "":
		return e.loader.Unnamed
	}
	return e.loader.ModuleOf(e.name[:max(strings.LastIndexByte(e.name, '/'), 0)])
}

// Transform implements rt.Agents.
func (a *Agents) Transform(t *rt.Thread, l *loader.Loader, name string, domain rt.Handle, data []byte) (loader.Transformation, error) {
	return a.transform(t, event{loader: l, name: name, domain: domain}, data), nil
}

// transform passes a file through the agents, each of which gets what the one before has made of it.
func (a *Agents) transform(t *rt.Thread, e event, file []byte) (result loader.Transformation) {
	data, isChanged := file, false
	for k := e.from; k < kinds; k++ {
		for _, ag := range a.list() {
			changed := ag.transform(t, e, k, data)
			if len(changed) == 0 {
				continue
			}
			if k == retransforming && result.Base == nil {
				result.Base = data
			}
			data, isChanged = changed, true
		}
	}
	if isChanged {
		a.letRead(t, e.module())
	}
	if !bytes.Equal(data, file) {
		result.Data = data
	}
	return result
}

// transform returns nil if the transformers have changed nothing. What they throw is dropped, as the specification asks.
func (ag *agent) transform(t *rt.Thread, e event, k kind, data []byte) []byte {
	const descriptor = "(Ljava/lang/Module;Ljava/lang/ClassLoader;Ljava/lang/String;Ljava/lang/Class;Ljava/security/ProtectionDomain;[BZ)[B"
	if !ag.hasTransformers[k].Load() {
		return nil
	}
	if _, isBusy := ag.busy.LoadOrStore(t, nil); isBusy {
		return nil
	}
	defer ag.busy.Delete(t)
	defer t.Release(t.Held())
	var name, redefined, changed rt.Handle
	buffer, err := t.NewBytes(data)
	if err == nil && e.name != "" {
		name, err = t.NewString(e.name)
	}
	if err == nil && e.redefined != nil {
		redefined, err = t.Mirror(e.redefined)
	}
	if err == nil {
		changed, err = t.HoldResult(t.CallVirtual(t.Hold(ag.object.Ref()), "transform", descriptor,
			t.HoldCell(e.module().Object), t.HoldCell(e.loader.Object), name, redefined, e.domain, buffer, k == retransforming))
	}
	if err != nil || changed.IsNull() {
		t.Discard(err)
		return nil
	}
	return slices.Clone(rt.Elements[byte](changed))
}

// letRead has a named module read the unnamed ones of the boot and the system loader, since changed code may call an agent's.
func (a *Agents) letRead(t *rt.Thread, m *loader.Module) {
	if !m.IsNamed() || !a.addReader(m) {
		return
	}
	defer t.Release(t.Held())
	_, err := t.CallStatic("jdk/internal/module/Modules", "transformedByAgent", "(Ljava/lang/Module;)V", t.HoldCell(m.Object))
	t.Discard(err)
}

// addReader reports whether the module is a new one. Its index may have been that of one that is unloaded.
func (a *Agents) addReader(m *loader.Module) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.readers == nil {
		a.readers = map[int32]*loader.Module{}
	}
	isNew := a.readers[m.Index] != m
	a.readers[m.Index] = m
	return isNew
}

// Without agents, the VM loads the boot loader's classes ahead of the program, which cannot tell. An agent that comes late could.
// So it is shown each class that had yet to be initialised then, as if that were loaded at its first use.

func (a *Agents) noteUnshown(t *rt.Thread) {
	unshown := map[*loader.Class]bool{}
	for _, c := range t.VM.Classes.Classes() {
		if c.Loader.IsBoot() && c.IsModifiable() && !c.Initialized.Load() {
			unshown[c] = true
		}
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.unshown = unshown
}

// takeUnshown reports whether the class was one.
func (a *Agents) takeUnshown(c *loader.Class) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	was := a.unshown[c]
	delete(a.unshown, c)
	return was
}

// Initializing implements rt.Agents.
func (a *Agents) Initializing(t *rt.Thread, c *loader.Class) {
	if !a.takeUnshown(c) {
		return
	}
	changed := a.transform(t, event{loader: c.Loader, name: c.Name}, c.BaseFile())
	if changed.Data == nil {
		return
	}
	r, err := c.NewRedefinition(changed.Data, changed.Base)
	if err == nil {
		err = verify.Link(t, r.Draft)
	}
	if err == nil {
		apply(t, []*loader.Redefinition{r})
		return
	}
	t.VM.Complain(t, fmt.Sprintf("fastjvm warning: %v was loaded before the agent, whose change is left out (%v); "+
		"give the agent with -javaagent\n", c, t.Describe(err)))
}
