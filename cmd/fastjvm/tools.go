package main

import (
	"time"

	"github.com/fastjvm/fastjvm/internal/attach"
	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/profiling"
)

// toolOptions say whether the JDK's tools see this process, and whether and when they may attach.
type toolOptions struct {
	attach.Options
	refusesAttach, listensAtOnce bool
	// Either of these keeps the counters from being published.
	hasNoPerfData, hasPrivatePerfData bool
	samplingInterval                  time.Duration

	// vm is nil until it has started, and server also if attaching is refused.
	vm     *boot.VM
	server *attach.Server
}

// offer readies the server and publishes the counters. If no signal can ask for the server, it starts at once.
func (o *toolOptions) offer(vm *boot.VM) {
	o.vm = vm
	if !o.refusesAttach {
		o.server = attach.NewServer(vm, o.Options)
		removeAtDeath(attach.SocketPath(), asFile)
		if vm.Options.Signals == nil {
			warnOf(o.server.StartWithoutSignals())
		} else if o.listensAtOnce {
			warnOf(o.server.Start())
		}
	}
	if o.hasNoPerfData || o.hasPrivatePerfData {
		return
	}
	// As on HotSpot, a program that has no temporary folder runs unseen, and without a word.
	if place, err := vm.PublishCounters(!o.refusesAttach, o.samplingInterval); err == nil {
		removeAtDeath(place.File, asFile)
		removeAtDeath(place.Folder, asFolder)
	}
}

// takesSignal reports whether a SIGQUIT has come from a tool that wants to attach, and then lets it.
func (o *toolOptions) takesSignal() bool {
	if o.server == nil || !attach.IsWanted() {
		return false
	}
	warnOf(o.server.Start())
	return true
}

func (o *toolOptions) shareProfiles(live profiling.Live) {
	if o.server != nil {
		o.server.ShareProfiles(live)
	}
}

func (o *toolOptions) withdraw() {
	if o.vm != nil {
		o.vm.Counters.Withdraw()
	}
	if o.server != nil {
		o.server.Close()
	}
}

func warnOf(err error) {
	if err != nil {
		warn("%v", err)
	}
}
