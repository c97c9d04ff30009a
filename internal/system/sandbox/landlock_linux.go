package sandbox

import (
	"fmt"

	// The library's upper layer binds every thread of the process, and we bind one.
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// The versions of Landlock from which it governs each thing.
const (
	landlockRefer       = 2
	landlockTruncate    = 3
	landlockTCP         = 4
	landlockIoctl       = 5
	landlockScopes      = 6
	landlockUnixSockets = 9
	landlockUDP         = 10
)

const (
	firstRights = ll.AccessFSRefer - 1
	readRights  = ll.AccessFSExecute | ll.AccessFSReadFile | ll.AccessFSReadDir
	linkRights  = ll.AccessFSMakeSym | ll.AccessFSMakeFifo
	// fileRights are those that a rule may give for something other than a folder.
	fileRights = ll.AccessFSExecute | ll.AccessFSReadFile | ll.AccessFSWriteFile | ll.AccessFSTruncate |
		ll.AccessFSIoctlDev | ll.AccessFSResolveUnix
)

func landlockVersion() int {
	version, err := ll.LandlockGetABIVersion()
	if err != nil {
		return 0
	}
	return version
}

// governed returns all that this version can deny, less what the policy allows everywhere.
func governed(version int, p Policy) ll.RulesetAttr {
	from := func(first int, rights uint64) uint64 {
		if version < first {
			return 0
		}
		return rights
	}
	attr := ll.RulesetAttr{
		HandledAccessFS: firstRights | from(landlockRefer, ll.AccessFSRefer) | from(landlockTruncate, ll.AccessFSTruncate) |
			from(landlockIoctl, ll.AccessFSIoctlDev) | from(landlockUnixSockets, ll.AccessFSResolveUnix),
		Scoped: from(landlockScopes, ll.ScopeSignal),
	}
	if !p.Network {
		attr.HandledAccessNet = from(landlockTCP, ll.AccessNetBindTCP|ll.AccessNetConnectTCP) |
			from(landlockUDP, ll.AccessNetBindUDP|ll.AccessNetConnectSendUDP)
		attr.Scoped |= from(landlockScopes, ll.ScopeAbstractUnixSocket)
	}
	return attr
}

// restrict puts the calling thread in a Landlock domain of its own. That also keeps it from the
// memory and the environment of every process outside the domain.
func restrict(version int, p Policy, rules []rule) error {
	attr := governed(version, p)
	ruleset, err := ll.LandlockCreateRuleset(&attr, 0)
	if err != nil {
		return err
	}
	defer unix.Close(ruleset)
	rights := [...]uint64{
		list: ll.AccessFSReadDir, read: readRights,
		write: attr.HandledAccessFS &^ (ll.AccessFSMakeChar | ll.AccessFSMakeBlock),
	}
	if !p.Links {
		rights[write] &^= linkRights
	}
	for _, r := range rules {
		if err := allow(ruleset, r.path, rights[r.access]); err != nil {
			return fmt.Errorf("%s: %w", r.path, err)
		}
	}
	return ll.LandlockRestrictSelf(ruleset, 0)
}

func allow(ruleset int, path string, rights uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC|unix.O_DIRECTORY, 0)
	if err == unix.ENOTDIR {
		rights &= fileRights
		fd, err = unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	}
	if err == unix.ENOENT {
		return nil
	} else if err != nil {
		return err
	}
	defer unix.Close(fd)
	if rights == 0 {
		return nil
	}
	return ll.LandlockAddPathBeneathRule(ruleset, &ll.PathBeneathAttr{AllowedAccess: rights, ParentFd: fd}, 0)
}
