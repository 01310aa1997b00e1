package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/loader/jdk"
)

const optionsFilePrefix, settingsFilePrefix = "-XX:VMOptionsFile=", "-XX:Flags="

// A vmOption is one of the VM's options, as one word. Its origin ends any message about it.
type vmOption struct{ text, origin string }

// variableOptions returns the options in an environment variable.
func variableOptions(variable string) ([]vmOption, error) {
	words, err := pickUp("", variable)
	if err != nil {
		return nil, err
	}
	return expandOptions(words, " (in environment variable "+variable+")")
}

// expandOptions replaces each -XX:VMOptionsFile with the options in that file.
func expandOptions(words []string, origin string) (options []vmOption, err error) {
	for _, word := range words {
		path, isFile := strings.CutPrefix(word, optionsFilePrefix)
		if !isFile {
			options = append(options, vmOption{word, origin})
			continue
		}
		inserted, err := fileOptions(path)
		if err != nil {
			return nil, fmt.Errorf("%w%s", err, origin)
		}
		for _, word := range inserted {
			options = append(options, vmOption{word, " (in " + path + ")" + origin})
		}
	}
	return options, nil
}

func fileOptions(path string) ([]string, error) {
	text, err := readOptionsFile(path)
	if err != nil {
		return nil, err
	}
	words, err := splitOptions(text, path)
	if slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, optionsFilePrefix) }) {
		return nil, fmt.Errorf("the options file %s may not name another", path)
	}
	return words, err
}

// fileSettings returns the words of a file of -XX:Flags, such as +UseSerialGC. A # in place of a word starts a comment.
func fileSettings(path string) ([]string, error) {
	text, err := readOptionsFile(path)
	if err != nil {
		return nil, err
	}
	commentOrWord := regexp.MustCompile(`#[^\r\n]*|((?:"[^"]*"|'[^']*'|\S)+)`)
	return splitOptions(commentOrWord.ReplaceAllString(text, "$1"), path)
}

// imageOptions returns what jlink --add-options has stored in the JDK that the other options choose.
// A JDK that cannot be used has none: that is reported when a VM starts, and --help needs no VM.
func (c *command) imageOptions(others []vmOption) ([]vmOption, error) {
	chosen := c.config.JavaHome
	for _, option := range others {
		if folder, ok := strings.CutPrefix(option.text, "--java-home="); ok {
			chosen = folder
		}
	}
	if c.config.JDK == nil {
		c.config.JDK, _ = jdk.Find(chosen) // so that the VM does not search again
	}
	home := c.config.JDK
	if home == nil {
		return nil, nil
	}
	image, err := boot.OpenImage(home)
	if err != nil {
		return nil, nil
	}
	stored, _, err := image.Find("java.base", "jdk/internal/vm/options")
	text, source := string(stored), "the options stored in "+home.Home
	if err := errors.Join(err, image.Close()); err != nil {
		return nil, err
	}
	words, err := splitOptions(text, source)
	if err != nil {
		return nil, err
	}
	return expandOptions(words, " (in "+source+")")
}
