package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// mount shows one of our paths in the child's file system, under the same name.
type mount struct {
	Path     string
	Writable bool
}

// fileSystem returns the policy as mounts, outermost first, and the symbolic links that lead to them.
func (p Policy) fileSystem() (mounts []mount, links map[string]string) {
	links = map[string]string{
		"/dev/fd": "/proc/self/fd", "/dev/stdin": "/proc/self/fd/0", "/dev/stdout": "/proc/self/fd/1", "/dev/stderr": "/proc/self/fd/2",
	}
	// Programs find themselves through /proc. The user namespace keeps others' environments closed.
	rules := append(p.rules(), rule{"/proc", read})
	slices.SortFunc(rules, func(a, b rule) int { return strings.Compare(a.path, b.path) })
	var mounted []rule
	for _, r := range rules {
		switch {
		case covered(mounted, r.path, r.access):
		case r.access == list:
			entries, _ := os.ReadDir(r.path) // What we cannot list, the child does not get.
			for _, entry := range entries {
				addLinks(links, filepath.Join(r.path, entry.Name()))
			}
		default:
			mounted, mounts = append(mounted, r), append(mounts, mount{r.path, r.access == write})
		}
	}
	for _, path := range slices.Concat(systemNames(), p.Read, p.Write, networkPaths) {
		addLinks(links, path)
	}
	return mounts, links
}

// addLinks records each symbolic link on the way to path, with where it leads in the end.
func addLinks(links map[string]string, path string) {
	for ; filepath.IsAbs(path) && path != "/"; path = filepath.Dir(path) {
		if _, err := os.Readlink(path); err != nil {
			continue
		}
		if ends := resolve([]string{filepath.Dir(path), path}); len(ends) == 2 {
			links[filepath.Join(ends[0], filepath.Base(path))] = ends[1]
		}
	}
}

// changeRoot leaves this process an empty, read-only root that holds the mounts and links.
func changeRoot(mounts []mount, links map[string]string) error {
	// Any folder will do to mount on, since pivot_root uncovers it again.
	const stage, old = "/proc", "/.old"
	if err := errors.Join(
		unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""), unix.Mount("tmpfs", stage, "tmpfs", 0, "mode=0755"),
	); err != nil {
		return err
	}
	if err := errors.Join(os.Mkdir(stage+old, 0o700), unix.PivotRoot(stage, stage+old), os.Chdir("/")); err != nil {
		return err
	}
	for _, m := range mounts {
		if err := m.bind(old + m.Path); err != nil {
			return fmt.Errorf("%s: %w", m.Path, err)
		}
	}
	for name, target := range links {
		// A link inside a mount is there already.
		if os.MkdirAll(filepath.Dir(name), 0o755) == nil {
			_ = os.Symlink(target, name)
		}
	}
	return errors.Join(unix.Unmount(old, unix.MNT_DETACH), os.Remove(old), makeReadOnly("/"))
}

func (m mount) bind(source string) error {
	info, err := os.Stat(source)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case exists(m.Path):
	case info.IsDir():
		err = os.MkdirAll(m.Path, 0o755)
	default:
		err = errors.Join(os.MkdirAll(filepath.Dir(m.Path), 0o755), os.WriteFile(m.Path, nil, 0o600))
	}
	if err == nil {
		err = unix.Mount(source, m.Path, "", unix.MS_BIND|unix.MS_REC, "")
	}
	if err != nil || m.Writable {
		return err
	}
	// Before Linux 5.12, only the top mount can be changed in one call.
	if unix.MountSetattr(unix.AT_FDCWD, m.Path, unix.AT_RECURSIVE, &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY}) == nil {
		return nil
	}
	return makeReadOnly(m.Path)
}

// makeReadOnly repeats the mount's other flags, which a user namespace may not drop.
func makeReadOnly(path string) error {
	var stat unix.Statfs_t
	if err := unix.Statfs(path, &stat); err != nil {
		return err
	}
	kept := uintptr(stat.Flags) & (unix.MS_NOSUID | unix.MS_NODEV | unix.MS_NOEXEC)
	return unix.Mount("", path, "", unix.MS_REMOUNT|unix.MS_BIND|unix.MS_RDONLY|kept, "")
}
