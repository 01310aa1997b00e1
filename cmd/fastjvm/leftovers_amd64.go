package main

// tidyFunction returns a C function that removes the leftovers.
func tidyFunction() uintptr
