package rt

import (
	"fmt"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/loader"
)

// Known holds the classes, and the offsets of the fields, that the VM uses too often to look up.
type Known struct {
	Object, String, Class, ClassLoader, Thread, Throwable, MemberName *loader.Class

	StringValue, StringCoder uint32
	MirrorClass              uint32 // Class.vmClass, a heap.ClassID
	HandleForm, FormEntry    uint32 // MethodHandle.form, LambdaForm.vmentry
	MemberTarget             uint32 // MemberName.vmTarget
	Referent                 uint32 // Reference.referent
	ScopedValueCache         uint32 // Thread.vmScopedValueCache

	softReference, stackOverflowError *loader.Class
	threadRun, threadExit             *loader.Method

	className, loaderIndex                       uint32
	eetop, interrupted, threadStatus, threadName uint32
	threadHolder                                 uint32 // 0 if Thread itself has the status
	stillborn                                    uint32 // 0 if there is no Thread.stop
	scopedValueBindings                          uint32 // 0 if there are no scoped values
	backtrace, traceDepth                        uint32
}

// LoadKnown gives a new VM its registry of classes, unless a snapshot has, and fills in Known. It runs no Java code.
func (t *Thread) LoadKnown() (err error) {
	vm := t.VM
	if vm.Classes == nil {
		if vm.Classes, err = loader.NewRegistry(t, vm.Heap(), vm.Image, vm.BootPath, vm.Engine.Uncompiled); err != nil {
			return err
		}
	}
	vm.Classes.EnablePreview, vm.Classes.Verification, vm.Classes.Contention = vm.EnablePreview, vm.Verification, vm.Contention
	vm.Classes.Ledger = vm.Ledger
	class := func(name string) *loader.Class {
		c, failure := t.BootClass(name)
		if failure != nil {
			err = failure
			return t.VM.Classes.Object
		}
		return c
	}
	offset := func(c *loader.Class, name string) uint32 {
		if f := c.FieldNamed(name); f != nil {
			return f.Offset
		}
		if err == nil {
			err = fmt.Errorf("%v has no field %s", c, name)
		}
		return 0
	}
	k := &t.VM.Known
	k.Object, k.String = vm.Classes.Object, class("java/lang/String")
	k.Class, k.Thread = class("java/lang/Class"), class("java/lang/Thread")
	k.StringValue, k.StringCoder, k.MirrorClass = offset(k.String, "value"), offset(k.String, "coder"), offset(k.Class, "vmClass")
	k.className = offset(k.Class, "name")
	k.HandleForm = offset(class("java/lang/invoke/MethodHandle"), "form")
	k.FormEntry = offset(class("java/lang/invoke/LambdaForm"), "vmentry")
	k.MemberName = class("java/lang/invoke/MemberName")
	k.MemberTarget = offset(k.MemberName, "vmTarget")

	k.threadName = offset(k.Thread, "name")
	k.eetop, k.interrupted = offset(k.Thread, "eetop"), offset(k.Thread, "interrupted")
	if bindings := k.Thread.FieldNamed("scopedValueBindings"); bindings != nil {
		k.scopedValueBindings, k.ScopedValueCache = bindings.Offset, offset(k.Thread, "vmScopedValueCache")
	}
	if stillborn := k.Thread.FieldNamed("stillborn"); stillborn != nil {
		k.stillborn = stillborn.Offset
	}
	k.threadRun, k.threadExit = k.Thread.DeclaredMethod("run", "()V"), k.Thread.DeclaredMethod("exit", "()V")
	withStatus := k.Thread
	if holder := k.Thread.FieldNamed("holder"); holder != nil {
		k.threadHolder, withStatus = holder.Offset, class("java/lang/Thread$FieldHolder")
	}
	k.threadStatus = offset(withStatus, "threadStatus")

	k.stackOverflowError = class("java/lang/StackOverflowError")
	k.backtrace, k.traceDepth = offset(k.stackOverflowError, "backtrace"), offset(k.stackOverflowError, "depth")
	k.Throwable, k.ClassLoader = class("java/lang/Throwable"), class("java/lang/ClassLoader")
	k.loaderIndex = offset(k.ClassLoader, "vmIndex")
	t.VM.Collector.SetClasses(classRoots{t.VM})
	soft := class("java/lang/ref/SoftReference")
	t.VM.Collector.SetReferenceFields(gc.ReferenceFields{Referent: offset(soft, "referent"), Next: offset(soft, "next"),
		Discovered: offset(soft, "discovered"), Timestamp: offset(soft, "timestamp")})
	k.softReference, k.Referent = soft, offset(soft, "referent")
	return err
}
