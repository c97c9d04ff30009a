package proc

import (
	"bytes"
	"os"
	"strconv"
	"syscall"
	"time"
)

// processAttributes also ties the child's life to ours, for when we are killed outright.
func processAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL}
}

// Positions in /proc/PID/stat, counted from the field after the command's name.
const (
	statState    = 0
	statGroup    = 2
	statSession  = 3
	statFlags    = 6
	statThreads  = 17
	statResident = 21
	kernelThread = 0x00200000
)

type member struct {
	pid           int
	inGroup       bool
	residentPages int64
}

// pidsLast is a time within which no machine uses up all its process IDs.
const pidsLast = 2 * time.Second

// members looks only at processes that started after the leader, because reading every process's
// files would cost more than most cases do.
func (f *family) members() []member {
	dir, err := os.Open("/proc")
	if err != nil {
		return nil
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(-1) // Whatever was listed is still worth a look.
	newest := newestPID()
	inOrder := time.Since(f.started) < pidsLast && newest >= f.leader
	var members []member
	for _, name := range names {
		pid, err := strconv.Atoi(name)
		if err != nil || inOrder && (pid < f.leader || pid > newest) {
			continue
		}
		if m, ok := f.member(pid); ok {
			members = append(members, m)
		}
	}
	return members
}

// newestPID returns the last ID that was handed out, or 0.
func newestPID() int {
	load, _ := os.ReadFile("/proc/loadavg") // If it cannot be read, every process is looked at.
	pid, _ := strconv.Atoi(string(bytes.TrimSpace(load[bytes.LastIndexByte(load, ' ')+1:])))
	return pid
}

func (f *family) member(pid int) (member, bool) {
	dir := "/proc/" + strconv.Itoa(pid)
	stat, err := os.ReadFile(dir + "/stat")
	fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
	if err != nil || len(fields) <= statResident || isGone(fields) {
		return member{}, false
	}
	number := func(i int) int64 {
		n, _ := strconv.ParseInt(string(fields[i]), 10, 64) // The kernel writes decimal numbers here.
		return n
	}
	m := member{pid: pid, inGroup: number(statGroup) == int64(f.leader), residentPages: number(statResident)}
	switch {
	case number(statFlags)&kernelThread != 0:
		return m, false
	case number(statSession) == int64(f.leader) || f.mark.On(pid):
		return m, true
	}
	environ, err := os.ReadFile(dir + "/environ")
	return m, err == nil && bytes.Contains(environ, []byte(f.variable()))
}

// isGone tells a process that only waits to be reaped from one whose first thread alone has ended.
func isGone(stat [][]byte) bool {
	return string(stat[statState]) == "Z" && string(stat[statThreads]) == "1"
}

// strays lists the members that left the process group.
func (f *family) strays() []int {
	var pids []int
	for _, m := range f.members() {
		if !m.inGroup {
			pids = append(pids, m.pid)
		}
	}
	return pids
}

func (f *family) residentBytes() int64 {
	var pages int64
	for _, m := range f.members() {
		pages += m.residentPages
	}
	return pages * int64(os.Getpagesize())
}
