package sandbox

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/memo"
)

// systemPaths leave out most of /etc, /opt and /var, which hold keys and checkouts.
var systemPaths = []string{
	"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/gnu/store",
	"/etc/ld.so.*", "/etc/alternatives", "/etc/localtime", "/etc/passwd", "/etc/group", "/etc/nsswitch.conf",
	"/etc/*-release", "/etc/debian_version", "/etc/python3*", "/etc/clang", "/etc/mime.types",
	"/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/proc/filesystems",
	"/sys/devices/system/cpu", "/sys/devices/system/node", "/sys/kernel/mm/transparent_hugepage",
	"/dev/random", "/dev/urandom",
}

// networkPaths are what resolving a name and checking a certificate need.
var networkPaths = []string{
	"/etc/resolv.conf", "/etc/hosts", "/etc/host.conf", "/etc/gai.conf", "/etc/services", "/etc/protocols",
	"/etc/ssl/certs", "/etc/ssl/cert.pem", "/etc/ssl/openssl.cnf", "/etc/pki/ca-trust", "/etc/pki/tls/certs",
}

var harmlessDevices = []string{"/dev/null", "/dev/zero", "/dev/full"}

// SearchVariables tell a compiler or a loader where its files are.
var SearchVariables = []string{"CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH"}

// Installation returns a folder of programs and the folders beside it that they load from. That is
// not the whole prefix, since ~/.local and ~/.cargo also hold credentials.
func Installation(bin string) []string {
	prefix := filepath.Dir(bin)
	if filepath.Base(bin) == "shims" {
		return []string{prefix} // A version manager, such as pyenv, keeps every version here.
	}
	found := []string{bin}
	for _, name := range []string{"lib", "lib64", "libexec", "include", "pyvenv.cfg"} {
		found = append(found, filepath.Join(prefix, name))
	}
	return found
}

// systemNames lists the system's files and the programs and libraries that the environment names.
func systemNames() []string {
	var readable []string
	for _, pattern := range systemPaths {
		matches, _ := filepath.Glob(pattern) // The patterns are well formed.
		readable = append(readable, matches...)
	}
	for _, bin := range filepath.SplitList(os.Getenv("PATH")) {
		readable = append(readable, Installation(filepath.Clean(bin))...)
	}
	for _, name := range SearchVariables {
		readable = append(readable, filepath.SplitList(os.Getenv(name))...)
	}
	return readable
}

var systems memo.Map[string, []rule]

// systemRules cover what every child may read. The user's own folders are cut out, for a checkout
// in /usr/src, or a home folder on PATH.
func systemRules() []rule {
	home, _ := os.UserHomeDir() // With no home there is none to hide.
	here, _ := os.Getwd()
	key := []string{home, here, os.TempDir(), os.Getenv("PATH")}
	for _, name := range SearchVariables {
		key = append(key, os.Getenv(name))
	}
	rules, _ := systems.Do(strings.Join(key, "\x00"), func() ([]rule, error) {
		private := resolve([]string{home, workTree(), os.TempDir()})
		var rules []rule
		for _, path := range resolve(slices.DeleteFunc(systemNames(), planted)) {
			for _, r := range readRules(path, private) {
				if !covered(rules, r.path, read) {
					rules = append(rules, r)
				}
			}
		}
		return slices.Clip(rules), nil
	})
	return rules
}

// workTree returns the root of the clone that holds the current folder, or nothing.
func workTree() string {
	for dir, _ := os.Getwd(); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if exists(filepath.Join(dir, ".git")) {
			return dir
		}
	}
	return ""
}
