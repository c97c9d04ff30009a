package toolchain

import (
	"context"
	"crypto/sha256"
	"debug/elf"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/sys/cpu"
)

// What a compiler runs and links, besides the libraries that those programs load.
var (
	compilerPrograms = []string{"cc1plus", "as", "ld"}
	linkedLibraries  = []string{"libstdc++.so", "libc++.so", "libgcc.a", "libgcc_s.so.1", "libc.so.6", "libm.so.6", "libgtest.a", "libgtest.so"}
)

// Fingerprint identifies the tools by their contents, so that machines share results only if they would
// compute the same. Two compilers of one version may differ in their patches, headers or libraries.
// A tool that is missing is left out, and a kernel that needs it reports that.
func (t *Tools) Fingerprint(ctx context.Context) (string, error) {
	f := fingerprint{hash: sha256.New(), seen: map[string]bool{}, buffer: make([]byte, 1<<16)}
	// libm and NumPy choose their code by these, and the last bits of their results may follow.
	fmt.Fprintln(f.hash, runtime.GOOS, runtime.GOARCH, cpu.X86.HasFMA, cpu.X86.HasAVX2, cpu.X86.HasAVX512F, cpu.ARM64.HasSVE)
	for _, find := range []func(context.Context) (Compiler, error){t.CXX, t.Clang} {
		if compiler, err := find(ctx); err == nil {
			f.addCompiler(ctx, compiler)
		}
	}
	if python, err := t.Python(ctx); err == nil {
		f.addPython(python)
	}
	return hex.EncodeToString(f.hash.Sum(nil)), ctx.Err()
}

type fingerprint struct {
	hash hash.Hash
	// seen holds real paths, since compilers share folders and links may form loops.
	seen map[string]bool
	// buffer serves all the files, of which there are tens of thousands.
	buffer []byte
}

func (f fingerprint) addCompiler(ctx context.Context, c Compiler) {
	ask := func(args ...string) string {
		cmd := exec.CommandContext(ctx, c.Path, args...)
		cmd.Env = append(os.Environ(), "LC_ALL=C")
		out, _ := cmd.CombinedOutput() // A compiler that fails here also fails to build.
		return strings.TrimSpace(string(out))
	}
	fmt.Fprintln(f.hash, c.Version, ask("-dumpmachine"))
	programs, libraries := []string{c.Path}, linkedLibraries
	for _, name := range compilerPrograms {
		if program, err := exec.LookPath(ask("-print-prog-name=" + name)); err == nil {
			programs = append(programs, program)
		}
	}
	for _, program := range programs {
		f.add(filepath.Base(program), program)
		libraries = append(loadedBy(program), libraries...)
	}
	for _, name := range libraries {
		// For a library that it lacks, it prints the bare name.
		if library := ask("-print-file-name=" + name); filepath.IsAbs(library) {
			f.add(name, library)
		}
	}
	_, searched, _ := strings.Cut(ask("-E", "-v", "-x", "c++", os.DevNull), "#include <...> search starts here:")
	searched, _, _ = strings.Cut(searched, "End of search list.")
	for line := range strings.Lines(searched) {
		if dir := strings.TrimSpace(line); filepath.IsAbs(dir) {
			f.add("include", dir)
		}
	}
}

// loadedBy lists the shared libraries of a program. A script, or a program of another system, has none.
func loadedBy(program string) []string {
	file, err := elf.Open(program)
	if err != nil {
		return nil
	}
	defer file.Close()
	libraries, _ := file.ImportedLibraries()
	return libraries
}

// addPython takes packages by their metadata, which holds a hash of each file that pip installed.
// Their own files run to gigabytes.
func (f fingerprint) addPython(p Python) {
	f.add("python", p.Path)
	for _, dir := range p.SearchPath {
		entries, _ := os.ReadDir(dir) // Python's path also names folders that do not exist.
		for _, entry := range entries {
			if name := entry.Name(); strings.HasSuffix(name, ".dist-info") || strings.HasSuffix(name, ".egg-info") {
				fmt.Fprintln(f.hash, name)
				f.add("RECORD", filepath.Join(dir, name, "RECORD"))
			}
		}
	}
}

// add hashes a file, or all that a folder holds, under a name that does not depend on where it is
// installed. What cannot be read here cannot be read by a build either.
func (f fingerprint) add(name, path string) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return
	}
	f.addReal(name, path)
}

func (f fingerprint) addReal(name, path string) {
	if fmt.Fprintf(f.hash, "\x00%s\x00", name); f.seen[path] {
		return
	}
	f.seen[path] = true
	info, err := os.Stat(path)
	switch {
	case err != nil:
	case info.IsDir():
		entries, _ := os.ReadDir(path)
		for _, entry := range entries {
			add := f.addReal
			if entry.Type()&os.ModeSymlink != 0 {
				add = f.add
			}
			add(name+"/"+entry.Name(), filepath.Join(path, entry.Name()))
		}
	case info.Mode().IsRegular():
		if file, err := os.Open(path); err == nil {
			_, _ = io.CopyBuffer(f.hash, io.LimitReader(file, info.Size()), f.buffer)
			_ = file.Close()
		}
	}
}
