package main

import (
	"cmp"
	"os"

	"github.com/fastjvm/fastjvm/internal/cache"
	"github.com/spf13/pflag"
)

const cacheVariable = "FASTJVM_CACHE"

func defineCacheFlag(flags *pflag.FlagSet, folder *cache.Folder) {
	flags.StringVar(&folder.Path, "cache-dir", "",
		"keep what speeds up later runs in `DIR` (default: "+cacheVariable+", then ~/.cache/fastjvm); -Xshare:off keeps and uses nothing")
}

// cachePath returns "" for a user who has no home, and has named no folder.
func cachePath(given string) string {
	usual, err := cache.DefaultPath()
	if err != nil {
		usual = ""
	}
	return cmp.Or(given, os.Getenv(cacheVariable), usual)
}
