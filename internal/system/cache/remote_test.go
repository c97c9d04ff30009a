package cache

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func sharing(t *testing.T, address string, write bool, machine Key) *Cache {
	t.Helper()
	parsed, err := url.Parse(address)
	must(t, err)
	c := open(t, t.TempDir())
	c.Share(Server{URL: parsed, Write: write}, machine)
	return c
}

func wantSummary(t *testing.T, c *Cache, want string) {
	t.Helper()
	must(t, c.Close(1<<30))
	if got := c.RemoteSummary(); !strings.Contains(got, want) || strings.Contains(got, "secret") {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAServerThatFailsIsLeftAlone(t *testing.T) {
	var asked atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		asked.Add(1)
		w.WriteHeader(http.StatusInternalServerError)
	}))
	address := strings.Replace(server.URL, "//", "//me:secret@", 1)
	c := sharing(t, address, false, "")
	for i := range 10 {
		has(t, c, NewKey(fmt.Sprint(i)), new(string))
	}
	if wantSummary(t, c, "found 0 of 10, read only; it answered GET with 500"); asked.Load() != mostFailures {
		t.Errorf("it was asked %d times", asked.Load())
	}
	server.Close()
	c = sharing(t, address, true, "")
	must(t, c.Put("key", "value", 0))
	if !has(t, c, "key", new(string)) {
		t.Error("the local cache lost the value")
	}
	wantSummary(t, c, "stored 0 of 1; dial")
}

// slowTransport answers after a delay with a miss, or with a body that never ends.
type slowTransport struct {
	delay   time.Duration
	trickle bool
}

func (s slowTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	select {
	case <-r.Context().Done():
		return nil, r.Context().Err()
	case <-time.After(s.delay):
	}
	if !s.trickle {
		return &http.Response{StatusCode: http.StatusNotFound, Body: http.NoBody}, nil
	}
	body, other := net.Pipe()
	go func() {
		<-r.Context().Done()
		_ = other.Close()
	}()
	return &http.Response{StatusCode: http.StatusOK, Body: body}, nil
}

// The clock in this test is simulated.
func TestASlowServerCostsSeconds(t *testing.T) {
	defer func() { httpClient.Transport = nil }()
	for _, transport := range []slowTransport{{delay: time.Hour}, {delay: 2 * time.Second}, {delay: 200 * time.Millisecond}, {trickle: true}} {
		httpClient.Transport = transport
		synctest.Test(t, func(t *testing.T) {
			c, start := sharing(t, "http://127.0.0.1", true, ""), time.Now()
			for i := range 200 {
				key := NewKey(fmt.Sprint(i))
				has(t, c, key, new(string))
				must(t, c.Put(key, "value", 100*time.Millisecond))
			}
			if must(t, c.Close(1<<30)); time.Since(start) > 11*time.Second {
				t.Errorf("%+v cost %s", transport, time.Since(start))
			}
		})
	}
}

func TestOnlyASoundEntryOfTheSameToolchainIsAHit(t *testing.T) {
	writer := sharing(t, "http://127.0.0.1", false, "gcc")
	must(t, writer.Put("key", "value", time.Minute))
	server := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(writer.root, valuesDir))))
	defer server.Close()
	var got string
	if cost, found := sharing(t, server.URL, false, "gcc").Get(t.Context(), "key", &got); !found || got != "value" || cost != time.Minute {
		t.Errorf("got %q at a cost of %s", got, cost)
	}
	if has(t, sharing(t, server.URL, false, "patched gcc"), "key", &got) {
		t.Error("another toolchain's entry was a hit")
	}
	file := writer.valuePath(writer.scoped("key"))
	sound, err := os.ReadFile(file)
	must(t, err)
	must(t, os.WriteFile(file, []byte(strings.Replace(string(sound), "value", "valve", 1)), 0o600))
	reader := sharing(t, server.URL, false, "gcc")
	has(t, reader, "key", &got)
	wantSummary(t, reader, "found 0 of 1, 1 damaged")
}
