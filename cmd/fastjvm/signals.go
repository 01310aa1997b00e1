package main

import (
	"os"
	"os/signal"
	"sync"
	"syscall"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/sigaction"
)

// processSignals hands the process's signals to the VM. It implements platform.Signals.
type processSignals struct {
	start    sync.Once
	received chan os.Signal
	deliver  sync.Map // of syscall.Signal to func()
}

func (p *processSignals) Catch(s syscall.Signal, deliver func()) {
	p.start.Do(func() {
		const backlog = 16
		p.received = make(chan os.Signal, backlog)
		go p.forward()
	})
	p.deliver.Store(s, deliver)
	signal.Notify(p.received, s)
	handToGo(s)
}

func (p *processSignals) forward() {
	for s := range p.received {
		deliver, _ := p.deliver.Load(s)
		deliver.(func())()
	}
}

func (p *processSignals) Ignore(s syscall.Signal) {
	if s == syscall.SIGURG { // which is ignored by default, and whose action the VM depends on
		p.Restore(s)
		return
	}
	signal.Ignore(s)
	setHandler(s, sigaction.Ignore)
}

func (*processSignals) Restore(s syscall.Signal) {
	signal.Reset(s)
	setHandler(s, sigaction.Default)
}

func (*processSignals) IsIgnored(s syscall.Signal) bool {
	return sigaction.Of(s).Handler == sigaction.Ignore
}

// startVM makes the VM, and has SIGQUIT let a tool attach or print a thread dump, unless -Xrs forbids. One that comes early waits.
func (c *command) startVM() (*boot.VM, error) {
	quit := make(chan os.Signal, 1)
	if c.config.Signals == nil {
		inherit(syscall.SIGQUIT)
	} else {
		signal.Notify(quit, syscall.SIGQUIT)
	}
	vm, err := boot.New(c.config)
	if err != nil {
		return nil, err
	}
	// An agent's premain may take long, or attach to its own VM.
	return vm, vm.Boot(func(t *rt.Thread) error {
		t.Blocking(func() { c.tools.offer(vm) })
		go c.answerQuits(vm, quit)
		return nil
	})
}

func (c *command) answerQuits(vm *boot.VM, quit <-chan os.Signal) {
	for range quit {
		if c.tools.takesSignal() {
			continue
		}
		if err := vm.WriteThreadDump(os.Stdout, c.printConcurrentLocks); err != nil {
			warn("%v", err)
		}
	}
}

// surviveBrokenPipes makes it an error to log to a standard stream whose reader has gone, where Go would end the process.
// Ignoring the signal would do that too, but child processes would inherit it.
func surviveBrokenPipes() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }
