package comment

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	mostTries      = 5
	requestTimeout = 30 * time.Second
	// longestWait bounds all pauses together, so that a spent hourly limit does not hold a runner.
	longestWait = 5 * time.Minute
	// mostAnswerBytes is room for a page of a hundred full comments.
	mostAnswerBytes = 128 << 20
)

// client sends requests to one host.
type client struct {
	api        hostAPI
	url, token string
	pause      func(context.Context, time.Duration) error
	waited     time.Duration
}

// A redirect could take the token elsewhere, and would turn a POST into a GET that seems to succeed.
var httpClient = &http.Client{
	Timeout:       requestTimeout,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// callError is a request that failed.
type callError struct {
	// status is 0 if no answer came.
	status int
	text   string
	// limited is set if the host asks us to wait for retryAfter.
	limited    bool
	retryAfter time.Duration
}

func (e *callError) Error() string { return e.text }

// outcomeUnknown reports whether the host may have carried the request out.
func (e *callError) outcomeUnknown() bool {
	return e.status == 0 || e.status >= http.StatusInternalServerError
}

// refused reports whether the host's last word was one of the statuses.
func refused(err error, statuses ...int) bool {
	failure, ok := errors.AsType[*callError](err)
	return ok && !failure.limited && slices.Contains(statuses, failure.status)
}

// call sends a request, and again after a rate limit or a passing failure. A POST whose outcome is
// unknown is not repeated, since it may have made a comment. send and answer may be nil.
func (c *client) call(ctx context.Context, method, path string, send, answer any) error {
	for try := 1; ; try++ {
		err := c.callOnce(ctx, method, path, send, answer)
		failure, ok := errors.AsType[*callError](err)
		if !ok || try == mostTries || !failure.limited && (!failure.outcomeUnknown() || method == http.MethodPost) {
			return err
		}
		if err := c.backOff(ctx, try, failure); err != nil {
			return err
		}
	}
}

func (c *client) backOff(ctx context.Context, try int, failure *callError) error {
	wait := max(failure.retryAfter, time.Second<<(try-1))
	if wait > longestWait-c.waited {
		return fmt.Errorf("%w; the host asks for a pause of %s, so run this job again later", failure, wait.Round(time.Second))
	}
	c.waited += wait
	return c.pause(ctx, wait)
}

func (c *client) callOnce(ctx context.Context, method, path string, send, answer any) error {
	var body bytes.Buffer
	if send != nil {
		if err := json.NewEncoder(&body).Encode(send); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, c.url+path, &body)
	if err != nil {
		return err
	}
	request.Header.Set(c.api.authHeader, c.api.authScheme+c.token)
	request.Header.Set("Accept", "application/json")
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "owners")
	response, err := httpClient.Do(request)
	if err != nil {
		return &callError{text: err.Error()}
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, mostAnswerBytes))
	switch {
	case err != nil:
		return &callError{text: fmt.Sprintf("%s %s: %v", method, path, err)}
	case response.StatusCode >= http.StatusMultipleChoices:
		return c.describe(method+" "+path, response, data)
	case answer != nil && json.Unmarshal(data, answer) != nil:
		return fmt.Errorf("%s %s: the answer is not the API's; check the address %s", method, path, request.URL.Redacted())
	}
	return nil
}

func (c *client) describe(request string, response *http.Response, data []byte) *callError {
	// A proxy's error page may repeat the request's headers.
	said := strings.ReplaceAll(strings.Join(strings.Fields(string(data)), " "), c.token, "TOKEN")
	failure := &callError{status: response.StatusCode, text: fmt.Sprintf("%s: %s: %.300s", request, response.Status, said)}
	failure.retryAfter, failure.limited = rateLimit(response, said)
	switch status := response.StatusCode; {
	case failure.limited:
	case status == http.StatusUnauthorized:
		failure.text += "; the token is wrong or has expired"
	case status == http.StatusForbidden:
		failure.text += "; " + c.api.needs
	case status == http.StatusNotFound:
		failure.text += "; check the project and the number, and that the token may see them"
	case status < http.StatusBadRequest:
		failure.text += "; it has moved to " + response.Header.Get("Location") + ", so correct --api or --project"
	}
	return failure
}

// rateLimit follows GitHub's rules, of which the other hosts use a part.
func rateLimit(response *http.Response, said string) (wait time.Duration, limited bool) {
	if response.StatusCode != http.StatusTooManyRequests && response.StatusCode != http.StatusForbidden {
		return 0, false
	}
	header := response.Header
	if seconds, err := strconv.ParseUint(header.Get("Retry-After"), 10, 31); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	for _, prefix := range []string{"X-Ratelimit-", "Ratelimit-"} {
		if reset, err := strconv.ParseInt(header.Get(prefix+"Reset"), 10, 64); err == nil && header.Get(prefix+"Remaining") == "0" {
			return time.Until(time.Unix(reset+1, 0)), true
		}
	}
	if response.StatusCode == http.StatusTooManyRequests || strings.Contains(strings.ToLower(said), "rate limit") {
		return time.Minute, true
	}
	return 0, false
}

func sleep(ctx context.Context, wait time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(wait):
		return nil
	}
}
