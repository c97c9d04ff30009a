// Package memo computes a value once for each key.
package memo

import "sync"

// Map remembers answers, failures included. It is safe for concurrent use, and its zero value is ready.
type Map[K comparable, V any] struct{ answers sync.Map }

// Do returns what compute gave for key. Callers with the same key wait for the first; others do not.
func (m *Map[K, V]) Do(key K, compute func() (V, error)) (V, error) {
	answer, ok := m.answers.Load(key)
	if !ok {
		answer, _ = m.answers.LoadOrStore(key, sync.OnceValues(compute))
	}
	return answer.(func() (V, error))()
}
