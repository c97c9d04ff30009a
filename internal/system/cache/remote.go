package cache

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// mostFailures in a row end the reading, or the writing, for this run.
	mostFailures = 3
	// patience is how long a run waits for a server that has saved it nothing, and for uploads at its end.
	patience = 5 * time.Second
	// workPerWait lets a run wait a twentieth as long as it has worked, so that misses do not shut out a distant server.
	workPerWait = 20
	// longestTransfer bounds one entry, however much time the server has saved.
	longestTransfer = 20 * time.Second
	parallelUploads = 4
)

// remote is one run's use of a server. Whatever the server does, the run only loses some seconds.
type remote struct {
	server Server

	uploads     sync.WaitGroup
	uploadSlots *semaphore.Weighted
	// uploading ends when the run stops waiting for its uploads.
	uploading   context.Context
	stopUploads context.CancelCauseFunc

	mu sync.Mutex
	// credit is the time that the run may still spend waiting for entries.
	credit                      time.Duration
	readFailures, writeFailures int
	hits, misses, damaged       int
	offered, stored             int
	lastProblem                 error
}

// Share makes the cache ask a server for the values that it lacks. machine stands for all that differs
// between the runners and is in no key: their compilers and libraries. Call it before any other method.
func (c *Cache) Share(server Server, machine Key) {
	c.machine, c.remote = machine, &remote{server: server, credit: patience, uploadSlots: semaphore.NewWeighted(parallelUploads)}
	c.remote.uploading, c.remote.stopUploads = context.WithCancelCause(context.Background())
}

func (c *Cache) scoped(key Key) Key { return NewKey(string(c.machine), string(key)) }

// get returns nil for a miss.
func (r *remote) get(ctx context.Context, key Key) []byte {
	r.mu.Lock()
	credit, givenUp := r.credit, r.readFailures >= mostFailures
	if givenUp || credit < time.Second {
		defer r.mu.Unlock()
		if r.misses++; r.lastProblem == nil {
			r.lastProblem = errors.New("it was slower than the work that it saved, so it was not always asked")
		}
		return nil
	}
	r.mu.Unlock()

	ctx, cancel := context.WithTimeoutCause(ctx, min(credit, longestTransfer), errTooSlow)
	defer cancel()
	start := time.Now()
	data, err := r.server.get(ctx, key)

	r.mu.Lock()
	defer r.mu.Unlock()
	r.credit -= time.Since(start)
	if err != nil {
		r.misses, data = r.misses+1, nil
	}
	if err == nil || errors.Is(err, errAbsent) {
		r.readFailures = 0
	} else {
		r.readFailures, r.lastProblem = r.readFailures+1, err
	}
	return data
}

// received records what became of the data that get returned.
func (r *remote) received(saved time.Duration, sound bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if sound {
		r.hits, r.credit = r.hits+1, r.credit+saved
	} else {
		r.misses, r.damaged = r.misses+1, r.damaged+1
	}
}

// made records a value that this run worked out, and uploads its file in the background.
func (r *remote) made(key Key, file string, cost time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.credit += cost / workPerWait; r.server.Write {
		r.offered++
		r.uploads.Go(func() { r.upload(key, file) })
	}
}

func (r *remote) upload(key Key, file string) {
	if r.uploadSlots.Acquire(r.uploading, 1) != nil {
		return
	}
	defer r.uploadSlots.Release(1)
	data, err := os.ReadFile(file)
	if err != nil {
		return // another run has trimmed it away
	}
	ctx, cancel := context.WithTimeoutCause(r.uploading, longestTransfer, errTooSlow)
	defer cancel()
	err = r.server.put(ctx, key, data)

	r.mu.Lock()
	defer r.mu.Unlock()
	if err == nil {
		r.stored, r.writeFailures = r.stored+1, 0
		return
	}
	if r.lastProblem = err; !errors.Is(err, errTooLarge) {
		r.writeFailures++
	}
	if r.writeFailures >= mostFailures {
		r.stopUploads(err)
	}
}

func (r *remote) finishUploads() {
	defer time.AfterFunc(patience, func() { r.stopUploads(errTooSlow) }).Stop()
	r.uploads.Wait()
	r.stopUploads(nil)
}

// RemoteSummary says in one line what the server did for this run, or returns "" if there is none.
func (c *Cache) RemoteSummary() string {
	r := c.remote
	if r == nil {
		return ""
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	summary := fmt.Sprintf("remote cache %s: found %d of %d", r.server.URL.Host, r.hits, r.hits+r.misses)
	if r.damaged > 0 {
		summary += fmt.Sprintf(", %d damaged", r.damaged)
	}
	if r.server.Write {
		summary += fmt.Sprintf(", stored %d of %d", r.stored, r.offered)
	} else {
		summary += ", read only"
	}
	if r.lastProblem != nil {
		summary += "; " + r.lastProblem.Error()
	}
	return summary
}
