package platform

import "github.com/fastjvm/fastjvm/internal/rt"

// sharingNatives are those of a VM that has no class data archive and writes none.
func sharingNatives() rt.Natives {
	return rt.Natives{
		"isDumpingClassList0()Z": rt.Constant(false),
		"isDumpingArchive0()Z":   rt.Constant(false),
		"isSharingEnabled0()Z":   rt.Constant(false),
		"getCDSConfigStatus()I":  rt.Constant(int32(0)),
		"needsClassInitBarrier0": rt.Func1(func(_ *rt.Thread, class rt.Handle) (bool, error) {
			return !class.Mirrored().Initialized.Load(), nil
		}),
		"getRandomSeedForDumping()J": rt.Constant(int64(0)),
		"initializeFromArchive":      rt.Nothing(),
		"defineArchivedModules":      rt.Proc0(func(t *rt.Thread) error { return t.VM.Archive.DefineModules(t) }),
		"logLambdaFormInvoker":       rt.Nothing(),
		"dumpClassList":              rt.Proc0(refuseDump),
		"dumpDynamicArchive":         rt.Proc0(refuseDump),
	}
}

func refuseDump(*rt.Thread) error {
	return rt.Errorf(rt.UnsupportedOperationException, "fastjvm has no class data sharing")
}
