package cache

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"
)

const (
	// answerTimeout is how long a server may take to start its answer to a GET.
	answerTimeout = 3 * time.Second
	// mostEntryBytes keeps a server from filling the memory. Larger entries are not shared.
	mostEntryBytes = 256 << 20
)

// Server keeps values under URL/KEY, with HTTP GET and PUT.
type Server struct {
	// URL may hold a user and a password.
	URL *url.URL
	// Token, if set, is sent as a bearer token.
	Token string
	// Write is unset for a run that only reads.
	Write bool
}

var (
	errAbsent   = errors.New("it has no such entry")
	errTooLarge = errors.New("an entry is too large for it")
	errTooSlow  = errors.New("it did not answer in time")
)

// The token must not follow a redirect, and a PUT that did would become a GET.
var httpClient = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

func (s Server) get(ctx context.Context, key Key) ([]byte, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(answerTimeout, func() { cancel(errTooSlow) })
	response, err := s.send(ctx, http.MethodGet, key, nil)
	if silence.Stop(); err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return io.ReadAll(io.LimitReader(response.Body, mostEntryBytes)) // what is cut off fails its checksum
}

func (s Server) put(ctx context.Context, key Key, data []byte) error {
	if len(data) > mostEntryBytes {
		return errTooLarge
	}
	response, err := s.send(ctx, http.MethodPut, key, data)
	if err != nil {
		return err
	}
	return response.Body.Close()
}

// send returns only a response that tells of success. Its errors hold no part of the URL's user or query.
func (s Server) send(ctx context.Context, method string, key Key, body []byte) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, s.URL.JoinPath(string(key)).String(), bytes.NewReader(body))
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	if s.Token != "" {
		request.Header.Set("Authorization", "Bearer "+s.Token)
	}
	response, err := httpClient.Do(request)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return response, nil
	}
	defer response.Body.Close()
	const errorPageBytes = 4096
	_, _ = io.CopyN(io.Discard, response.Body, errorPageBytes) // A body that was read leaves the connection open.
	switch {
	case response.StatusCode == http.StatusNotFound && method == http.MethodGet:
		return nil, errAbsent
	case response.StatusCode == http.StatusRequestEntityTooLarge:
		return nil, errTooLarge
	}
	return nil, fmt.Errorf("it answered %s with %d %s", method, response.StatusCode, http.StatusText(response.StatusCode))
}
