package boot

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/assemble"
)

// This file has the program that shows what nearly any other needs of the library: it loads classes from a folder and a jar, and prints.

const trainedInFolder, trainedInJar = "training/InFolder", "training/InJar"

// writeTraining puts its classes in a folder, and returns the class path.
func writeTraining(folder string) ([]string, error) {
	inFolder, folderErr := printingClass(trainedInFolder)
	inJar, jarErr := printingClass(trainedInJar)
	jar, zipErr := jarOf(map[string][]byte{"META-INF/MANIFEST.MF": []byte("Manifest-Version: 1.0\n"), trainedInJar + ".class": inJar})
	classPath, jarPath := filepath.Join(folder, trainedInFolder+".class"), filepath.Join(folder, "training.jar")
	return []string{folder, jarPath}, errors.Join(folderErr, jarErr, zipErr,
		os.Mkdir(filepath.Dir(classPath), 0o700), os.WriteFile(classPath, inFolder, 0o600), os.WriteFile(jarPath, jar, 0o600))
}

// printingClass returns a class whose initialiser prints a line.
func printingClass(name string) ([]byte, error) {
	class := assemble.NewClass(classfile.Public|classfile.Super, name, "java/lang/Object")
	code := class.AddMethod(classfile.Static, "<clinit>", "()V")
	code.Field(classfile.Getstatic, "java/lang/System", "out", "Ljava/io/PrintStream;")
	code.PushString(name)
	code.Invoke(classfile.Invokevirtual, "java/io/PrintStream", "println", "(Ljava/lang/String;)V", false)
	code.Return(classfile.Void)
	return class.Bytes()
}

func jarOf(files map[string][]byte) ([]byte, error) {
	var jar bytes.Buffer
	w := zip.NewWriter(&jar)
	for name, content := range files {
		entry, err := w.Create(name)
		if err == nil {
			_, err = entry.Write(content)
		}
		if err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return jar.Bytes(), err
}

// train runs the program, and ends it.
func train(t *rt.Thread) error {
	for _, name := range []string{trainedInFolder, trainedInJar} {
		c, err := FindClass(t, name)
		if err == nil {
			err = t.Initialize(c)
		}
		if err != nil {
			return err
		}
	}
	_, err := t.CallStatic("java/lang/Shutdown", "shutdown", "()V")
	return err
}
