// Package must ends a test at an error that is not what it tests.
package must

import "testing"

// Get returns value, and panics if err is set.
func Get[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Do fails the test if err is set.
func Do(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
