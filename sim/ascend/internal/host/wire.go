package host

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/sim/internal/backend"
)

// request is what a host program reads: 64-bit numbers, and strings and lists after their lengths.
type request []byte

func (r *request) number(n int64) { *r = binary.NativeEndian.AppendUint64(*r, uint64(n)) }

func (r *request) count(n int) { r.number(int64(n)) }

func (r *request) flag(set bool) { r.number(oneIf(set)) }

func oneIf(set bool) int64 {
	if set {
		return 1
	}
	return 0
}

func (r *request) text(text string) {
	r.count(len(text))
	*r = append(*r, text...)
}

func writeNumbers[T int | int64](r *request, numbers []T) {
	r.count(len(numbers))
	for _, n := range numbers {
		r.number(int64(n))
	}
}

// stack holds return addresses, the innermost first.
type stack []uint64

// ending is what any run of the repository's code may report, from isolate.cpp, log.cpp and Lacks.
type ending struct {
	End, TimedOut bool
	Signal        int
	Exception     string
	Crash         stack
	// Log and Missing come with a Stack.
	Missing string
	Log     string
	Stack   stack
	Hang    stack

	// firstLog and hangs gather what several lines say.
	firstLog      string
	firstLogStack stack
	hangs         []stack
}

// absorb runs after each line, and reports whether it was the run's last.
func (e *ending) absorb() bool {
	if e.firstLog == "" && e.Log != "" {
		e.firstLog, e.firstLogStack, e.Stack = e.Log, e.Stack, nil
	}
	if e.Hang != nil {
		e.hangs, e.Hang = append(e.hangs, e.Hang), nil
	}
	return e.End
}

func (e *ending) signal() syscall.Signal { return syscall.Signal(e.Signal) }

// report is the merged lines of one run.
type report[T any] interface {
	*T
	absorb() bool
	signal() syscall.Signal
}

// overallLimit only guards against code that defeats the program's own limit on each run.
const overallLimit = 10 * time.Minute

// exchange runs a host program in dir. If the program dies, its last report has no End.
func exchange[T any, R report[T]](ctx context.Context, job backend.Job, command proc.Command, input request) ([]T, proc.Exit, error) {
	name := filepath.Join(command.Home, "answers")
	answers, err := os.Create(name)
	if err != nil {
		return nil, proc.Exit{}, err
	}
	command.Stdin, command.Files, command.PassEnv = bytes.NewReader(input), []*os.File{answers}, job.PassEnv
	command.Limits.Time, command.Limits.Memory = cmp.Or(command.Limits.Time, overallLimit), job.Limits.Memory
	exit, err := proc.Run(ctx, command)
	if err != nil {
		return nil, exit, err
	}
	if answers, err = os.Open(name); err != nil {
		return nil, exit, err
	}
	defer answers.Close()
	var reports []T
	lines := bufio.NewScanner(answers)
	lines.Buffer(nil, 64<<20)
	for ended := true; lines.Scan(); ended = R(&reports[len(reports)-1]).absorb() {
		if ended {
			reports = append(reports, *new(T))
		}
		if err := json.Unmarshal(lines.Bytes(), &reports[len(reports)-1]); err != nil {
			return nil, exit, fmt.Errorf("reading the answer of the host code: %w", err)
		}
	}
	for i := range reports {
		if err := proc.KilledBy("the host code", R(&reports[i]).signal()); err != nil {
			return nil, exit, err
		}
	}
	return reports, exit, lines.Err()
}
