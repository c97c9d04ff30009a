package cann

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// FetchOpbase is the command that puts opbase where [FindOpbase] looks. It is run in the repository's root.
const FetchOpbase = "git clone --depth 1 https://gitcode.com/cann/opbase.git ../opbase"

// Opbase is the vendor's library of logging, shape utilities and element-wise templates, which most operators use.
type Opbase struct {
	// Dir is absolute, as are the other paths.
	Dir         string
	IncludeDirs []string
	// Sources are its translation units. A CANN install has none.
	Sources []string
}

// FindOpbase looks among includeDirs, then in and beside the work tree at root, then in a CANN install.
// A relative include folder starts at root. Without a root, only absolute include folders are searched.
func FindOpbase(root string, includeDirs []string) (Opbase, bool) {
	var places []string
	for _, dir := range includeDirs {
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(root, dir)
		}
		places = append(places, dir, filepath.Dir(dir), filepath.Dir(filepath.Dir(dir)))
	}
	if root != "" {
		for _, parent := range []string{".", "third_party", "3rdparty", "external", ".."} {
			places = append(places, filepath.Join(root, parent, "opbase"))
		}
		places = append(places, os.Getenv("ASCEND_HOME_PATH"), os.Getenv("ASCEND_TOOLKIT_HOME"), filepath.Dir(os.Getenv("ASCEND_OPP_PATH")),
			"/usr/local/Ascend/cann", "/usr/local/Ascend/ascend-toolkit/latest")
	}
	for _, dir := range places {
		if filepath.IsAbs(dir) && exists(filepath.Join(dir, "include/op_common/log/log.h")) {
			return opbaseIn(dir), true
		}
	}
	return Opbase{}, false
}

func opbaseIn(dir string) Opbase {
	const sources = "src/op_common"
	opbase := Opbase{Dir: dir}
	// A folder that cannot be read has no sources, and what needs them is then unsupported.
	_ = filepath.WalkDir(filepath.Join(dir, sources), func(file string, _ fs.DirEntry, err error) error {
		if filepath.Ext(file) == ".cpp" {
			opbase.Sources = append(opbase.Sources, file)
		}
		return err
	})
	folders := []string{"include/op_common", "include/op_common/op_host", "pkg_inc/op_common", "pkg_inc"}
	if len(opbase.Sources) > 0 {
		// In an install, include/ also holds the headers that the simulator replaces.
		folders = append(folders, "include", sources)
	}
	for _, folder := range folders {
		opbase.IncludeDirs = append(opbase.IncludeDirs, filepath.Join(dir, folder))
	}
	opbase.IncludeDirs = slices.DeleteFunc(opbase.IncludeDirs, func(dir string) bool { return !exists(dir) })
	return opbase
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}
