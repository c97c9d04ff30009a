package memo_test

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/owners/owners/internal/base/memo"
)

func TestEachKeyIsComputedOnce(t *testing.T) {
	var (
		squares memo.Map[int, int]
		calls   atomic.Int32
		callers sync.WaitGroup
	)
	for i := range 60 {
		callers.Go(func() {
			n := i % 3
			got, err := squares.Do(n, func() (int, error) { calls.Add(1); return n * n, nil })
			if got != n*n || err != nil {
				t.Errorf("Do(%d) = %d, %v", n, got, err)
			}
		})
	}
	callers.Wait()
	if calls.Load() != 3 {
		t.Errorf("3 keys took %d computations", calls.Load())
	}
}

func TestAFailureIsRemembered(t *testing.T) {
	var builds memo.Map[string, int]
	broken := errors.New("broken")
	_, first := builds.Do("k", func() (int, error) { return 0, broken })
	_, second := builds.Do("k", func() (int, error) { return 1, nil })
	if !errors.Is(first, broken) || !errors.Is(second, broken) {
		t.Errorf("got %v, then %v", first, second)
	}
}
