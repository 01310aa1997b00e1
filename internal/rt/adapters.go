package rt

// The adapters from Go functions to natives, one for each number of parameters: Func with a result, Proc without.
// Go inlines nothing into a closure whose maker is itself inlined, hence the directives.

// Func0 makes a Native from a function with 0 parameters and a result.
//
//go:noinline
func Func0[R any](fn func(*Thread) (R, error)) Native {
	return Native{func(t *Thread, _ Frame) (Value, error) {
		return result(fn(t))
	}, fn}
}

// Proc0 is Func0 for a void method.
//
//go:noinline
func Proc0(fn func(*Thread) error) Native {
	return Native{func(t *Thread, _ Frame) (Value, error) {
		return 0, fn(t)
	}, fn}
}

// Func1 makes a Native from a function with 1 parameter and a result.
//
//go:noinline
func Func1[A, R any](fn func(*Thread, A) (R, error)) Native {
	return Native{func(t *Thread, f Frame) (Value, error) {
		return result(fn(t, argument[A](t, &f)))
	}, fn}
}

// Proc1 is Func1 for a void method.
//
//go:noinline
func Proc1[A any](fn func(*Thread, A) error) Native {
	return Native{func(t *Thread, f Frame) (Value, error) {
		return 0, fn(t, argument[A](t, &f))
	}, fn}
}

// Func2 makes a Native from a function with 2 parameters and a result.
//
//go:noinline
func Func2[A, B, R any](fn func(*Thread, A, B) (R, error)) Native {
	return Native{func(t *Thread, f Frame) (Value, error) {
		return result(fn(t, argument[A](t, &f), argument[B](t, &f)))
	}, fn}
}

// Proc2 is Func2 for a void method.
//
//go:noinline
func Proc2[A, B any](fn func(*Thread, A, B) error) Native {
	return Native{func(t *Thread, f Frame) (Value, error) {
		return 0, fn(t, argument[A](t, &f), argument[B](t, &f))
	}, fn}
}

// Func3 makes a Native from a function with 3 parameters and a result.
//
//go:noinline
func Func3[A, B, C, R any](fn func(*Thread, A, B, C) (R, error)) Native {
	return Native{func(t *Thread, f Frame) (Value, error) {
		return result(fn(t, argument[A](t, &f), argument[B](t, &f), argument[C](t, &f)))
	}, fn}
}

// Proc3 is Func3 for a void method.
//
//go:noinline
func Proc3[A, B, C any](fn func(*Thread, A, B, C) error) Native {
	return Native{func(t *Thread, f Frame) (Value, error) {
		return 0, fn(t, argument[A](t, &f), argument[B](t, &f), argument[C](t, &f))
	}, fn}
}

// Func4 makes a Native from a function with 4 parameters and a result.
//
//go:noinline
func Func4[A, B, C, D, R any](fn func(*Thread, A, B, C, D) (R, error)) Native {
	return Native{func(t *Thread, f Frame) (Value, error) {
		return result(fn(t, argument[A](t, &f), argument[B](t, &f), argument[C](t, &f), argument[D](t, &f)))
	}, fn}
}

// Proc4 is Func4 for a void method.
//
//go:noinline
func Proc4[A, B, C, D any](fn func(*Thread, A, B, C, D) error) Native {
	return Native{func(t *Thread, f Frame) (Value, error) {
		return 0, fn(t, argument[A](t, &f), argument[B](t, &f), argument[C](t, &f), argument[D](t, &f))
	}, fn}
}

// Func5 makes a Native from a function with 5 parameters and a result.
//
//go:noinline
func Func5[A, B, C, D, E, R any](fn func(*Thread, A, B, C, D, E) (R, error)) Native {
	return Native{func(t *Thread, f Frame) (Value, error) {
		return result(fn(t, argument[A](t, &f), argument[B](t, &f), argument[C](t, &f), argument[D](t, &f), argument[E](t, &f)))
	}, fn}
}

// Proc5 is Func5 for a void method.
//
//go:noinline
func Proc5[A, B, C, D, E any](fn func(*Thread, A, B, C, D, E) error) Native {
	return Native{func(t *Thread, f Frame) (Value, error) {
		return 0, fn(t, argument[A](t, &f), argument[B](t, &f), argument[C](t, &f), argument[D](t, &f), argument[E](t, &f))
	}, fn}
}

