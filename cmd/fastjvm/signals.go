package main

import (
	"os"
	"os/signal"
	"sync"
	"syscall"

	"github.com/fastjvm/fastjvm/internal/boot"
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
	setHandler(s, ignoreHandler)
}

func (*processSignals) Restore(s syscall.Signal) {
	signal.Reset(s)
	setHandler(s, defaultHandler)
}

func (*processSignals) IsIgnored(s syscall.Signal) bool { return actionOf(s).handler == ignoreHandler }

// startVM makes the VM, and has SIGQUIT print a thread dump unless -Xrs forbids. One that comes early waits for the VM.
func (c *command) startVM() (*boot.VM, error) {
	if c.config.Signals == nil {
		inherit(syscall.SIGQUIT)
		return boot.Start(c.config)
	}
	quit := make(chan os.Signal, 1)
	signal.Notify(quit, syscall.SIGQUIT)
	vm, err := boot.Start(c.config)
	if err != nil {
		return nil, err
	}
	go func() {
		for range quit {
			if err := vm.WriteThreadDump(os.Stdout, c.printConcurrentLocks); err != nil {
				warn("%v", err)
			}
		}
	}()
	return vm, nil
}

// surviveBrokenPipes makes it an error to log to a standard stream whose reader has gone, where Go would end the process.
// Ignoring the signal would do that too, but child processes would inherit it.
func surviveBrokenPipes() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }
