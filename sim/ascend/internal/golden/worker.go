package golden

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/internal/system/sandbox"
	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/sim/ascend/internal/unittest/python"
	"github.com/owners/owners/sim/internal/backend"
)

//go:embed driver.py
var driver []byte

// worker is one Python process. It serves many calls, because importing a framework takes seconds.
type worker struct {
	requests  *os.File
	responses *os.File
	limits    proc.Limits
	cancel    context.CancelFunc
	// done is closed once exit and err say how the process ended.
	done chan struct{}
	exit proc.Exit
	err  error
}

// startWorker blames file if the machine has no Python.
func startWorker(ctx context.Context, job backend.Job, file string) (*worker, error) {
	interpreter, err := job.Tools.Python(ctx)
	if _, ok := errors.AsType[*toolchain.MissingError](err); ok {
		return nil, &SkipError{File: file, Reason: err.Error(), Missing: "python3"}
	} else if err != nil {
		return nil, err
	}
	home, err := os.MkdirTemp(job.Scratch, "golden")
	if err != nil {
		return nil, err
	}
	if err := errors.Join(python.Install(home), os.WriteFile(filepath.Join(home, "owners_golden.py"), driver, 0o600)); err != nil {
		return nil, err
	}
	// Both directions have pipes of their own, so that a script may read and print what it likes.
	theirRequests, requests, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	responses, theirResponses, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, theirRequests.Close(), requests.Close())
	}
	// The process outlives the call that starts it.
	lifetime, cancel := context.WithCancel(context.WithoutCancel(ctx))
	w := &worker{requests: requests, responses: responses, limits: job.Limits, cancel: cancel, done: make(chan struct{})}
	go func() {
		defer close(w.done)
		w.exit, w.err = proc.Run(lifetime, proc.Command{
			Args: []string{interpreter.Path, filepath.Join(home, "owners_golden.py"), job.Root},
			Dir:  home, Home: home,
			Allow:   sandbox.Policy{Read: slices.Concat(interpreter.Folders, []string{job.Root})},
			PassEnv: job.PassEnv, Env: python.Environment(lifetime, job.Tools, home, os.DevNull),
			Limits: proc.Limits{Memory: job.Limits.Memory},
			Files:  []*os.File{theirRequests, theirResponses},
		})
	}()
	return w, nil
}

func (w *worker) stop() {
	w.cancel()
	<-w.done
	_, _ = w.requests.Close(), w.responses.Close() // Nothing more is wanted from either pipe.
}

// maxResponseBytes bounds what a script can make us hold.
const maxResponseBytes = 1 << 30

// exchange asks one question, within the time limit of a case. After an error the worker has ended,
// and a [SkipError] blames file.
func (w *worker) exchange(ctx context.Context, file string, question request) (response, error) {
	var answer response
	answered := make(chan error, 1)
	go func() {
		err := json.NewEncoder(w.requests).Encode(question)
		if err == nil {
			err = json.NewDecoder(io.LimitReader(w.responses, maxResponseBytes)).Decode(&answer)
		}
		answered <- err
	}()
	var timeout <-chan time.Time
	if w.limits.Time > 0 {
		timeout = time.After(w.limits.Time)
	}
	skip := func(exit proc.Exit) error {
		return &SkipError{File: file, Reason: "Python " + exit.String(), Retryable: true}
	}
	for {
		select {
		case err := <-answered:
			if err == nil {
				return answer, nil
			}
			if !errors.Is(err, io.EOF) && !errors.Is(err, syscall.EPIPE) {
				w.stop()
				return response{}, &SkipError{File: file, Reason: "its result is too large or cut short: " + err.Error(), Retryable: true}
			}
			// The process is ending, and its exit says why.
		case <-w.done:
			w.stop()
			return response{}, cmp.Or(w.err, skip(w.exit))
		case <-timeout:
			w.stop()
			return response{}, skip(proc.Exit{Exceeded: proc.TimeLimit})
		case <-ctx.Done():
			w.stop()
			return response{}, ctx.Err()
		}
	}
}
