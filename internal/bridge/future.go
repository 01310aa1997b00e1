package bridge

import (
	"context"
	"fmt"
	"reflect"

	"github.com/fastjvm/fastjvm/internal/rt"
)

const (
	futureClass = "java/util/concurrent/Future"
	stageClass  = "java/util/concurrent/CompletionStage"
)

var (
	futureGet     = Member{Class: futureClass, Name: "get()Ljava/lang/Object;"}
	stageToFuture = Member{Class: stageClass, Name: "toCompletableFuture()Ljava/util/concurrent/CompletableFuture;"}
)

// Await waits for a Future. It does not claim that, so other calls can go on using it after the context has ended.
func Await[T any](ctx context.Context, future *Object) (T, error) {
	return resultOf[T](future.do(ctx, func(c *caller, future rt.Handle) (any, error) {
		value, err := c.await(future)
		if err != nil {
			return nil, err
		}
		result := new(T)
		return result, c.assignObject(reflect.ValueOf(result).Elem(), value)
	}))
}

func (c *caller) await(future rt.Handle) (_ rt.Handle, err error) {
	// A minimal stage is a CompletableFuture that refuses get.
	if class := future.Class(); isA(class, "java/util/concurrent/CompletableFuture") || isA(class, stageClass) && !isA(class, futureClass) {
		future, err = objectOf(c.runMember(&stageToFuture, javaValue{object: future}))
	} else if !isA(class, futureClass) {
		err = fmt.Errorf("a %s is no Future or CompletionStage", goText(class.String()))
	}
	if err != nil {
		return rt.Handle{}, err
	}
	get, err := c.resolveMember(&futureGet)
	if err != nil {
		return rt.Handle{}, err
	}
	value, err := c.HoldResult(c.invoke(get.method.Method, []javaValue{{object: future}}))
	if err == nil || !c.IsException(err, "java/util/concurrent/ExecutionException") {
		return value, err
	}
	thrown := c.Catch(err)
	if cause := thrown.Get("cause"); !cause.IsNull() {
		thrown = cause
	}
	return rt.Handle{}, c.Throw(thrown.Ref())
}