// Func6 makes a Native from a function with 6 parameters and a result.
//
//go:noinline
func Func6[A, B, C, D, E, F, R any](fn func(*Thread, A, B, C, D, E, F) (R, error)) Native {
	return Native{func(t *Thread, f Frame) (Value, error) {
		return result(fn(t,
			argument[A](t, &f), argument[B](t, &f), argument[C](t, &f), argument[D](t, &f),
			argument[E](t, &f), argument[F](t, &f)))
	}, fn}
}

// Proc6 is Func6 for a void method.
//
//go:noinline
func Proc6[A, B, C, D, E, F any](fn func(*Thread, A, B, C, D, E, F) error) Native {
	return Native{func(t *Thread, f Frame) (Value, error) {
		return 0, fn(t,
			argument[A](t, &f), argument[B](t, &f), argument[C](t, &f), argument[D](t, &f),
			argument[E](t, &f), argument[F](t, &f))
	}, fn}
}

// Func7 makes a Native from a function with 7 parameters and a result.
//
//go:noinline
func Func7[A, B, C, D, E, F, G, R any](fn func(*Thread, A, B, C, D, E, F, G) (R, error)) Native {
	return Native{func(t *Thread, f Frame) (Value, error) {
		return result(fn(t,
			argument[A](t, &f), argument[B](t, &f), argument[C](t, &f), argument[D](t, &f),
			argument[E](t, &f), argument[F](t, &f), argument[G](t, &f)))
	}, fn}
}

// Proc7 is Func7 for a void method.
//
//go:noinline
func Proc7[A, B, C, D, E, F, G any](fn func(*Thread, A, B, C, D, E, F, G) error) Native {
	return Native{func(t *Thread, f Frame) (Value, error) {
		return 0, fn(t,
			argument[A](t, &f), argument[B](t, &f), argument[C](t, &f), argument[D](t, &f),
			argument[E](t, &f), argument[F](t, &f), argument[G](t, &f))
	}, fn}
}

// Func8 makes a Native from a function with 8 parameters and a result.
//
//go:noinline
func Func8[A, B, C, D, E, F, G, H, R any](fn func(*Thread, A, B, C, D, E, F, G, H) (R, error)) Native {
	return Native{func(t *Thread, f Frame) (Value, error) {
		return result(fn(t,
			argument[A](t, &f), argument[B](t, &f), argument[C](t, &f), argument[D](t, &f),
			argument[E](t, &f), argument[F](t, &f), argument[G](t, &f), argument[H](t, &f)))
	}, fn}
}

// Func9 makes a Native from a function with 9 parameters and a result.
//
//go:noinline
func Func9[A, B, C, D, E, F, G, H, I, R any](fn func(*Thread, A, B, C, D, E, F, G, H, I) (R, error)) Native {
	return Native{func(t *Thread, f Frame) (Value, error) {
		return result(fn(t,
			argument[A](t, &f), argument[B](t, &f), argument[C](t, &f), argument[D](t, &f),
			argument[E](t, &f), argument[F](t, &f), argument[G](t, &f), argument[H](t, &f),
			argument[I](t, &f)))
	}, fn}
}

// Func10 makes a Native from a function with 10 parameters and a result.
//
//go:noinline
func Func10[A, B, C, D, E, F, G, H, I, J, R any](fn func(*Thread, A, B, C, D, E, F, G, H, I, J) (R, error)) Native {
	return Native{func(t *Thread, f Frame) (Value, error) {
		return result(fn(t,
			argument[A](t, &f), argument[B](t, &f), argument[C](t, &f), argument[D](t, &f),
			argument[E](t, &f), argument[F](t, &f), argument[G](t, &f), argument[H](t, &f),
			argument[I](t, &f), argument[J](t, &f)))
	}, fn}
}

// Func11 makes a Native from a function with 11 parameters and a result.
//
//go:noinline
func Func11[A, B, C, D, E, F, G, H, I, J, K, R any](fn func(*Thread, A, B, C, D, E, F, G, H, I, J, K) (R, error)) Native {
	return Native{func(t *Thread, f Frame) (Value, error) {
		return result(fn(t,
			argument[A](t, &f), argument[B](t, &f), argument[C](t, &f), argument[D](t, &f),
			argument[E](t, &f), argument[F](t, &f), argument[G](t, &f), argument[H](t, &f),
			argument[I](t, &f), argument[J](t, &f), argument[K](t, &f)))
	}, fn}
}
