package lang

import "github.com/fastjvm/fastjvm/internal/rt"

func shutdownNatives() rt.Natives {
	return rt.Natives{"beforeHalt()V": rt.Nothing(), "halt0(I)V": rt.Proc1(halt)}
}

func halt(t *rt.Thread, status int32) error {
	t.Halt(int(status))
	return nil
}
