package jdk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// A mirror is a folder of links to a JDK's files, with a bin/java of its own. It is a JDK like any other, so a VM that uses it
// has it as java.home. Since lib is linked as a whole, the JDK's C libraries keep their neighbours, and an update in place shows at once.

const launcherPath = "bin/java"

// MakeMirror makes folder a mirror of the JDK, with launcher as the content of its bin/java, and returns the folder of the JDK
// that it links to. It replaces nothing: folder must be new, empty, or that very mirror already.
func (j *JDK) MakeMirror(folder string, launcher []byte) (original string, err error) {
	original = j.Home
	if other, isMirror := originalOf(j.Home); isMirror {
		original = other
	}
	present, err := os.ReadDir(folder)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return "", err
	case len(present) > 0:
		return original, checkMirror(folder, original, launcher)
	}
	return original, writeMirror(folder, original, launcher)
}

// originalOf returns the folder of the JDK that home mirrors, if it is a mirror.
func originalOf(home string) (string, bool) {
	release, releaseErr := os.Readlink(filepath.Join(home, "release"))
	lib, libErr := os.Readlink(filepath.Join(home, "lib"))
	original := filepath.Dir(release)
	return original, releaseErr == nil && libErr == nil && filepath.IsAbs(original) && filepath.Dir(lib) == original
}

// checkMirror says how a folder that is not empty differs from the mirror that is wanted.
func checkMirror(folder, original string, launcher []byte) error {
	const remedy = "remove it, or name a new folder"
	linked, isMirror := originalOf(folder)
	present, err := os.ReadFile(filepath.Join(folder, launcherPath))
	switch {
	case !isMirror || err != nil:
		return errors.New("it is not empty; name a new folder")
	case linked != original:
		return fmt.Errorf("it links to the JDK in %s, not that in %s; %s", linked, original, remedy)
	case string(present) != string(launcher):
		return fmt.Errorf("its %s starts another program, or a fastjvm in another place; %s", launcherPath, remedy)
	}
	return nil
}

// writeMirror writes the launcher last, so a folder that has one is complete.
func writeMirror(folder, original string, launcher []byte) error {
	for _, level := range []string{".", "bin"} {
		entries, err := os.ReadDir(filepath.Join(original, level))
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // jlink can leave bin out
			return err
		}
		if err := os.MkdirAll(filepath.Join(folder, level), 0o777); err != nil {
			return err
		}
		for _, entry := range entries {
			name := filepath.Join(level, entry.Name())
			if name == "bin" || name == launcherPath {
				continue
			}
			if err := os.Symlink(filepath.Join(original, name), filepath.Join(folder, name)); err != nil {
				return err
			}
		}
	}
	file, err := os.OpenFile(filepath.Join(folder, launcherPath), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o777)
	if err != nil {
		return err
	}
	_, err = file.Write(launcher)
	return errors.Join(err, file.Close())
}
