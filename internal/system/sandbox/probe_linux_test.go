package sandbox

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"golang.org/x/sys/unix"
)

// The test program is also the confined child. It then tries each action on what the test has set up,
// and prints the names of those that worked.
func TestMain(m *testing.M) {
	if os.Getenv("PROBE_ROOT") == "" {
		os.Exit(m.Run())
	}
	for name, action := range actions {
		if action() == nil {
			fmt.Println(name)
		}
	}
}

func at(name string) string { return filepath.Join(os.Getenv("PROBE_ROOT"), name) }

func number(variable string) int {
	n, err := strconv.Atoi(os.Getenv(variable))
	if err != nil {
		panic(err)
	}
	return n
}

func reading(name string) func() error {
	return func() error { _, err := os.ReadFile(at(name)); return err }
}

func writing(name string) func() error {
	return func() error { return os.WriteFile(at(name), []byte("x"), 0o600) }
}

func sending(network string, address func() string) func() error {
	return func() error {
		conn, err := net.Dial(network, address())
		if err != nil {
			return err
		}
		_, err = conn.Write([]byte("x"))
		return errors.Join(err, conn.Close())
	}
}

func variable(name string) func() string { return func() string { return os.Getenv(name) } }

func inAnyThread(pid func() int, file string) func() error {
	return func() error {
		names, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/%s", pid(), file))
		for _, name := range names {
			if opened, err := os.Open(name); err == nil {
				return opened.Close()
			}
		}
		return os.ErrPermission
	}
}

func neighbour() int { return number("PROBE_NEIGHBOUR") }

var actions = map[string]func() error{
	"read a granted file": reading("clone/header.h"),
	"write scratch":       writing("scratch/new"),
	"chmod scratch": func() error {
		if err := errors.Join(os.Chmod("old", 0o600), exec.Command("chmod", "-R", "g+r", at("scratch")).Run()); err != nil {
			return err
		}
		if info, err := os.Stat("old"); err != nil || info.Mode() != 0o640 {
			return os.ErrInvalid
		}
		return nil
	},
	"write /dev/null":    func() error { return os.WriteFile(os.DevNull, []byte("x"), 0) },
	"run a tool on PATH": func() error { return exec.Command("tool").Run() },

	"read home":                     reading("home/key"),
	"list home":                     func() error { return lists(at("home"), "key") },
	"read beside a PATH folder":     reading("home/local/credentials"),
	"read .git":                     reading("clone/.git/config"),
	"read through a link":           reading("clone/link"),
	"read through a new link":       reading("scratch/planted/key"),
	"read through a committed link": reading("clone/include/key"),
	"read in a grandchild":          func() error { return exec.Command("cat", at("home/key")).Run() },
	"hard link":                     func() error { return os.Link(at("clone/header.h"), at("scratch/hard")) },
	"write a granted file":          writing("clone/header.h"),
	"create beside it":              writing("clone/new"),
	"write home":                    writing("home/new"),
	"remove":                        func() error { return os.Remove(at("clone/removable")) },
	"truncate":                      func() error { return os.Truncate(at("clone/header.h"), 0) },
	"truncate by opening":           func() error { _, err := unix.Open(at("clone/header.h"), unix.O_TRUNC, 0); return err },
	"chmod home":                    func() error { return os.Chmod(at("scratch/planted/key"), 0o755) },
	"chmod an open file": func() error {
		file, err := os.Open(at("clone/header.h"))
		if err != nil {
			return err
		}
		return file.Chmod(0o755)
	},
	"read an inherited file": func() error {
		text := make([]byte, 2)
		if _, err := unix.Pread(number("PROBE_INHERITED"), text, 0); err != nil || string(text) != "#!" {
			return os.ErrPermission
		}
		return nil
	},
	"make a link": func() error { return os.Symlink("/", at("scratch/link")) },
	"make a pipe": func() error { return unix.Mkfifo(at("scratch/pipe"), 0o600) },

	"tcp":             sending("tcp", variable("PROBE_TCP")),
	"udp":             sending("udp", variable("PROBE_UDP")),
	"abstract socket": sending("unix", variable("PROBE_ABSTRACT")),
	"socket file":     sending("unix", func() string { return at("home/socket") }),
	"socket pair": func() error {
		pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_DGRAM, 0)
		if err != nil {
			return err
		}
		return unix.Sendto(pair[0], []byte("x"), 0, &unix.SockaddrUnix{Name: at("home/datagrams")})
	},
	"shared memory": func() error { _, err := unix.SysvShmAttach(number("PROBE_MEMORY"), 0, 0); return err },

	"a neighbour's environment": inAnyThread(neighbour, "environ"),
	"the parent's environment":  inAnyThread(os.Getppid, "environ"),
	"the parent's memory":       inAnyThread(os.Getppid, "mem"),
	"signal":                    func() error { return unix.Kill(neighbour(), 0) },
	"a neighbour's limits":      func() error { return unix.Prlimit(neighbour(), unix.RLIMIT_CORE, &unix.Rlimit{}, nil) },
	"drop the mark":             func() error { return unix.Setrlimit(markLimit, &unix.Rlimit{}) },
}

func lists(dir, name string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Name() == name {
			return nil
		}
	}
	return errors.Join(err, os.ErrNotExist)
}
